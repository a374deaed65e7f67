"""All that `kiosk meters` reports, and its JSON, whose keys are public."""

import sqlite3
from collections.abc import Mapping, Sequence

from msgspec import Struct

from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import Book, State
from kiosk.ledger import cash_box
from kiosk.ledger.cash_box import CashBox, Collection
from kiosk.ledger.dates import TO_THE_DAY, date_text
from kiosk.ledger.meter_reader import GAMES_PLAYED, REFILLED, Meters, Totals, read_meters
from kiosk.money import credits_json

COLLECTIONS = 10


class MeterReport(Struct, frozen=True):
    meters: Mapping[Book, Meters]
    box: CashBox
    collections: Sequence[Collection]


NO_LEDGER = MeterReport(dict.fromkeys(Book, Meters()), CashBox(), ())


def read(db: sqlite3.Connection, state: State) -> MeterReport:
    collections = cash_box.collections(db, COLLECTIONS)
    return MeterReport(read_meters(db, state), cash_box.contents(db), collections)


def as_json(report: MeterReport, cabinet: str, now: float) -> dict[str, object]:
    coin, free = report.meters[Book.COIN], report.meters[Book.FREE]
    scores = [{"initials": s.initials, "score": credits_json(s.peak)} for s in free.scores]
    return {
        "cabinet": cabinet or None,
        "date": date_text(now, TO_THE_DAY),
        **_book_json(coin),
        **_attendant_json(coin),
        **_cash_json(coin, report.box, report.collections),
        "free_play": _book_json(free) | {"high_scores": scores},
    }


def _totals_json(totals: Totals) -> dict[str, object]:
    games = {
        game: {
            Meter.WAGERED: credits_json(totals.values[game, Meter.WAGERED]),
            Meter.WON: credits_json(totals.values[game, Meter.WON]),
            GAMES_PLAYED: totals.values[game, GAMES_PLAYED],
        }
        for game in totals.games
    }
    return {
        **{str(meter): credits_json(totals.total(meter)) for meter in (*Meter, REFILLED)},
        GAMES_PLAYED: totals.total(GAMES_PLAYED),
        "games": games,
    }


def _book_json(meters: Meters) -> dict[str, object]:
    since = _totals_json(meters.since_collection)
    return _totals_json(meters) | {
        "credits": credits_json(meters.credits),
        "progressives": {game: credits_json(pool) for game, pool in meters.jackpots.items()},
        "since_collection": since,
    }


def _attendant_json(meters: Meters) -> dict[str, object]:
    return {
        "collected_at": meters.collected_at,
        "owed": credits_json(meters.owed_total),
        "held": [
            {"number": held.number, "amount": credits_json(held.amount), "reason": held.reason}
            for held in meters.held_payouts
        ],
    }


def _cash_json(
    meters: Meters, box: CashBox, collections: Sequence[Collection]
) -> dict[str, object]:
    return {
        "cash_box": credits_json(box.total),
        "cash_box_contents": _contents_json(box),
        "hopper_level": credits_json(meters.hopper_level),
        "collections": [
            {
                "at": each.at,
                "expected": credits_json(each.expected.total),
                "counted": each.counted and credits_json(each.counted),
                "difference": each.difference and credits_json(each.difference),
                "contents": _contents_json(each.expected),
            }
            for each in collections
        ],
    }


def _contents_json(box: CashBox) -> list[dict[str, object]]:
    return [
        {"kind": each.kind, "value": credits_json(each.value), "count": each.count}
        for each in box.denominations
    ]
