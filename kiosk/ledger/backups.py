"""Making backups, on demand and daily. Every refusal is a LedgerError."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kiosk.cabinet.state import Book
from kiosk.ledger import backup_file, database, folder_changes, log, state_reader
from kiosk.ledger.dates import EARLIEST_BELIEVED, date_text, stamp
from kiosk.ledger.errors import CommitFailed, Damaged, LedgerError
from kiosk.ledger.file_names import BACKUPS_NAME, FILE_NAME

DAILY, MANUAL = "daily", "manual"
DAILIES_KEPT = 7
ROOM_FOR_PLAY = 100_000_000  # bytes that no backup may take from the ledger's own disk
DRAFT_SUFFIX = ".part"
DAY = "%Y-%m-%d"

# The number orders them, as the date cannot be trusted to.
_NUMBERED = re.compile(rf"([0-9]+)-({DAILY}|{MANUAL})-.*\.db")


def back_up(folder: Path, target: Path | None = None) -> Path:
    """Copies the ledger to a new file, into a folder, or else among the daily backups."""
    if not database.exists(folder):
        raise LedgerError(f"there is no ledger in {folder} yet, so nothing to back up.")
    now = time.time()
    with writing_in(target.parent if target else folder):
        if target is None:
            target = _next_path(folder, MANUAL, now)
        elif target.is_dir():
            target = folder_changes.unused(target, f"card-cabinet-{stamp(now)}", ".db")
        elif os.path.lexists(target):
            raise LedgerError(f"{target} exists already. Give a new name, or a folder.")
        elif not target.parent.is_dir():
            raise LedgerError(f"there is no folder {target.parent}. Make it, or mount the stick.")
        elif target.parent.samefile(folder) and target.name.startswith(FILE_NAME):
            raise LedgerError(f"the name {target.name} is the ledger's own. Give another.")
    return _copy(folder, target, now)


def daily(folder: Path, now: float) -> Path | None:
    """Makes a backup if one is due. Old ones go only once it has passed its check."""
    with writing_in(folder / BACKUPS_NAME):
        if not database.exists(folder) or not _due(folder, now):
            return None
        for leftover in (folder / BACKUPS_NAME).glob(f"*-{DAILY}-*{DRAFT_SUFFIX}"):
            leftover.unlink()
        made = _copy(folder, _next_path(folder, DAILY, now), now)
        for old in numbered(folder, DAILY)[DAILIES_KEPT:]:
            old.unlink()
    return made


def _copy(folder: Path, target: Path, now: float) -> Path:
    draft = folder_changes.unused(target.parent, target.name, DRAFT_SUFFIX)
    with writing_in(target.parent):
        try:
            same_disk = target.parent.stat().st_dev == folder.stat().st_dev
            with database.reading(folder, upgraded=False) as db:
                backup_file.write(db, draft, ROOM_FOR_PLAY if same_disk else 0, now)
            try:
                backup_file.checked(draft)
            except Damaged as fault:
                backup_file.checked(folder / FILE_NAME)  # raises if the fault is the ledger's own
                raise OSError(f"the copy came out damaged ({fault.cause})") from None
            if folder.resolve() in draft.resolve().parents:
                folder_changes.hand_over(draft, folder)
            if os.path.lexists(target):
                raise LedgerError(f"{target} exists already. Give a new name, or a folder.")
            folder_changes.rename(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
    return target


def numbered(folder: Path, kind: str | None = None) -> list[Path]:
    """The backups in the data folder, newest first."""
    named = ((_NUMBERED.fullmatch(path.name), path) for path in folder.glob(BACKUPS_NAME + "/*.db"))
    found = [(int(match[1]), path) for match, path in named if match and kind in (None, match[2])]
    return [path for _, path in sorted(found, reverse=True)]


def _next_path(folder: Path, kind: str, now: float) -> Path:
    number = max((int(path.name.split("-")[0]) for path in numbered(folder)), default=0) + 1
    return (
        folder_changes.make_folder(folder / BACKUPS_NAME)
        / f"{number:05}-{kind}-{date_text(now, DAY)}.db"
    )


def _due(folder: Path, now: float) -> bool:
    with database.reading(folder, upgraded=False) as db:
        progress, run = _progress(db, folder / FILE_NAME), _last_logged(db, log.START)
    for latest in numbered(folder, DAILY)[:1]:
        with suppress(LedgerError), database.reading_file(latest, upgraded=False) as db:
            today = date_text(backup_file.date_of(db), DAY) == date_text(now, DAY)
            # A clock that was never set gives the same day at every boot, so each run is a day.
            if now < EARLIEST_BELIEVED and run != _last_logged(db, log.START):
                today = False
            return not today and progress != _progress(db, latest)
    return any(progress)


def _progress(db: sqlite3.Connection, path: Path) -> tuple[object, ...]:
    """What differs whenever the books do. Starts and tilts alone are not worth a backup."""
    tables = {"money": "id, at, amount, balance", "rounds": "id, at, cards"}
    last = (f"SELECT {row} FROM {table} ORDER BY id DESC LIMIT 1" for table, row in tables.items())
    actions = _last_logged(db, log.CLEARED, log.COLLECTION, log.REFILL, log.SKIPPED)
    with database.without_history(db, path) as upgraded:
        scores = state_reader.read_state(upgraded).of(Book.FREE).scores
    return *(db.execute(query).fetchone() for query in last), actions, scores


def _last_logged(db: sqlite3.Connection, *kinds: str) -> object:
    query = f"SELECT id FROM log WHERE kind IN ({', '.join('?' * len(kinds))}) ORDER BY id DESC"
    return db.execute(query + " LIMIT 1", kinds).fetchone()


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, CommitFailed) as error:
        raise backup_file.unwritable(folder, error) from None
