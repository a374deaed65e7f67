"""Shows the lifetime meters, in credits. It works while the cabinet runs."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace

from kiosk.cabinet.messages import Meter
from kiosk.cabinet.state import Book
from kiosk.cli.columns import aligned
from kiosk.cli.locations import data_folder
from kiosk.errors import printable
from kiosk.ledger import database
from kiosk.ledger.books import GAMES_PLAYED, MOCK_IN, Meters, meters_in
from kiosk.money import credits_json, credits_phrase, credits_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    folder = data_folder(options)
    if database.exists(folder):
        meters = meters_in(folder)
    else:
        print(f"kiosk: there is no ledger in {folder} yet", file=sys.stderr)
        meters = dict.fromkeys(Book, Meters())
    coin, free = meters[Book.COIN], meters[Book.FREE]
    if options.json:
        scores = [{"initials": s.initials, "score": credits_json(s.peak)} for s in free.scores]
        print(json.dumps(_as_json(coin) | {"free_play": _as_json(free) | {"high_scores": scores}}))
    else:
        print(_as_text(coin))
        if free.values:
            print(f"\nFree play, which is not money\n\n{_as_text(free)}")
    return 0


def _as_json(meters: Meters) -> dict[str, object]:
    games = {
        game: {
            Meter.WAGERED: credits_json(meters.values[game, Meter.WAGERED]),
            Meter.WON: credits_json(meters.values[game, Meter.WON]),
            GAMES_PLAYED: meters.values[game, GAMES_PLAYED],
        }
        for game in meters.games
    }
    return {
        **{meter.value: credits_json(meters.total(meter)) for meter in Meter},
        "credits": credits_json(meters.credits),
        GAMES_PLAYED: meters.total(GAMES_PLAYED),
        "games": games,
    }


def _as_text(meters: Meters) -> str:
    totals = [[m.replace("_", " ").capitalize(), credits_text(meters.total(m))] for m in Meter]
    if mock := meters.total(MOCK_IN):
        totals.insert(1, ["  of which mock", credits_text(mock)])
    totals.append(["Credits", credits_text(meters.credits)])
    totals.append(["Games played", str(meters.total(GAMES_PLAYED))])
    tables = [totals]
    if meters.games:
        tables.append([["Game", "Played", "Wagered", "Won"]])
        for game in meters.games:
            money = [credits_text(meters.values[game, m]) for m in (Meter.WAGERED, Meter.WON)]
            tables[-1].append([printable(game), str(meters.values[game, GAMES_PLAYED]), *money])
    if meters.recent_pays:
        tables.append([["Latest attendant pays", "Credits", "Booked"]])
        for pay in meters.recent_pays:
            tables[-1].append([f"No. {pay.number}", credits_text(pay.amount), _date(pay.at)])
    if meters.scores:
        scores = ([score.initials, credits_text(score.peak)] for score in meters.scores)
        tables.append([["High scores", "Peak"], *scores])
    parts = list(map(aligned, tables))
    if meters.held:
        held = (f"No. {h.number}, {credits_phrase(h.amount)}: {h.reason}" for h in meters.held)
        parts.append("\n".join(["Hopper payouts held, and counted as pending", *held]))
    if meters.recent_losses:
        losses = (f"{_date(at)}  {text}" for at, text in meters.recent_losses)
        parts.append(
            "\n".join(["Latest reports of money that may not have been credited", *losses])
        )
    return "\n\n".join(parts)


def _date(at: int) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(at))
    except (OverflowError, OSError, ValueError):
        return "unknown"
