"""Opening the database file, without ever harming one that is damaged or too new."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kiosk.disk import sync_folder
from kiosk.ledger import folder_changes, last_commit, schema
from kiosk.ledger.errors import Damaged, LedgerError, cause_of, explained, is_damage
from kiosk.ledger.file_names import (
    BACKUPS_NAME,
    FILE_NAME,
    INCOMING_NAME,
    LAST_COMMIT_NAME,
    LOG_NAME,
    log_of,
)
from kiosk.text import tr

SMALLEST_PAGE = 512
BUSY_SECONDS = 2.0
_SYNCED = "PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON"  # macOS needs the second


def exists(folder: Path) -> bool:
    """Whether there is a ledger, or a write-ahead log or a backup that remains of one."""
    names = FILE_NAME, LOG_NAME, LAST_COMMIT_NAME, INCOMING_NAME
    return any(os.path.lexists(folder / n) for n in names) or any(
        folder.glob(BACKUPS_NAME + "/*.db")
    )


def create(folder: Path, first_state: str) -> None:
    """Makes a new ledger aside and renames it, so one that exists is always whole."""
    draft = folder / (FILE_NAME + ".new")
    with explained(draft):
        for leftover in folder.glob(draft.name + "*"):
            leftover.unlink()
        with closing(_connect(draft, "mode=rwc")) as db:
            schema.migrate(db)
            db.execute("INSERT INTO state VALUES (1, ?)", (first_state,))
            db.execute("PRAGMA journal_mode = WAL").fetchall()
        folder_changes.hand_over(draft, folder)
        folder_changes.rename(draft, folder / FILE_NAME)
        sync_folder(folder.parent)


@contextmanager
def reading(folder: Path, upgraded: bool = True) -> Iterator[sqlite3.Connection]:
    """One consistent snapshot. It never writes, so a cabinet may be running.

    An older format is `upgraded` in a temporary copy, which is slow for a large ledger.
    """
    if os.path.lexists(folder / INCOMING_NAME):
        raise LedgerError(
            tr(
                "a restore in {folder} was cut short. `kiosk restore` finishes it.",
                folder=str(folder),
            )
        )
    last = last_commit.read(folder)
    with reading_file(folder / FILE_NAME, upgraded) as db:
        last_commit.check(last, db, folder)
        yield db


@contextmanager
def reading_file(path: Path, upgraded: bool = True) -> Iterator[sqlite3.Connection]:
    """A snapshot of any ledger or backup, with no check that it is the latest."""
    with explained(path):
        # SQLite would take an emptied file for a new database, and delete its log.
        if not path.exists() or _is_cut_short(path):
            raise Damaged(path, tr("the file is missing, empty or cut short"))
        with closing(_begin_reading(path)) as db:
            if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise Damaged(path, tr("it is not a Card Cabinet ledger"))
            found, known = schema.version_of(db), len(schema.MIGRATIONS)
            if found > known:
                raise LedgerError(
                    tr(
                        "the ledger {path} is from a newer release (format {found}; this one reads"
                        " up to {known}). It has been left as it is. Upgrade Card Cabinet"
                        " to open it. If no newer release has run here, it is damaged:"
                        " `kiosk restore BACKUP`.",
                        path=str(path),
                        found=found,
                        known=known,
                    )
                )
            if found < 1:
                raise Damaged(path, tr("it has no format version"))
            if found == known or not upgraded:
                yield db
                return
            with closing(sqlite3.connect("", isolation_level=None)) as copy:
                db.backup(copy)
                _upgrade(copy, path)
                yield copy


@contextmanager
def without_history(db: sqlite3.Connection, path: Path) -> Iterator[sqlite3.Connection]:
    """The state and the meters in today's format, quickly. Past rows may be left out."""
    if (found := schema.version_of(db)) == len(schema.MIGRATIONS):
        yield db
        return
    with closing(schema.empty_model(found)) as copy:
        for table in schema.SMALL_TABLES:
            rows = db.execute(f"SELECT * FROM {table}")
            places = ", ".join("?" for _ in rows.description)
            copy.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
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


def _is_cut_short(path: Path) -> bool:
    """Whether it ends within a page, with no write-ahead log that could complete that page."""
    size = path.stat().st_size
    return size < SMALLEST_PAGE or (size % SMALLEST_PAGE > 0 and not _has_a_log(path))


def _has_a_log(path: Path) -> bool:
    return log_of(path).exists() and log_of(path).stat().st_size > 0


def _begin_reading(path: Path) -> sqlite3.Connection:
    """A read transaction. On a full or read-only disk it does without the log's index file."""
    try:
        return _begin(path, "mode=ro")
    except sqlite3.Error as error:
        if is_damage(error) or cause_of(error).startswith("BUSY"):
            raise
    with suppress(sqlite3.OperationalError):
        return _begin(path, "mode=ro&readonly_shm=1")  # needs the file, though not its contents
    if not _has_a_log(path):
        return _begin(path, "immutable=1")
    if os.access(log_of(path).parent, os.W_OK):  # the way below could delete the log as it closes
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
            tr(
                "the ledger {path} cannot be upgraded to format {format}: {cause}."
                " It has been left as it is, and the earlier release still opens it.",
                path=str(path),
                format=len(schema.MIGRATIONS),
                cause=str(error),
            )
        ) from None


def whole(value: object) -> int:
    """A value read from a row, which damage may have given another type."""
    if not isinstance(value, int):
        raise ValueError("an amount, a number or a date holds a value that is not a whole number")
    return value
