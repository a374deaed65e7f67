"""The names of the files in the data folder."""

from pathlib import Path

FILE_NAME = "ledger.db"
LOG_NAME = FILE_NAME + "-wal"
INDEX_NAME = FILE_NAME + "-shm"
LAST_COMMIT_NAME = FILE_NAME + "-last"
INCOMING_NAME = FILE_NAME + ".incoming"  # a whole ledger, on its way to replacing the present one
UNSAVED_NAME = "unsaved-coins"
LOCK_NAME = "cabinet.lock"
BACKUPS_NAME = "backups"

LEDGER_FILES = (FILE_NAME, LOG_NAME, INDEX_NAME, FILE_NAME + "-journal", LAST_COMMIT_NAME)


def log_of(database: Path) -> Path:
    """Its write-ahead log, which SQLite keeps beside the real file if that is a link."""
    return Path(f"{database.resolve()}-wal")
