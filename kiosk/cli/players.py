"""Lists the named players of free play. It works while the cabinet runs."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec import Struct

from kiosk.cabinet.coaching import share_text
from kiosk.cabinet.player import Player, in_order
from kiosk.cabinet.records import PlayerTotals, RareHand
from kiosk.cabinet.state import Book
from kiosk.cli.columns import aligned
from kiosk.cli.path_flags import data_folder
from kiosk.errors import inert
from kiosk.ledger import database, state_reader
from kiosk.ledger.record_reader import RecordReader
from kiosk.money import credits_json, credits_text

HEADINGS = ["Name", "Credits", "Top-ups", "Rounds", "Accuracy", "Best hand"]


class PlayerSummary(Struct, frozen=True):
    player: Player
    credits: int
    totals: PlayerTotals
    best: RareHand | None


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON list")


def run(options: Namespace) -> int:
    folder = data_folder(options)
    players = _summaries(folder) if database.exists(folder) else []
    if not players:
        print(f"kiosk: nobody has signed in to free play in {folder} yet", file=sys.stderr)
    if options.json:
        print(json.dumps(list(map(_as_json, players))))
    elif players:
        print(aligned([HEADINGS, *map(_row, players)]))
    return 0


def _summaries(folder: Path) -> list[PlayerSummary]:
    with database.reading(folder) as db:
        state, records = state_reader.read_state(db).of(Book.FREE), RecordReader(db)
        totals = records.totals(None)
        return [
            PlayerSummary(
                player,
                state.bankroll_of(player),
                totals.get(player.id, PlayerTotals()),
                next(iter(records.rare_hands(player.id, 1)), None),
            )
            for player in in_order(state.players)
        ]


def _as_json(each: PlayerSummary) -> dict[str, object]:
    return {
        "name": each.player.name,
        "credits": credits_json(each.credits),
        "games_played": each.totals.rounds,
        "accuracy": each.totals.accuracy,
        "best_hand": each.best and each.best.hand,
        "top_ups": each.player.top_ups,
    }


def _row(each: PlayerSummary) -> list[str]:
    accuracy = each.totals.accuracy
    return [
        inert(each.player.name),
        credits_text(each.credits),
        str(each.player.top_ups),
        str(each.totals.rounds),
        "" if accuracy is None else share_text(accuracy),
        inert(f"{each.best.caption} {each.best.date}".strip()) if each.best else "",
    ]
