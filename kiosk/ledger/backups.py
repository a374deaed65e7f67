"""Backups: on demand, daily, and put back. Every refusal is a LedgerError."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from kiosk.cabinet import restoring
from kiosk.cabinet.messages import Noted, Outcome
from kiosk.cabinet.state import BACKUP, Book, Held, State
from kiosk.ledger import books, database, files, log, replacement, snapshot
from kiosk.ledger.database import BACKUPS_NAME, FILE_NAME, Damaged, LedgerError
from kiosk.ledger.dates import EARLIEST_BELIEVED, date_text, stamp
from kiosk.ledger.ledger import CommitFailed, Ledger
from kiosk.ledger.snapshot import Backup as Backup

DAILY, MANUAL = "daily", "manual"
DAILIES_KEPT = 7
ROOM_FOR_PLAY = 100_000_000  # bytes that no backup may take from the ledger's own disk
PAY_NUMBER_BLOCK = 1000
DRAFT_SUFFIX = ".part"
WORKSHOP_NAME = "restoring"
DAY = "%Y-%m-%d"

# The number orders them, as the date cannot be trusted to.
_KEPT = re.compile(rf"([0-9]+)-({DAILY}|{MANUAL})-.*\.db")


@dataclass(frozen=True)
class Restored:
    backup: Backup
    held: tuple[Held, ...]  # all that now waits for the attendant
    owed_count: int  # attendant pays that the backup has as not cleared
    next_pay: int
    kept: Path | None  # the folder of the files that were replaced
    credits_replaced: int | None  # what those had on the machine, if they could be read


def back_up(folder: Path, target: Path | None = None) -> Path:
    """To a new file, into a folder, or else among the daily ones. The cabinet may be running."""
    if not database.exists(folder):
        raise LedgerError(f"there is no ledger in {folder} yet, so nothing to back up.")
    now = time.time()
    with _writing_in(target.parent if target else folder):
        if target is None:
            target = _next_path(folder, MANUAL, now)
        elif target.is_dir():
            target = files.unused(target, f"card-cabinet-{stamp(now)}", ".db")
        elif os.path.lexists(target):
            raise LedgerError(f"{target} exists already. Give a new name, or a folder.")
        elif not target.parent.is_dir():
            raise LedgerError(f"there is no folder {target.parent}. Make it, or mount the stick.")
        elif target.parent.samefile(folder) and target.name.startswith(FILE_NAME):
            raise LedgerError(f"the name {target.name} is the ledger's own. Give another.")
    return _copy(folder, target, now)


def daily(folder: Path, now: float) -> Path | None:
    """Makes a backup if one is due. Old ones go only once it has passed its check."""
    with _writing_in(folder / BACKUPS_NAME):
        if not database.exists(folder) or not _due(folder, now):
            return None
        for leftover in (folder / BACKUPS_NAME).glob(f"*-{DAILY}-*{DRAFT_SUFFIX}"):
            leftover.unlink()
        made = _copy(folder, _next_path(folder, DAILY, now), now)
        for old in _kept(folder, DAILY)[DAILIES_KEPT:]:
            old.unlink()
    return made


def last_good(folder: Path) -> Backup | None:
    """The newest in the data folder that passes its check now."""
    for path in _kept(folder):
        with suppress(LedgerError):
            return snapshot.checked(path)
    return None


def restore(folder: Path, backup: Path) -> Restored:
    """`backup` may also be a folder with a ledger in it, such as one that was set aside."""
    with _workshop(folder) as workshop:
        chosen = _chosen(folder, backup)
        with database.reading_file(chosen.path) as source:
            snapshot.write(source, workshop / FILE_NAME, spare=0)
        present = _readable_coin_book(folder)
        with closing(Ledger(workshop)) as ledger:
            highest = max(ledger.state.of(Book.COIN).pays_booked, (present or State()).pays_booked)
            # A whole block is left for the pays that are lost, and one more for each earlier try.
            blocks = highest // PAY_NUMBER_BLOCK + 2 + replacement.times_replaced(folder)
            note = Noted("restore", BACKUP, f"Restored the backup of {date_text(chosen.made_at)}")
            outcome = restoring.restored(ledger.state, blocks * PAY_NUMBER_BLOCK)
            ledger.commit(Outcome(ledger.state, (), (note,)).then(outcome))
        kept = _put_in_place(folder, workshop)
    coin = outcome.state.of(Book.COIN)
    owed, credits = sum(map(len, coin.uncleared)), present.credits if present else None
    return Restored(chosen, coin.held, owed, coin.pays_booked + 1, kept, credits)


def set_aside(folder: Path) -> Path | None:
    """Starts empty books. Returns the folder that keeps the old ledger and its backups."""
    with _workshop(folder) as workshop:
        with closing(Ledger(workshop)) as ledger:
            ledger.log("restore", "ledger", "The old books were set aside, and new ones begun")
        kept = _put_in_place(folder, workshop)
        if (folder / BACKUPS_NAME).exists():  # else the new books' dailies would push them out
            name = f"{replacement.ASIDE}-{stamp(time.time())}"
            kept = kept or files.make_folder(files.unused(folder, name))
            files.rename(folder / BACKUPS_NAME, kept / BACKUPS_NAME)
    return kept


def _copy(folder: Path, target: Path, now: float) -> Path:
    draft = files.unused(target.parent, target.name, DRAFT_SUFFIX)
    with _writing_in(target.parent):
        try:
            same_disk = target.parent.stat().st_dev == folder.stat().st_dev
            with database.reading(folder) as db:
                snapshot.write(db, draft, ROOM_FOR_PLAY * same_disk, now)
            try:
                snapshot.checked(draft)
            except Damaged as fault:
                snapshot.checked(folder / FILE_NAME)  # raises if the fault is the ledger's own
                raise OSError(f"the copy came out damaged ({fault.cause})") from None
            if folder.resolve() in draft.resolve().parents:
                files.hand_over(draft, folder)
            if os.path.lexists(target):
                raise LedgerError(f"{target} exists already. Give a new name, or a folder.")
            files.rename(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
    return target


def _kept(folder: Path, kind: str | None = None) -> list[Path]:
    """Newest first."""
    named = ((_KEPT.fullmatch(path.name), path) for path in folder.glob(BACKUPS_NAME + "/*.db"))
    numbered = [
        (int(match[1]), path) for match, path in named if match and kind in (None, match[2])
    ]
    return [path for _, path in sorted(numbered, reverse=True)]


def _next_path(folder: Path, kind: str, now: float) -> Path:
    number = max((int(path.name.split("-")[0]) for path in _kept(folder)), default=0) + 1
    return files.make_folder(folder / BACKUPS_NAME) / f"{number:05}-{kind}-{date_text(now, DAY)}.db"


def _due(folder: Path, now: float) -> bool:
    with database.reading(folder) as db:
        progress, run = _progress(db), _last_logged(db, log.START)
    for latest in _kept(folder, DAILY)[:1]:
        with suppress(LedgerError), database.reading_file(latest) as db:
            today = date_text(snapshot.date_of(db), DAY) == date_text(now, DAY)
            # A clock that was never set gives the same day at every boot, so each run is a day.
            if now < EARLIEST_BELIEVED and run != _last_logged(db, log.START):
                today = False
            return not today and progress != _progress(db)
    return any(progress)


def _progress(db: sqlite3.Connection) -> tuple[object, ...]:
    """Differs whenever the books do. Starts and tilts alone are not worth a backup."""
    last = (f"SELECT * FROM {table} ORDER BY id DESC LIMIT 1" for table in ("money", "rounds"))
    chores = _last_logged(db, log.CLEARED, log.COLLECTION, log.REFILL, log.SKIPPED)
    scores = books.read_state(db).of(Book.FREE).scores
    return *(db.execute(query).fetchone() for query in last), chores, scores


def _last_logged(db: sqlite3.Connection, *kinds: str) -> object:
    query = f"SELECT id FROM log WHERE kind IN ({', '.join('?' * len(kinds))}) ORDER BY id DESC"
    return db.execute(query + " LIMIT 1", kinds).fetchone()


def _chosen(folder: Path, backup: Path) -> Backup:
    path = backup / FILE_NAME if os.path.isdir(backup) else backup  # noqa: PTH112
    if not os.access(path, os.R_OK):
        raise LedgerError(f"there is no backup at {path} that this user may read. Name its file.")
    if (folder / FILE_NAME).exists() and path.samefile(folder / FILE_NAME):
        raise LedgerError(f"{path} is the ledger itself. Name a backup of it.")
    try:
        return snapshot.checked(path)
    except Damaged as fault:
        raise LedgerError(
            f"{path} cannot be restored: {fault.cause}. Nothing was changed. Try another backup."
        ) from None


def _readable_coin_book(folder: Path) -> State | None:
    with suppress(LedgerError), database.reading(folder) as db:
        return books.read_state(db).of(Book.COIN)
    return None


def _put_in_place(folder: Path, workshop: Path) -> Path | None:
    if (workshop / f"{FILE_NAME}-wal").exists():  # closing it failed to fold the log in
        raise OSError("the new ledger could not be finished")
    return replacement.swap_in(folder, workshop / FILE_NAME)


@contextmanager
def _workshop(folder: Path) -> Iterator[Path]:
    """Locks the data folder, and lends an empty one inside it."""
    workshop = folder / WORKSHOP_NAME
    with closing(database.lock(folder, to_restore=True)), _writing_in(folder):
        replacement.finish(folder)
        shutil.rmtree(workshop, ignore_errors=True)
        try:
            yield files.make_folder(workshop)
        finally:
            shutil.rmtree(workshop, ignore_errors=True)


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, CommitFailed) as error:
        raise snapshot.unwritable(folder, error) from None
