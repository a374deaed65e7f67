"""Proves each collection's figures from the money rows of its period."""

import sqlite3
from collections import Counter

from kiosk.cabinet.inputs import MOCK_SOURCE
from kiosk.cabinet.state import HOPPER
from kiosk.ledger import log
from kiosk.ledger.cash_box import CashBox, stored_box
from kiosk.ledger.meter_reader import money_kind
from kiosk.ledger.schema import CASH
from kiosk.ledger.sum_checks import Discrepancy


def check_collections(db: sqlite3.Connection) -> None:
    stored = {row: rest for row, *rest in db.execute("SELECT * FROM cash_counts")}
    query = "SELECT id, figure, after_money FROM log WHERE kind = ? ORDER BY id"
    began = 0
    for row, figure, ended in db.execute(query, (log.COLLECTION,)):
        if row in stored:
            expected, counted, coins = stored.pop(row)
            sound = counted == figure and _agrees(db, stored_box(expected, coins), began, ended)
        else:
            sound = figure is None  # as an earlier release left it
        if not sound:
            raise Discrepancy(f"the collection at log row {row} is not what its rows give")
        began = ended
    if stored:
        raise Discrepancy(f"log row {min(stored)} has a cash count, but is no collection")


def _agrees(db: sqlite3.Connection, box: CashBox, began: int, ended: int) -> bool:
    """Whether the box is that of these rows. Only an earlier release's coins may be unlisted."""
    every: Counter[tuple[str, int]] = Counter()
    metered: Counter[tuple[str, int]] = Counter()
    for source, amount, destination in db.execute(
        f"SELECT source, amount, destination {CASH} AND id > ? AND id <= ?"
        " AND meter = 'coin_in' AND amount > 0 AND source != ? AND destination IS NOT ?",
        (began, ended, MOCK_SOURCE, HOPPER),
    ):
        every[money_kind(source), amount] += 1
        metered[money_kind(source), amount] += destination is not None
    listed = Counter({(each.kind, each.value): each.count for each in box.denominations})
    total = sum(value * count for (_, value), count in every.items())
    return box.total == total and metered <= listed <= every
