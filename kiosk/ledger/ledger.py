"""The one writer. Each outcome is one transaction, on disk before anyone sees it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kiosk.cabinet.messages import (
    Began,
    ClearPay,
    Collect,
    Ended,
    Moved,
    Noted,
    Outcome,
    Refill,
    Skipped,
    Voided,
)
from kiosk.cabinet.state import ATTENDANT, BACKUP, Book, State
from kiosk.cards.card import cards_text
from kiosk.ledger import books, database, log, replacement, saved
from kiosk.ledger.books import CLEARED, GAMES_PLAYED, PAYS, REFILLED, MeterKey
from kiosk.ledger.rule_book import RuleBook
from kiosk.money import credits_phrase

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
            replacement.finish(folder)
            if not database.exists(folder):
                database.create(folder, saved.encode(State(), id_of=lambda game: 0))
            # Read-only first: even closing a writable connection would rewrite a damaged file.
            with database.reading(folder) as db:
                database.check_pages(db, thorough=False)
                self.state = books.balanced_state(db)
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
            log.append(self._db, kind, source, text)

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
                case Noted(kind, source, text):
                    log.append(self._db, kind, source, text)
                case ClearPay(number):
                    self._clear_pay(number)
                case Collect():
                    self._collect()
                case Refill(amount):
                    self._raise_meter(Book.COIN, ("", REFILLED), amount)
                    text = f"Hopper refilled with {credits_phrase(amount)}"
                    log.append(self._db, log.REFILL, ATTENDANT, text, amount)
                case Voided(book, number):
                    text = f"Round {number}{' of free play' * (book is Book.FREE)} is void"
                    log.append(self._db, log.VOID, book, text, number)
                case Skipped(numbers):
                    text = f"Attendant pays go on from No. {after.of(Book.COIN).pays_booked + 1}"
                    log.append(self._db, log.SKIPPED, BACKUP, text, numbers)
        if any(balance != after.of(book).credits for book, balance in balances.items()):
            raise CommitFailed("the credits changed without a matching entry")
        self._db.execute("UPDATE state SET saved = ?", (saved.encode(after, self._rules.id_of),))

    def _clear_pay(self, number: int) -> None:
        pay = self._db.execute(f"SELECT amount {PAYS} AND number = ?", (number,)).fetchone()
        if pay is None:
            raise CommitFailed(f"attendant pay {number} has no row")
        self._raise_meter(Book.COIN, ("", CLEARED), pay[0])
        text = f"Attendant pay No. {number} cleared: {credits_phrase(pay[0])}"
        log.append(self._db, log.CLEARED, ATTENDANT, text, number)

    def _collect(self) -> None:
        [taken] = self._db.execute(
            "SELECT coalesce(sum(since), 0) FROM meters WHERE book = 'coin' AND meter = 'coin_in'"
        ).fetchone()
        text = f"Collection: {credits_phrase(taken)} of coin in this period"
        log.append(self._db, log.COLLECTION, ATTENDANT, text)
        self._db.execute("UPDATE meters SET since = 0")
        self._db.execute("UPDATE played SET rounds_since = 0, staked_since = 0, won_since = 0")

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
            "INSERT INTO meters VALUES (?, ?, ?, ?, ?) ON CONFLICT (book, game, meter)"
            " DO UPDATE SET value = value + excluded.value, since = since + excluded.value",
            (book, *key, by, by),
        )

    def _record_round(self, book: Book, ended: Ended) -> None:
        play, rules = ended.play, self._rules.id_of(ended.play.game)
        staked, won = play.round.staked, play.round.won
        self._db.execute(
            "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                int(time.time()),
                book,
                ended.number,
                rules,
                play.bet,
                cards_text(play.cards[: play.round.cards_used]),
                " ".join(play.moves),
                staked,
                won,
                ended.stacked,
            ),
        )
        self._db.execute(
            "INSERT INTO played VALUES (:book, :rules, :bet, 1, :staked, :won, 1, :staked, :won)"
            " ON CONFLICT (book, rules, bet) DO UPDATE SET"
            " rounds = rounds + 1, staked = staked + :staked, won = won + :won,"
            " rounds_since = rounds_since + 1, staked_since = staked_since + :staked,"
            " won_since = won_since + :won",
            {"book": book, "rules": rules, "bet": play.bet, "staked": staked, "won": won},
        )
