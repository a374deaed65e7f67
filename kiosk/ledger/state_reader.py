"""Reads what a ledger holds now, its saved state and its meters, and checks that they agree."""

import sqlite3
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import Book, State
from kiosk.ledger import database, file_checks, player_rows, revision, saved_state
from kiosk.ledger.database import whole
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.meter_reader import Meters, meters_of, read_meters, total
from kiosk.ledger.rule_sets import RuleSets


def read_state(db: sqlite3.Connection) -> State:
    revision.check(db)
    return unchecked_state(db)


def unchecked_state(db: sqlite3.Connection) -> State:
    saved = revision.saved_in(db)
    holds = revision.checksum_holds(saved)
    decoder = saved_state.StateDecoder(RuleSets(db).game, partial(_open_stake, db), holds)
    state = decoder.decode(saved)
    if not state.of(Book.FREE).players_added:
        return state
    free = replace(state.of(Book.FREE), players=player_rows.read(db))
    return free if state.book is Book.FREE else replace(state, shelved=free)


def _open_stake(db: sqlite3.Connection, book: Book) -> int:
    """What has been wagered and is in no settled round."""
    settled = db.execute("SELECT staked FROM played WHERE book = ?", (book,))
    return total(db, book, Meter.WAGERED) - sum(whole(staked) for (staked,) in settled)


def playable_state(folder: Path) -> State:
    """The state that a cabinet would start on. Raises LedgerError if it would refuse to."""
    with database.reading(folder, upgraded=False) as stored:
        file_checks.check_pages(stored, thorough=False)
        with database.without_history(stored, folder / FILE_NAME) as db:
            state = balanced_state(db)
    file_checks.check_header(folder / FILE_NAME)
    return state


def balanced_state(db: sqlite3.Connection) -> State:
    """The saved state. Raises ValueError unless its credits match the meters."""
    state = read_state(db)
    for book in Book:
        if meters_of(db, state.of(book)).balance != state.of(book).credits:
            raise ValueError("the credits do not match the meters")
    return state


def meters_in(folder: Path) -> dict[Book, Meters]:
    with database.reading(folder) as db:
        return read_meters(db, read_state(db))
