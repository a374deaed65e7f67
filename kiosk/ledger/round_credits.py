"""The credits before and after past rounds, from the balances in their money rows."""

import sqlite3
from collections.abc import Sequence

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import Book
from kiosk.ledger.database import whole
from kiosk.ledger.round_rows import RoundRow


def credits_around(
    db: sqlite3.Connection, book: Book, latest: Sequence[RoundRow]
) -> dict[int, tuple[int, int]]:
    """By number, for this book's rounds among the latest. It reads back only to the oldest."""
    rounds = {row.number: row for row in latest if row.book == book}
    if not rounds:
        return {}
    oldest, staked = rounds[min(rounds)], 0
    before: dict[int, int] = {}
    after: dict[int, int] = {}
    later: list[tuple[int, int]] = []  # the time and balance of each row up to the next stake
    query = "SELECT at, meter, amount, balance, number FROM money WHERE book = ? ORDER BY id DESC"
    for at, meter, amount, balance, number in db.execute(query, (book,)):
        if meter not in (Meter.WAGERED, Meter.WON):
            later.append((whole(at), whole(balance)))
            continue
        if number in rounds:
            # Earlier releases marked no end to a lost round, so the clock places a coin in it.
            during = (left for when, left in later if whole(at) <= when < rounds[number].at)
            after.setdefault(number, balance if meter == Meter.WON else next(during, balance))
            before[number] = whole(balance) - Meter(meter).sign * whole(amount)
        if number == oldest.number and meter == Meter.WAGERED:
            staked += amount
        if whole(number) < oldest.number or staked == oldest.staked > 0:
            break
        later.clear()
    if missing := rounds.keys() - before.keys():
        raise ValueError(f"round {min(missing)} has no money rows")
    return {number: (before[number], after[number]) for number in rounds}
