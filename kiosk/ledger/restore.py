"""Putting a backup, or empty books, in the ledger's place. Every refusal is a LedgerError."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from kiosk.cabinet import voiding
from kiosk.cabinet.outcome import Noted, Outcome
from kiosk.cabinet.state import BACKUP, Book, HeldPayout, State
from kiosk.ledger import (
    backup_file,
    backup_search,
    database,
    folder_changes,
    last_commit,
    log,
    replacement,
    revision,
    state_reader,
    unsaved_coins,
)
from kiosk.ledger.backup_file import Backup
from kiosk.ledger.backups import writing_in
from kiosk.ledger.dates import date_text, stamp
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.file_names import BACKUPS_NAME, FILE_NAME, LOG_NAME
from kiosk.ledger.identity import Identity, identity_in, identity_of
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.lock import Lock
from kiosk.text import tr

PAY_NUMBER_BLOCK = 1000
STAGING_NAME = "restoring"


class Restored(Struct, frozen=True):
    backup: Backup
    held_payouts: tuple[HeldPayout, ...]  # all that now waits for the attendant
    owed_count: int  # attendant pays that the backup has as not cleared
    next_pay: int
    kept: Path | None  # the folder of the files that were replaced
    credits_replaced: int | None  # what those had on the machine, if that is known
    replaced: Identity
    same_books: bool | None  # whether the backup is of those that it replaced, if that is known


def restore(folder: Path, backup: Path) -> Restored:
    """Puts a backup in the ledger's place. It may be a folder of them, or one set aside."""
    with _staging_folder(folder) as staging:
        chosen, replaced = backup_search.named(folder, backup), identity_in(folder)
        with database.reading_file(chosen.path, upgraded=False) as source:
            same, saved = replaced.same_as(identity_of(source)), revision.read(source)
            backup_file.write(source, staging / FILE_NAME, spare=0)
        present, last = _readable_coin_book(folder), last_commit.read(folder)
        credits = known.credits if (known := present or last) else None
        if same and not saved and last:
            last_commit.file_in(staging).write([asdict(last)])  # so that the books keep their id
        # The numbers go on, so that a waiting coin is credited only if neither ledger holds it.
        inputs = max(unsaved_coins.last_recorded(folder), saved.inputs if saved and same else 0)
        with closing(Ledger(staging)) as ledger:
            highest = max(ledger.state.of(Book.COIN).pays_booked, (present or State()).pays_booked)
            # A whole block is left for the pays that are lost, and one more for each earlier try.
            blocks = highest // PAY_NUMBER_BLOCK + 2 + replacement.times_replaced(folder)
            date, owner = date_text(chosen.made_at), str(chosen.owner)
            text = tr("Restored the backup of {date}", date=date)
            if chosen.owner:
                text = tr("Restored the backup of {date}, made by {owner}", date=date, owner=owner)
            outcome = voiding.restored(ledger.state, blocks * PAY_NUMBER_BLOCK)
            noted = Outcome(ledger.state, (), (Noted(log.RESTORE, BACKUP, text),))
            ledger.commit(noted.then(outcome), inputs)
        kept = _put_in_place(folder, staging)
    coin = outcome.state.of(Book.COIN)
    owed = sum(map(len, coin.uncleared))
    return Restored(
        chosen, coin.held_payouts, owed, coin.pays_booked + 1, kept, credits, replaced, same
    )


def set_aside(folder: Path) -> Path | None:
    """Starts empty books. Returns the folder that keeps the old ledger and its backups."""
    with _staging_folder(folder) as staging:
        with closing(Ledger(staging)) as ledger:
            note = Noted(
                log.RESTORE, log.LEDGER, tr("The old books were set aside, and new ones begun")
            )
            ledger.commit(Outcome(ledger.state, (), (note,)), unsaved_coins.last_recorded(folder))
        kept = _put_in_place(folder, staging)
        if (folder / BACKUPS_NAME).exists():  # else the new books' dailies would push them out
            name = f"{replacement.ASIDE}-{stamp(time.time())}"
            kept = kept or folder_changes.make_folder(folder_changes.unused(folder, name))
            folder_changes.rename(folder / BACKUPS_NAME, kept / BACKUPS_NAME)
    return kept


def credits_on_the_machine(folder: Path) -> int | None:
    """The coin credits, by the ledger or, if that is damaged, by the note of its last commit."""
    known = _readable_coin_book(folder) or last_commit.read(folder)
    return known.credits if known else None


def _readable_coin_book(folder: Path) -> State | None:
    with (
        suppress(LedgerError),
        database.reading(folder, upgraded=False) as stored,
        database.without_history(stored, folder / FILE_NAME) as db,
    ):
        return state_reader.read_state(db).of(Book.COIN)
    return None


def _put_in_place(folder: Path, staging: Path) -> Path | None:
    if (staging / LOG_NAME).exists():  # closing it failed to fold the log in
        raise OSError("the new ledger could not be finished")
    return replacement.swap_in(folder, staging / FILE_NAME)


@contextmanager
def _staging_folder(folder: Path) -> Iterator[Path]:
    """Locks the data folder, and lends an empty one inside it."""
    staging = folder / STAGING_NAME
    with closing(Lock(folder, to_restore=True)), writing_in(folder):
        replacement.finish(folder)
        shutil.rmtree(staging, ignore_errors=True)
        try:
            yield folder_changes.make_folder(staging)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
