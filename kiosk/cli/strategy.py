"""Writes a strategy card for a video poker game: play the first line that fits the deal.

kiosk strategy jacks-or-better
kiosk strategy deuces-wild --short --svg card.svg
"""

import json
import textwrap
from argparse import ArgumentParser, Namespace
from itertools import groupby

from kiosk.cards.misspellings import pick_game
from kiosk.cli.bet_flag import add_bet, chosen_bet
from kiosk.cli.path_flags import config_path
from kiosk.cli.strategy_sheet import StrategySheet, strategy_sheet
from kiosk.cli.strategy_svg import sheet_svg
from kiosk.cli.svg_flag import svg_path, write_svg
from kiosk.engine.game import Game
from kiosk.errors import InputError, inert
from kiosk.money import credits_json
from kiosk.odds.game_odds import odds_of, reporting_odds_failure
from kiosk.odds.strategy_card import StrategyCard
from kiosk.settings.load import load

_WIDTH = 80


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a game's name, such as jacks-or-better")
    parser.add_argument(
        "--short", action="store_true", help="fewer lines, for a little less return"
    )
    parser.add_argument("--svg", metavar="FILE", help="also draw it in this file, to print on A4")
    add_bet(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    settings = load(config_path(options))
    game = settings.games[pick_game(options.game, settings.games)]
    bet = chosen_bet(game, options.bet)
    svg = None if options.svg is None else svg_path(options.svg)  # refused before the long wait
    card = _card(game, bet, options.short)
    sheet = strategy_sheet(game, bet, card, options.short)
    if svg:
        write_svg(svg, sheet_svg(sheet))
    if options.json:
        figures = {"game": game.name, "bet": credits_json(bet), "short": options.short}
        figures |= {"return": card.value, "perfect": card.perfect}
        print(json.dumps(figures | {"lines": _json_lines(sheet), "notes": card.notes}))
    else:
        print(_as_text(sheet))
    return 0


def _card(game: Game, bet: int, short: bool) -> StrategyCard:
    odds = odds_of(game)
    with reporting_odds_failure(game):
        if odds and (card := odds.strategy_card(bet, short)):
            return card
        has_chart = odds and odds.chart()
    fix = f"kiosk par {game.name} --chart" if has_chart else "kiosk strategy jacks-or-better"
    raise InputError(f"{game.name} has no strategy card; those are for video poker. Try {fix}")


def _json_lines(sheet: StrategySheet) -> list[dict[str, object]]:
    return [
        {
            "text": f"{line.section}: {line.text}" if line.section else line.text,
            "section": line.section,
            "example": list(map(str, line.example)),
            "hold": [str(line.example[place]) for place in sorted(line.held)],
        }
        for line in sheet.lines
    ]


def _as_text(sheet: StrategySheet) -> str:
    width = max(len(line.text) for line in sheet.lines)
    parts = [f"{inert(sheet.title)}\n{sheet.subtitle}"]
    for section, lines in groupby(sheet.lines, key=lambda line: line.section):
        rows = [section] if section else []
        for line in lines:
            cards = (f"[{c}]" if n in line.held else f" {c} " for n, c in enumerate(line.example))
            rows.append(f"{line.number:3}  {line.text:{width}}  {''.join(cards)}".rstrip())
        parts.append("\n".join(rows))
    parts += ["\n".join(textwrap.fill(note, _WIDTH) for note in sheet.notes), sheet.result]
    return "\n\n".join(parts)
