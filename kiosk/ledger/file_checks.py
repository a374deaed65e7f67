"""Checks of the database as a file, whatever its figures say."""

import sqlite3
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

from kiosk.ledger import schema
from kiosk.ledger.errors import explained

# Past this size the page-by-page check would slow every start, so it is left to `kiosk verify`.
MOST_CHECKED_AT_START = 4_000_000
WRITE_VERSION_OFFSET, WRITE_VERSIONS = 18, (b"\1", b"\2")


def size_of(db: sqlite3.Connection) -> int:
    size = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size.fetchone()[0])


def check_header(path: Path) -> None:
    """Raises Damaged for a header that SQLite reads without complaint, but will not write to.

    Not for a file that this process is writing: closing it here would drop SQLite's locks.
    """
    with explained(path), path.open("rb") as file:
        check_header_of(file)


def check_header_of(file: BinaryIO) -> None:
    file.seek(WRITE_VERSION_OFFSET)
    if file.read(1) not in WRITE_VERSIONS:
        raise ValueError("its header has changed, and forbids writing")


def check_pages(db: sqlite3.Connection, thorough: bool) -> None:
    """Raises ValueError for a bad page, or a table, index or trigger that is wrongly defined."""
    whole = thorough or size_of(db) <= MOST_CHECKED_AT_START
    for scope in ("1",) if whole else schema.SMALL_TABLES:
        verdict = db.execute(f"PRAGMA integrity_check({scope})").fetchone()[0]
        if verdict != "ok":
            raise ValueError(" ".join(verdict.split()))
    with closing(schema.empty_model(schema.version_of(db))) as model:
        if changed := _definitions(model) - _definitions(db):
            raise ValueError(f"the definition of {min(changed)[0]} is missing or changed")


def check_types(db: sqlite3.Connection) -> None:
    """Raises ValueError for a value of the wrong type, which SQLite's own check does not mind."""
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


def _definitions(db: sqlite3.Connection) -> set[tuple[str, str]]:
    """Each name and its SQL, without the quotes and spaces that ALTER TABLE may add."""
    rows = db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOTNULL")
    return {(name, "".join(str(sql).replace('"', "").split())) for name, sql in rows}
