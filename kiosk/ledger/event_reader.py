"""Tilts, attendant pays, jackpots and collections, in the order in which they were booked."""

import sqlite3

from msgspec import Struct

from kiosk.ledger import log
from kiosk.ledger.database import whole
from kiosk.ledger.schema import PAYS

TILT, ATTENDANT_PAY = "tilt", "attendant_pay"
_KINDS = dict.fromkeys((log.FAULT, log.HELD, log.LOST), TILT)
_KINDS |= {log.JACKPOT: log.JACKPOT, log.COLLECTION: log.COLLECTION}
EVENT_KINDS = (TILT, ATTENDANT_PAY, log.JACKPOT, log.COLLECTION)


class EventPlace(Struct, frozen=True):
    """How far the events have been read. The default is before the first."""

    log_row: int = 0
    pay: int = 0  # its number
    key: str = ""  # of the event that ends here

    @property
    def sequence(self) -> int:
        """A number that rises with each event."""
        return self.log_row + self.pay


class BookedEvent(Struct, frozen=True):
    place: EventPlace
    kind: str
    at: int
    source: str
    text: str
    amount: int | None


def still_holds(db: sqlite3.Connection, place: EventPlace) -> bool:
    """False if a restore has taken that event away, so that its row may be another's by now."""
    logged = db.execute("SELECT at FROM log WHERE id = ?", (place.log_row,)).fetchall()
    paid = db.execute(f"SELECT at {PAYS} AND number = ?", (place.pay,)).fetchall()
    keys = [_key("log", place.log_row, at) for (at,) in logged]
    keys += [_key("pay", place.pay, at) for (at,) in paid]
    return place == EventPlace() or place.key in keys


def events_after(db: sqlite3.Connection, place: EventPlace, most: int) -> list[BookedEvent]:
    logged = db.execute(
        "SELECT after_money, id, at, kind, source, text, figure FROM log"
        f" WHERE id > ? AND kind IN ({', '.join('?' for _ in _KINDS)}) ORDER BY id LIMIT ?",
        (place.log_row, *_KINDS, most),
    ).fetchall()
    paid = db.execute(
        f"SELECT id, at, number, amount, source {PAYS} AND number > ? ORDER BY number LIMIT ?",
        (place.pay, most),
    ).fetchall()
    events: list[BookedEvent] = []
    while len(events) < most and (logged or paid):
        if paid and (not logged or whole(paid[0][0]) <= whole(logged[0][0])):
            _, at, number, amount, source = paid.pop(0)
            place = EventPlace(place.log_row, whole(number), _key("pay", number, at))
            kind, text = ATTENDANT_PAY, log.pay_text(number, whole(amount))
        else:
            _, row, at, kind, source, text, amount = logged.pop(0)
            place, kind = EventPlace(row, place.pay, _key("log", row, at)), _KINDS[kind]
        amount = amount and whole(amount)
        events.append(BookedEvent(place, kind, whole(at), str(source), str(text), amount))
    return events


def _key(table: str, number: int, at: int) -> str:
    """With the time, as a number is used again after a restore."""
    return f"{table}-{number}-{at}"
