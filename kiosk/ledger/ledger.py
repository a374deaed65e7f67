"""The one writer. Each outcome is one transaction, on disk before anyone sees it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kiosk.cabinet.messages import Began, Ended, Moved, Noted, Outcome
from kiosk.cabinet.state import Book, State
from kiosk.cards.card import cards_text
from kiosk.ledger import books, database, saved
from kiosk.ledger.books import GAMES_PLAYED, MeterKey
from kiosk.ledger.rule_book import RuleBook

# Play resumes only once this much can be written, so that it does not stop again at once.
HEADROOM_BYTES = 256 * 1024
PAGES_BETWEEN_CHECKPOINTS = 32  # half of the headroom


class CommitFailed(Exception):
    """Nothing was recorded."""


class Ledger:
    def __init__(self, folder: Path) -> None:
        """Raises LedgerError, having changed nothing, if the folder cannot be played on."""
        self._lock = database.lock(folder)
        try:
            if not database.exists(folder):
                database.create(folder, saved.encode(State(), id_of=lambda game: 0))
            # Read-only first: even closing a writable connection would rewrite a damaged file.
            with database.reading(folder) as db:
                database.check_pages(db, thorough=False)
                self.state = _balanced_state(db)
            self._db = database.writing(folder)
        except BaseException:
            self._lock.close()
            raise
        self._rules = RuleBook(self._db)

    def commit(self, outcome: Outcome) -> None:
        with self._transaction():
            self._write(self.state, outcome)
        self.state = outcome.state

    def prove_writable(self, before: State, refused: Outcome) -> None:
        """Raises CommitFailed unless the outcome would now fit, with room to spare.

        It records nothing. A smaller test would pass on a disk that fails the next deal.
        """
        self._checkpoint()
        with self._transaction():
            self._db.execute("SAVEPOINT rehearsal")
            self._write(before, refused)
            self._db.execute("ROLLBACK TO rehearsal")
            self._rules.forget()
            # JSON ignores trailing spaces, so a power cut here does no harm.
            self._db.execute("UPDATE state SET saved = rtrim(saved) || ?", (" " * HEADROOM_BYTES,))
        with self._transaction():
            self._db.execute("UPDATE state SET saved = rtrim(saved)")
        self._checkpoint()
        # Left alone, the write-ahead log would grow to 4 MB, far past the room just proved.
        self._db.execute(f"PRAGMA wal_autocheckpoint = {PAGES_BETWEEN_CHECKPOINTS}")

    def log(self, kind: str, source: str, text: str = "") -> None:
        with self._transaction():
            self._note(Noted(kind, source, text))

    def close(self) -> None:
        self._db.close()
        self._lock.close()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                yield
        except (sqlite3.Error, OverflowError, CommitFailed) as error:
            self._rules.forget()
            raise CommitFailed(str(error)) from error

    def _checkpoint(self) -> None:
        """Lets the write-ahead log start again in the space that it already has."""
        try:
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        except sqlite3.Error as error:
            raise CommitFailed(str(error)) from error

    def _write(self, before: State, outcome: Outcome) -> None:
        after = outcome.state
        balances = {book: before.of(book).credits for book in Book}
        for entry in outcome.entries:
            match entry:
                case Moved():
                    balances[entry.book] += entry.meter.sign * entry.amount
                    self._move(entry, balances[entry.book])
                case Began(game):
                    self._raise_meter(after.book, (game, GAMES_PLAYED), 1)
                case Ended():
                    self._record_round(after.book, entry)
                case Noted():
                    self._note(entry)
        if any(balance != after.of(book).credits for book, balance in balances.items()):
            raise CommitFailed("the credits changed without a matching entry")
        self._db.execute("UPDATE state SET saved = ?", (saved.encode(after, self._rules.id_of),))

    def _note(self, noted: Noted) -> None:
        self._db.execute(
            "INSERT INTO log (at, kind, source, text) VALUES (?, ?, ?, ?)",
            (int(time.time()), noted.kind, noted.source, noted.text),
        )

    def _move(self, moved: Moved, balance: int) -> None:
        self._db.execute(
            "INSERT INTO money (at, book, meter, amount, balance, source, number)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            (
                int(time.time()),
                moved.book,
                moved.meter,
                moved.amount,
                balance,
                moved.source,
                moved.number,
            ),
        )
        for key in books.meters_raised_by(moved):
            self._raise_meter(moved.book, key, moved.amount)

    def _raise_meter(self, book: Book, key: MeterKey, by: int) -> None:
        self._db.execute(
            "INSERT INTO meters VALUES (?, ?, ?, ?)"
            " ON CONFLICT (book, game, meter) DO UPDATE SET value = value + excluded.value",
            (book, *key, by),
        )

    def _record_round(self, book: Book, ended: Ended) -> None:
        play = ended.play
        self._db.execute(
            "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                int(time.time()),
                book,
                ended.number,
                self._rules.id_of(play.game),
                play.bet,
                cards_text(play.cards[: play.round.cards_used]),
                " ".join(play.moves),
                play.round.staked,
                play.round.won,
                ended.stacked,
            ),
        )


def _balanced_state(db: sqlite3.Connection) -> State:
    state = books.read_state(db)
    if any(m.balance != m.credits for m in books.read_meters(db, state).values()):
        raise ValueError("the credits do not match the meters")
    return state
