"""The ledger's one writer. Each outcome is one transaction, on disk before anyone sees it.

The ledger holds rows that never change (money, rounds, the log), meters that are their running
totals, and the cabinet's state. A commit writes all three together, so they cannot drift apart, and
`audit` can prove the last two from the first. A round is stored as its record, and replayed to be
read. A disk can fail a commit and keep it all the same, or keep it and lose it later. So every
transaction first reads back the saved state, to see that the files are as this writer left them,
and ends by saving the next revision. A note of that revision then goes to a file of its own.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from socket import gethostname

from msgspec.structs import asdict, replace

from kiosk.cabinet import voiding
from kiosk.cabinet.inputs import ClearPay
from kiosk.cabinet.outcome import Meter, MoneyMoved, Outcome
from kiosk.cabinet.state import Book, State
from kiosk.ledger import (
    database,
    file_names,
    folder_changes,
    last_commit,
    log,
    meter_reader,
    replacement,
    revision,
    saved_state,
    state_reader,
)
from kiosk.ledger.entry_writer import EntryWriter
from kiosk.ledger.errors import CommitFailed, LedgerTaken, cause_of, explained, words_of
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.last_commit import LastCommit
from kiosk.ledger.lock import Lock
from kiosk.ledger.record_reader import RecordReader
from kiosk.ledger.revision import Owner, Revision
from kiosk.ledger.rule_sets import RuleSets
from kiosk.ledger.unsaved_coins import UnsavedCoins
from kiosk.money import credits_phrase
from kiosk.text import joined, tr

# Play resumes only once this much can be written, so that it does not stop again at once.
HEADROOM_BYTES = 256 * 1024
PAGES_BETWEEN_CHECKPOINTS = 32  # half of the headroom
IN_PLAY = Meter.WAGERED, Meter.WON


class Ledger:
    def __init__(self, folder: Path, cabinet_name: str | None = None) -> None:
        """Opens or makes it. Raises LedgerError, changing nothing, if it cannot be played on."""
        self._folder = folder
        self.report = ""  # of money that the start found to be in doubt, and has logged
        with ExitStack() as opened:
            self._lock = Lock(folder)
            opened.callback(self._lock.close)
            replacement.finish(folder)
            if not database.exists(folder):
                empty = saved_state.encode(State(), id_of=lambda game: 0)
                database.create(folder, revision.attach(empty, Revision(Owner.new())))
            # Read-only first: even closing a writable connection would rewrite a damaged file.
            self.state = state_reader.playable_state(folder)
            self._db = database.writing(folder)
            opened.callback(self._db.close)
            self._rules = RuleSets(self._db)
            self._entries = EntryWriter(self._db, self._rules)
            self.records = RecordReader(self._db)
            self._last_commit_file = last_commit.file_in(folder)
            self._note_due: LastCommit | None = None
            with explained(folder / FILE_NAME):
                self.coin_in = meter_reader.total(self._db, Book.COIN, Meter.COIN_IN)
                paths = folder / FILE_NAME, file_names.log_of(folder / FILE_NAME)
                self._files = {path: folder_changes.identity(path) for path in paths}
                self._take_up(cabinet_name)
                self._void_unavailable_rounds()
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    @property
    def bookmarks(self) -> dict[str, str]:
        """For each acceptor, its last event that is booked or waiting to be."""
        return dict(self.state.of(Book.COIN).bookmarks) | self.unsaved.bookmarks

    def hopper_level(self) -> int | None:
        """None if nobody has said what is in it, or if that cannot be read."""
        with suppress(sqlite3.Error, ValueError):
            meters = meter_reader.readings(self._db)
            return meters.hopper_level if meters.hopper_level_known else None
        return None

    def last_logged(self, source: str) -> str | None:
        """The kind of this source's last line, if that is recent and can be read."""
        with suppress(sqlite3.Error):
            return log.latest_kind(self._db, source)
        return None

    def commit(self, outcome: Outcome, input_number: int | None = None) -> None:
        """Saves an outcome. `input_number` is that of the device input that it records, if any."""
        with self._transaction():
            self._entries.write(self.state, outcome)
            stored = self._store(saved_state.encode(outcome.state, self._rules.id_of), input_number)
        self._saved, self._revision = stored
        self.state = outcome.state
        cash = _cash_moved(outcome)
        self.coin_in += cash[Meter.COIN_IN]
        cleared = any(isinstance(entry, ClearPay) for entry in outcome.entries)
        paid_out = cleared or Meter.CASH_OUT in cash or Meter.PENDING in cash
        # A second sync would double the cost of every press, so only cash waits for one.
        self._note_commit(paid_out, sync=paid_out or bool(cash))

    def log(self, kind: str, source: str, text: str = "") -> None:
        with self._transaction():
            log.append(self._db, kind, source, text)
            stored = self._store(revision.detach(self._saved))
        self._saved, self._revision = stored
        self._note_commit()

    def prove_writable(self, rehearsal: Outcome) -> None:
        """Raises CommitFailed unless the outcome would now fit, with room to spare.

        It records nothing. A smaller test would pass on a disk that fails the next deal.
        """
        with self._transaction():
            pass  # a checkpoint is not for files that have changed hands
        self._checkpoint()
        with self._transaction():
            self._db.execute("SAVEPOINT rehearsal")
            self._entries.write(self.state, rehearsal)
            self._store(saved_state.encode(rehearsal.state, self._rules.id_of))
            self._db.execute("ROLLBACK TO rehearsal")
            self._rules.forget()
            # JSON ignores trailing spaces, so a power cut here does no harm.
            self._db.execute("UPDATE state SET saved = rtrim(saved) || ?", (" " * HEADROOM_BYTES,))
        with self._transaction():
            self._db.execute("UPDATE state SET saved = rtrim(saved)")
        self._checkpoint()
        # Left alone, the write-ahead log would grow to 4 MB, far past the room just proved.
        self._db.execute(f"PRAGMA wal_autocheckpoint = {PAGES_BETWEEN_CHECKPOINTS}")

    def _take_up(self, cabinet_name: str | None) -> None:
        """Goes on from the revision that is saved."""
        found, last = revision.read(self._db), last_commit.read(self._folder)
        # With none, the first release saved the state, perhaps after a later one had run.
        start = found or (last.as_revision if last else Revision(Owner.new()))
        if cabinet_name is not None:
            start = replace(start, owner=Owner(start.owner.id, cabinet_name, gethostname()))
        self._saved, self._revision = revision.saved_in(self._db), start
        self.unsaved = UnsavedCoins(self._folder, start.inputs)
        self.unsaved.reserve()
        self._last_commit_file.reserve()
        if not found:
            self._save_first_revision(last)
        elif last_commit.commits_lost(last, self._db):
            self.report = last_commit.torn_report(last, self._db, self.state.of(Book.COIN).credits)
            self.log(
                log.LOST if self.report else log.FAULT, log.LEDGER, self.report or last_commit.TORN
            )
        if not last or last.commits != self._revision.commits:
            # After a failed sync, a commit can be in memory alone, with nothing due to write it.
            self._checkpoint("TRUNCATE")
            self._note_commit()

    def _void_unavailable_rounds(self) -> None:
        """Voids any round that cannot be played on, so that the cabinet is never given one."""
        before, outcome = self.state, voiding.without_unavailable_games(self.state)
        if outcome.state != before:
            self.commit(outcome)
        if self.state.of(Book.COIN).held_payouts != before.of(Book.COIN).held_payouts:
            void = tr(
                "The last round is void, as its rules are gone. The attendant holds its stake."
            )
            self.report = joined(" ", (self.report, void))

    def _save_first_revision(self, last: LastCommit | None) -> None:
        """Adds a revision. Waiting coins are reported, as the first release may have found them."""
        waiting, credits = self.unsaved.waiting, self.state.of(Book.COIN).credits
        number = waiting[-1][0] if waiting else self._revision.inputs
        with self._transaction():
            if last and last.credits != credits:
                left = credits_phrase(last.credits)
                text = tr(
                    "An earlier release has changed the books."
                    " Before that, the machine had {credits}.",
                    credits=left,
                )
                log.append(self._db, log.FAULT, log.LEDGER, text)
            if self.unsaved.amount:
                self.report = tr(
                    "{credits} went in before an earlier release ran,"
                    " which may have credited them. See the log before any refund.",
                    credits=credits_phrase(self.unsaved.amount),
                )
                log.append(self._db, log.LOST, log.LEDGER, self.report)
            stored = self._store(self._saved, number)
        self._saved, self._revision = stored
        self.unsaved.recorded(number)

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        try:
            self._check_files()
            self._write_note(sync=True)
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                if revision.saved_in(self._db) != self._saved:
                    raise LedgerTaken(
                        tr("something else has changed {path}", path=str(self._folder / FILE_NAME))
                    )
                yield
        except CommitFailed:
            self._rules.forget()
            raise
        except (sqlite3.Error, OSError, ValueError) as error:
            self._rules.forget()
            if cause_of(error).startswith(("CORRUPT", "NOTADB")):  # a start checks only so much
                raise CommitFailed(tr("the ledger is damaged: run kiosk verify")) from error
            raise CommitFailed(words_of(error)) from error

    def _check_files(self) -> None:
        for path, identity in self._files.items():
            if folder_changes.identity(path) != identity:
                raise LedgerTaken(tr("{path} has been removed or replaced", path=str(path)))
        if not self._lock.still_held():
            raise LedgerTaken(
                tr("another cabinet has taken over {folder}", folder=str(self._folder))
            )

    def _store(self, state: str, input_number: int | None = None) -> tuple[str, Revision]:
        now = self._revision
        inputs = now.inputs if input_number is None else input_number
        following = Revision(now.owner, now.commits + 1, inputs)
        text = revision.attach(state, following)
        self._db.execute("UPDATE state SET saved = ?", (text,))
        return text, following

    def _note_commit(self, paid_out: bool = False, sync: bool = False) -> None:
        """Writes the note. The commit stands if that fails, but no other is made until it is."""
        now, credits = self._revision, self.state.of(Book.COIN).credits
        self._note_due = LastCommit(now.owner.id, now.commits, now.inputs, credits, paid_out)
        with suppress(OSError):
            self._write_note(sync)

    def _write_note(self, sync: bool) -> None:
        if self._note_due:
            self._last_commit_file.write([asdict(self._note_due)], sync)
            self._note_due = None

    def _checkpoint(self, mode: str = "PASSIVE") -> None:
        """Copies the write-ahead log into the database, so that its space can be used again."""
        try:
            self._db.execute(f"PRAGMA wal_checkpoint({mode})").fetchall()
        except sqlite3.Error as error:
            raise CommitFailed(str(error)) from error


def _cash_moved(outcome: Outcome) -> Counter[Meter]:
    """Real money in or out, which leaves out stakes and wins."""
    cash: Counter[Meter] = Counter()
    for entry in outcome.entries:
        if isinstance(entry, MoneyMoved) and entry.book is Book.COIN and entry.meter not in IN_PLAY:
            cash[entry.meter] += entry.amount
    return cash
