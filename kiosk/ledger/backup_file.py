"""One ledger as one checked file."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from kiosk.ledger import (
    database,
    file_checks,
    log,
    revision,
    state_reader,
    sum_checks,
)
from kiosk.ledger.errors import Damaged, LedgerError, is_damage, words_of
from kiosk.ledger.revision import Owner
from kiosk.text import figure, tr

# Synced as it goes, since one great sync at the end would hold up the cabinet's commits.
PAGES_BETWEEN_SYNCS = 256
MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Backup:
    path: Path
    made_at: int
    owner: Owner | None = field(default=None, compare=False)  # the first release recorded none


def write(source: sqlite3.Connection, path: Path, spare: int, made_at: float | None = None) -> None:
    """Makes the file, which must not exist. It is refused unless `spare` bytes would be left."""
    needed = file_checks.size_of(source) + spare
    try:
        if (free := shutil.disk_usage(path.parent).free) < needed:
            raise LedgerError(
                tr(
                    "there is no room for a copy of the ledger in {folder}: it needs"
                    " {needed} MB free, and has {free}.",
                    folder=str(path.parent),
                    needed=figure(needed / MEGABYTE, ".1f"),
                    free=figure(free / MEGABYTE, ".1f"),
                )
            )
        with (
            path.open("x+b", buffering=0) as file,
            closing(sqlite3.connect(path, isolation_level=None)) as copy,
        ):
            copy.execute("PRAGMA locking_mode = EXCLUSIVE")  # so it needs no index file beside it
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy, pages=PAGES_BETWEEN_SYNCS, progress=lambda *_: os.fsync(file))
            file_checks.check_header_of(file)
            copy.execute("PRAGMA journal_mode = OFF")  # the pages brought the source's mode
            if made_at is not None:
                log.append(copy, log.BACKUP, log.LEDGER, "A backup was made", at=made_at)
            os.fsync(file)
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise
        raise unwritable(path.parent, error) from None


def unwritable(folder: Path, error: Exception) -> LedgerError:
    return LedgerError(
        tr(
            "cannot write to {folder}: {cause}."
            " It must be a folder that this user may write to, on a disk with free space.",
            folder=str(folder),
            cause=words_of(error),
        )
    )


def checked(path: Path) -> Backup:
    """The backup. Raises Damaged unless its pages and sums are sound. No round is replayed."""
    with database.reading_file(path) as db:
        file_checks.check_pages(db, thorough=True)
        file_checks.check_types(db)
        try:
            sum_checks.check_sums(db, state_reader.balanced_state(db))
        except sum_checks.Discrepancy as fault:
            raise Damaged(path, fault) from None
        found = revision.read(db)
        return Backup(path, date_of(db), found.owner if found else None)


def date_of(db: sqlite3.Connection) -> int:
    """The time of the last row written, which in a backup is the one that says so."""
    row = db.execute(
        "SELECT at FROM (SELECT at, id AS place, 0 AS later FROM money"
        " WHERE id = (SELECT max(id) FROM money)"
        " UNION ALL SELECT at, after_money, 1 FROM log WHERE id = (SELECT max(id) FROM log))"
        " ORDER BY place DESC, later DESC"
    ).fetchone()
    return database.whole(row[0]) if row else 0
