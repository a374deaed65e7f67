"""The log's rows. Each says where it falls among the others, since the clock cannot."""

import json
import sqlite3
import time
from contextlib import suppress

from kiosk.money import credits_phrase
from kiosk.text import Text, tr

# The kinds that the ledger itself reads. Any other kind is only shown.
START = "start"
FAULT = "fault"
MENDED = "mended"  # the end of a fault
HELD = "held"  # money that waits for the attendant
CLEARED = "cleared"
COLLECTION = "collection"
JACKPOT = "jackpot"  # the figure is the win, unless it was in free play
REFILL = "refill"
HOPPER_LEVEL = "hopper level"  # it was counted or ran empty; the figure is the correction
UNRECORDED = "unrecorded"  # coins that the hopper paid, and that no refill had put in it
VOID = "void"
PUT_AWAY = "put away"
LOST = "lost"  # money that may not have been credited
RESTORE = "restore"
SKIPPED = "renumbered"
BACKUP = "backup"  # the last row of a backup, which the ledger itself does not get

LEDGER = "ledger"  # the source of the rows that it writes of itself
MOST_SEARCHED = 1000


def append(
    db: sqlite3.Connection,
    kind: str,
    source: str,
    text: str,
    figure: int | None = None,
    at: float | None = None,
) -> None:
    """Adds a row, with its text in English and, for a Text, also as its message and values."""
    when = int(time.time() if at is None else at)
    row = {"at": when, "kind": kind, "source": source, "text": text, "figure": figure}
    if isinstance(text, Text):  # a backup's own row is plain, as the file may be of format 1
        row["message"] = json.dumps(text.code)
    db.execute(
        f"INSERT INTO log ({', '.join(row)}, after_money, after_rounds) VALUES (:{', :'.join(row)},"
        " (SELECT coalesce(max(id), 0) FROM money), (SELECT coalesce(max(id), 0) FROM rounds))",
        row,
    )


def text_of(english: object, message: object) -> str:
    """A row's words, as a Text if its message is there and says what its English does."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        if isinstance(message, str) and (text := Text(json.loads(message))) == english:
            return text
    return str(english)


def pay_text(number: int, amount: int) -> str:
    """The line for an attendant pay, whose row is among the money's."""
    return tr("Attendant pay No. {n} booked: {credits}", n=number, credits=credits_phrase(amount))


def latest_kind(db: sqlite3.Connection, source: str) -> str | None:
    """The kind of this source's last row, if that is among the latest."""
    row = db.execute(
        "SELECT kind FROM log WHERE source = ? AND id > (SELECT max(id) FROM log) - ?"
        " ORDER BY id DESC",
        (source, MOST_SEARCHED),
    ).fetchone()
    return str(row[0]) if row else None


def figures(db: sqlite3.Connection, kind: str) -> list[tuple[int, str, int, int]]:
    """Each row's id, source, figure and the money row before it."""
    query = (
        "SELECT id, source, coalesce(figure, 0), after_money FROM log WHERE kind = ? ORDER BY id"
    )
    return db.execute(query, (kind,)).fetchall()
