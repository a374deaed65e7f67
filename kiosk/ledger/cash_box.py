"""What the cash box should hold, by coin, and what each collection found in it."""

import sqlite3
from collections import Counter
from fractions import Fraction

import msgspec
from msgspec import Struct

from kiosk.cabinet.inputs import MOCK_SOURCE, OPERATOR
from kiosk.cabinet.outcome import Meter
from kiosk.ledger import log
from kiosk.ledger.database import whole
from kiosk.ledger.meter_reader import BILL, COIN, money_kind, readings
from kiosk.ledger.schema import CASH
from kiosk.money import CREDIT, credits_phrase
from kiosk.text import tr

# Earlier releases kept no meter for each coin. So many of their rows are read, and no more.
MOST_OLD_ROWS = 5000


class Denomination(Struct, frozen=True):
    kind: str  # COIN or BILL
    value: int
    count: int

    @property
    def amount(self) -> int:
        return self.value * self.count


class CashBox(Struct, frozen=True):
    total: int = 0
    denominations: tuple[Denomination, ...] = ()  # coins and then bills, the smallest first

    @property
    def unlisted(self) -> int:
        """The part of the total that came in too long before an upgrade to be listed."""
        return self.total - sum(each.amount for each in self.denominations)


class Collection(Struct, frozen=True):
    at: int
    expected: CashBox
    counted: int | None

    @property
    def difference(self) -> int | None:
        """Under 0 if the box was short."""
        return None if self.counted is None else self.counted - self.expected.total


def contents(db: sqlite3.Connection) -> CashBox:
    """What has gone into the box since the last collection."""
    period = readings(db).since_collection
    counts: Counter[tuple[str, int]] = Counter()
    for (_, meter), amount in period.values.items():
        kind, _, credits = meter.partition("s of ")
        if kind in (COIN, BILL) and (value := int(Fraction(credits) * CREDIT)):
            counts[kind, value] = amount // value
    box = _box(period.to_cash_box, counts)
    return _box(box.total, counts + _old_coins(db)) if box.unlisted else box


def record_collection(db: sqlite3.Connection, counted: int | None) -> None:
    box = contents(db)
    if counted is None:
        taken = credits_phrase(readings(db).since_collection.total(Meter.COIN_IN))
        text = tr("Collection: {credits} of coin in this period", credits=taken)
    else:
        text = tr(
            "Collection: {counted} counted, and {expected} expected",
            counted=credits_phrase(counted),
            expected=credits_phrase(box.total),
        )
    log.append(db, log.COLLECTION, OPERATOR, text, counted)
    db.execute(
        "INSERT INTO cash_counts VALUES (last_insert_rowid(), ?, ?, ?)",
        (box.total, counted, msgspec.json.encode(box.denominations).decode()),
    )


def collections(db: sqlite3.Connection, most: int) -> list[Collection]:
    """The latest, newest first. Those of earlier releases kept no figures, and are left out."""
    rows = db.execute(
        "SELECT at, expected, coins, counted FROM cash_counts CROSS JOIN log ON id = log"
        " ORDER BY log DESC LIMIT ?",
        (most,),
    )
    return [
        Collection(whole(at), stored_box(expected, coins), counted and whole(counted))
        for at, expected, coins, counted in rows
    ]


def stored_box(expected: object, coins: str) -> CashBox:
    """The box in a row of `cash_counts`. Raises ValueError if that is damaged."""
    try:
        return CashBox(whole(expected), msgspec.json.decode(coins, type=tuple[Denomination, ...]))
    except (msgspec.MsgspecError, TypeError) as error:
        raise ValueError(f"a collection's coins cannot be read ({error})") from None


def _box(total: int, counts: Counter[tuple[str, int]]) -> CashBox:
    in_order = sorted(counts, key=lambda key: (key[0] == BILL, key[1]))
    return CashBox(total, tuple(Denomination(*key, counts[key]) for key in in_order))


def _old_coins(db: sqlite3.Connection) -> Counter[tuple[str, int]]:
    """Those that an earlier release booked in this period, whose rows have no destination."""
    query = "SELECT after_money FROM log WHERE kind = 'collection' ORDER BY id DESC LIMIT 1"
    [collected] = db.execute(query).fetchone() or [0]
    rows = db.execute(
        f"SELECT source, amount FROM (SELECT * {CASH} AND id > ? ORDER BY id LIMIT ?)"
        " WHERE meter = 'coin_in' AND destination ISNULL AND source != ? AND amount > 0",
        (collected, MOST_OLD_ROWS, MOCK_SOURCE),
    )
    return Counter((money_kind(str(source)), whole(amount)) for source, amount in rows)
