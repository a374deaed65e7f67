"""The checks that SQLite can make alone, which are quick enough for every backup."""

import sqlite3

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import Book, State
from kiosk.errors import quoted
from kiosk.ledger import meter_reader


class Discrepancy(Exception):
    """The first thing in the books that does not add up."""


def check_sums(db: sqlite3.Connection, state: State) -> None:
    """Checks the rows against the meters, all in SQLite, so that other threads run meanwhile."""
    check_rows_are_all_there(db)
    for book, meters in meter_reader.read_meters(db, state).items():
        sums = ", ".join(f"sum(amount) FILTER (WHERE meter = '{meter}')" for meter in Meter)
        totals = db.execute(f"SELECT {sums} FROM money WHERE book = ?", (book,)).fetchone()
        for meter, total in zip(Meter, totals, strict=True):
            if (total or 0) != meters.total(meter):
                raise Discrepancy(f"the {meter} meter is not the sum of its rows")
        query = "SELECT count(*), sum(staked), sum(won) FROM rounds WHERE book = ?"
        rounds = [total or 0 for total in db.execute(query, (book,)).fetchone()]
        play = meters.play
        due = [sum(p.rounds for p in play), sum(p.staked for p in play), sum(p.won for p in play)]
        if rounds != due:
            raise Discrepancy("the rounds do not add up to their totals")


def check_rows_are_all_there(db: sqlite3.Connection) -> None:
    for table in ("money", "log"):
        gap = db.execute(
            f"SELECT id - 1 FROM {table} AS later WHERE id > 1"
            f" AND NOT EXISTS (SELECT 1 FROM {table} WHERE id = later.id - 1) ORDER BY id LIMIT 1"
        ).fetchone()
        if gap:
            query = f"SELECT coalesce(max(id), 0) + 1 FROM {table} WHERE id < ?"
            raise Discrepancy(f"{table} row {db.execute(query, gap).fetchone()[0]} is missing")
    for table in ("money", "rounds", "meters", "played"):
        for (book,) in db.execute(f"SELECT DISTINCT book FROM {table}"):
            if book not in list(Book):
                raise Discrepancy(f"the table {table} names an unknown book, {quoted(book)}")
