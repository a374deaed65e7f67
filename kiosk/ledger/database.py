"""Opening the database file, without ever harming one that is damaged or too new."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from itertools import groupby
from pathlib import Path

from kiosk.errors import InputError
from kiosk.ledger import files, schema

FILE_NAME = "ledger.db"
LOCK_NAME = "cabinet.lock"
INCOMING_NAME = FILE_NAME + ".incoming"  # a whole ledger, on its way to replacing the present one
BACKUPS_NAME = "backups"
SMALLEST_DATABASE = 512
# Past this size the page-by-page check would slow every start, so it is left to `kiosk verify`.
MOST_CHECKED_AT_START = 4_000_000
BUSY_SECONDS = 2.0

_NOT_DAMAGE = ("CANTOPEN", "READONLY", "PERM", "BUSY", "LOCKED", "FULL", "IOERR")


class LedgerError(InputError):
    pass


class Damaged(LedgerError):
    def __init__(self, path: Path, cause: object) -> None:
        super().__init__(
            f"the ledger {path} is damaged: {cause}. It has been left as it is. Run `kiosk restore`"
            " to go back to the last good backup, or `kiosk restore --new` for empty books."
        )
        self.cause = str(cause)


def exists(folder: Path) -> bool:
    """A write-ahead log or a backup with no database beside it is what remains of one."""
    names = FILE_NAME, FILE_NAME + "-wal", INCOMING_NAME
    return any(os.path.lexists(folder / n) for n in names) or any(
        folder.glob(BACKUPS_NAME + "/*.db")
    )


def lock(folder: Path, to_restore: bool = False) -> sqlite3.Connection:
    """Held until closed, or until the process dies. SQLite's lock works on every system."""
    with explained(folder / LOCK_NAME):
        folder.mkdir(parents=True, exist_ok=True)
        holder = sqlite3.connect(folder / LOCK_NAME, timeout=0, check_same_thread=False)
        try:
            files.hand_over(folder / LOCK_NAME, folder)
            holder.execute("PRAGMA journal_mode = OFF")
            holder.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            holder.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise OSError(error) from None
            raise LedgerError(
                f"a cabinet is running on the data folder {folder}. Stop it first;"
                " on an installed one, with `sudo systemctl stop card-cabinet`."
                if to_restore
                else f"another cabinet is already running on the data folder {folder}."
                " Stop it, or give this one a folder of its own with --data."
            ) from None
    return holder


def create(folder: Path, first_state: str) -> None:
    """Built aside and renamed, so a ledger that exists is always a whole one."""
    draft = folder / (FILE_NAME + ".new")
    with explained(draft):
        for leftover in folder.glob(draft.name + "*"):
            leftover.unlink()
        with closing(_connect(draft, "rwc")) as db:
            schema.migrate(db)
            db.execute("INSERT INTO state VALUES (1, ?)", (first_state,))
            db.execute("PRAGMA journal_mode = WAL")
        files.hand_over(draft, folder)
        files.rename(draft, folder / FILE_NAME)
        files.sync_folder(folder.parent)


def reading(folder: Path) -> AbstractContextManager[sqlite3.Connection]:
    """One consistent snapshot in today's format. It never writes, so a cabinet may be running."""
    if os.path.lexists(folder / INCOMING_NAME):
        raise LedgerError(f"a restore in {folder} was cut short. `kiosk restore` finishes it.")
    return reading_file(folder / FILE_NAME)


@contextmanager
def reading_file(path: Path) -> Iterator[sqlite3.Connection]:
    with explained(path):
        # SQLite would take an emptied file for a new database, and delete its log.
        if not path.exists() or path.stat().st_size < SMALLEST_DATABASE:
            raise Damaged(path, "the file is missing, empty or cut short")
        with closing(_connect(path, "ro")) as db:
            db.execute("BEGIN")
            if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
                raise Damaged(path, "it is not a Card Cabinet ledger")
            found, known = schema.version_of(db), len(schema.MIGRATIONS)
            if found > known:
                raise LedgerError(
                    f"the ledger {path} is from a newer release (format {found}; this one reads"
                    f" up to {known}). It has been left as it is. Upgrade Card Cabinet to open it."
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


def size_of(db: sqlite3.Connection) -> int:
    size = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size.fetchone()[0])


def check_pages(db: sqlite3.Connection, thorough: bool) -> None:
    if thorough or size_of(db) <= MOST_CHECKED_AT_START:
        verdict = db.execute("PRAGMA integrity_check(1)").fetchone()[0]
        if verdict != "ok":
            raise ValueError(" ".join(verdict.split()))


def check_types(db: sqlite3.Connection) -> None:
    """SQLite lets any column hold any type, and its own check does not mind."""
    columns = db.execute(
        "SELECT t.name, c.name, lower(c.type) FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.type IN ('INTEGER', 'TEXT')"
    )
    for table, group in groupby(columns.fetchall(), key=lambda column: column[0]):
        wanted = [column[1:] for column in group]
        tests = [f"typeof([{name}]) != '{kind}' AND [{name}] NOTNULL" for name, kind in wanted]
        query = f"SELECT {', '.join(tests)} FROM [{table}] WHERE {' OR '.join(tests)}"
        if failed := db.execute(query).fetchone():
            name, kind = wanted[failed.index(True)]
            raise ValueError(f"{table}.{name} holds a value that is not {kind}")


def writing(folder: Path) -> sqlite3.Connection:
    path = folder / FILE_NAME
    with explained(path):
        db = _connect(path, "rw")
        try:
            db.execute("PRAGMA journal_mode = WAL")
            _upgrade(db, path)
            db.execute("PRAGMA foreign_keys = ON")  # only now, so a migration can rebuild a table
        except BaseException:
            db.close()
            raise
    return db


def _upgrade(db: sqlite3.Connection, path: Path) -> None:
    try:
        schema.migrate(db)
    except sqlite3.Error as error:
        if not _cause_of(error).startswith(("ERROR", "CONSTRAINT")):
            raise
        raise LedgerError(
            f"the ledger {path} cannot be upgraded to format {len(schema.MIGRATIONS)}: {error}."
            " It has been left as it is, and the earlier release still opens it."
        ) from None


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    db = sqlite3.connect(
        uri, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    try:
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # macOS needs this to reach the disk
    except sqlite3.Error:
        db.close()
        raise
    return db


def is_damage(error: Exception) -> bool:
    return not isinstance(error, OSError) and not _cause_of(error).startswith(_NOT_DAMAGE)


def _cause_of(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Tells a folder that cannot be used from a file whose contents make no sense."""
    try:
        yield
    except (OSError, sqlite3.Error, ValueError) as error:
        if is_damage(error):
            raise Damaged(path, error) from None
        raise LedgerError(
            f"cannot use the data folder {path.parent}: {getattr(error, 'strerror', 0) or error}."
            " It must be a folder that this user may write to, on a disk with free space."
        ) from None
