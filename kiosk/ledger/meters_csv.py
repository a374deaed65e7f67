"""The meters as CSV, one figure to a row."""

import csv
import io
import re
import time
from collections.abc import Iterator, Mapping

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import Book
from kiosk.ledger.dates import TO_THE_DAY, date_text
from kiosk.ledger.meter_reader import (
    CLEARED,
    GAMES_PLAYED,
    HAND_PAID,
    MOCK_IN,
    REFILLED,
    Meters,
    Totals,
)
from kiosk.money import Currency, credits_text

COLUMNS = ("book", "period", "game", "meter", "value", "money", "cabinet", "date")
AMOUNTS = (*Meter, MOCK_IN, HAND_PAID, CLEARED, REFILLED)

Figure = tuple[str, str, int]  # the game, or "" for the whole machine, the meter and its value


def meters_csv(
    meters_by_book: Mapping[Book, Meters], currency: Currency | None = None, cabinet: str = ""
) -> str:
    """The table. Values are credits, but for `games_played`; `money` is a bare number."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    origin = _as_text(cabinet), date_text(time.time(), TO_THE_DAY)
    for book, meters in meters_by_book.items():
        if book is Book.FREE and not meters.values:
            continue
        periods = {
            "now": _standing(book, meters),
            "lifetime": _figures(meters),
            "since_collection": _figures(meters.since_collection),
        }
        for period, figures in periods.items():
            for game, meter, value in figures:
                cells = _cells(meter, value, currency if book is Book.COIN else None)
                writer.writerow([book, period, _as_text(game), meter, *cells, *origin])
    return text.getvalue()


def _standing(book: Book, meters: Meters) -> Iterator[Figure]:
    yield "", "credits", meters.credits
    yield "", "owed", meters.owed_total
    yield from ((game, "progressive", pool) for game, pool in meters.jackpots.items())
    if book is Book.COIN:
        yield "", "cash_box", meters.cash_box
        yield "", "hopper_level", meters.hopper_level


def _figures(totals: Totals) -> Iterator[Figure]:
    for meter in (*AMOUNTS, GAMES_PLAYED):
        yield "", meter, totals.total(meter)
    for game in totals.games:
        for meter in (Meter.WAGERED, Meter.WON, GAMES_PLAYED):
            yield game, meter, totals.values[game, meter]


def _cells(meter: str, value: int, currency: Currency | None) -> tuple[str, str]:
    if meter == GAMES_PLAYED:
        return str(value), ""
    return credits_text(value), str(currency.value(value)) if currency else ""


def _as_text(name: str) -> str:
    """A name that stays text in a spreadsheet, which would run `=1+1` and make `9-6` a date."""
    shown = "".join(c if c.isprintable() and c != ";" else " " for c in name)
    months = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*[0-9]"
    misread = re.match(rf"[\W\d_]|{months}|(true|false)$", shown, re.IGNORECASE)
    return "'" + shown if misread else shown
