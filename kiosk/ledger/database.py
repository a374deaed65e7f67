"""Opening the database file, without ever harming one that is damaged or too new."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kiosk.disk import sync_folder
from kiosk.ledger import files, last_commit, schema
from kiosk.ledger.errors import Damaged, LedgerError, cause_of, explained, is_damage
from kiosk.ledger.file_names import (
    BACKUPS_NAME,
    FILE_NAME,
    INCOMING_NAME,
    LAST_COMMIT_NAME,
    LOG_NAME,
    log_of,
)

SMALLEST_DATABASE = 512
BUSY_SECONDS = 2.0
_SYNCED = "PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON"  # macOS needs the second


def exists(folder: Path) -> bool:
    """A write-ahead log or a backup with no database beside it is what remains of one."""
    names = FILE_NAME, LOG_NAME, LAST_COMMIT_NAME, INCOMING_NAME
    return any(os.path.lexists(folder / n) for n in names) or any(
        folder.glob(BACKUPS_NAME + "/*.db")
    )


def create(folder: Path, first_state: str) -> None:
    """Built aside and renamed, so a ledger that exists is always a whole one."""
    draft = folder / (FILE_NAME + ".new")
    with explained(draft):
        for leftover in folder.glob(draft.name + "*"):
            leftover.unlink()
        with closing(_connect(draft, "mode=rwc")) as db:
            schema.migrate(db)
            db.execute("INSERT INTO state VALUES (1, ?)", (first_state,))
            db.execute("PRAGMA journal_mode = WAL").fetchall()
        files.hand_over(draft, folder)
        files.rename(draft, folder / FILE_NAME)
        sync_folder(folder.parent)


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """One consistent snapshot in today's format. It never writes, so a cabinet may be running."""
    if os.path.lexists(folder / INCOMING_NAME):
        raise LedgerError(f"a restore in {folder} was cut short. `kiosk restore` finishes it.")
    last = last_commit.read(folder)
    with reading_file(folder / FILE_NAME) as db:
        last_commit.check(last, db, folder)
        yield db


@contextmanager
def reading_file(path: Path) -> Iterator[sqlite3.Connection]:
    """Likewise for any ledger or backup, with no check that it is the latest."""
    with explained(path):
        # SQLite would take an emptied file for a new database, and delete its log.
        if not path.exists() or path.stat().st_size < SMALLEST_DATABASE:
            raise Damaged(path, "the file is missing, empty or cut short")
        with closing(_begin_reading(path)) as db:
            if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise Damaged(path, "it is not a Card Cabinet ledger")
            found, known = schema.version_of(db), len(schema.MIGRATIONS)
            if found > known:
                raise LedgerError(
                    f"the ledger {path} is from a newer release (format {found}; this one reads"
                    f" up to {known}). It has been left as it is. Upgrade Card Cabinet to open it."
                    " If no newer release has run here, it is damaged: `kiosk restore BACKUP`."
                )
            if found < 1:
                raise Damaged(path, "it has no format version")
            if found == known:
                yield db
                return
            # Readers know one format only, so they are given an upgraded temporary copy.
            with closing(sqlite3.connect("", isolation_level=None)) as copy:
                db.backup(copy)
                _upgrade(copy, path)
                yield copy


def writing(folder: Path) -> sqlite3.Connection:
    path = folder / FILE_NAME
    with explained(path):
        db = _connect(path, "mode=rw")
        try:
            db.execute("PRAGMA journal_mode = WAL").fetchall()
            _upgrade(db, path)
            db.execute("PRAGMA foreign_keys = ON")  # only now, so a migration can rebuild a table
        except BaseException:
            db.close()
            raise
    return db


def _begin_reading(path: Path) -> sqlite3.Connection:
    """A reader makes an index file for the log. On a full or read-only disk it must do without."""
    try:
        return _begin(path, "mode=ro")
    except sqlite3.Error as error:
        if is_damage(error) or cause_of(error).startswith("BUSY"):
            raise
    with suppress(sqlite3.OperationalError):
        return _begin(path, "mode=ro&readonly_shm=1")  # needs the file, though not its contents
    log = log_of(path)
    if not log.exists() or not log.stat().st_size:
        return _begin(path, "immutable=1")
    if os.access(log.parent, os.W_OK):  # the way below could delete the log as it closes
        return _begin(path, "mode=ro")
    return _begin(path, "mode=ro&vfs=unix-none", "PRAGMA locking_mode = EXCLUSIVE")


def _begin(path: Path, options: str, *first: str) -> sqlite3.Connection:
    # A large sort would otherwise want a file.
    statements = "PRAGMA temp_store = MEMORY", "BEGIN", "PRAGMA schema_version"
    return _connect(path, options, (*first, *statements))


def _connect(path: Path, options: str, statements: tuple[str, ...] = _SYNCED) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    db = sqlite3.connect(
        uri, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        for statement in statements:
            db.execute(statement).fetchall()
    except sqlite3.Error:
        db.close()
        raise
    return db


def _upgrade(db: sqlite3.Connection, path: Path) -> None:
    try:
        schema.migrate(db)
    except sqlite3.Error as error:
        if not cause_of(error).startswith(("ERROR", "CONSTRAINT")):
            raise
        raise LedgerError(
            f"the ledger {path} cannot be upgraded to format {len(schema.MIGRATIONS)}: {error}."
            " It has been left as it is, and the earlier release still opens it."
        ) from None
