"""Works out what a game returns with best play, or with no game named, each in the lobby."""

import atexit
import gc
import json
import sys
from argparse import ArgumentParser, Namespace

from kiosk.cabinet.state import Book
from kiosk.cards.misspellings import pick_game
from kiosk.cli import par_text
from kiosk.cli.bet_flag import add_bet, chosen_bet, offered_bet
from kiosk.cli.path_flags import config_path
from kiosk.cli.standing_pool import standing_pool
from kiosk.engine.game import Game
from kiosk.errors import InputError
from kiosk.money import CREDIT, credits_json
from kiosk.odds.game_odds import odds_of
from kiosk.odds.par_sheet import ParSheet, par_sheet
from kiosk.settings.load import load


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?", help="such as jacks-or-better")
    add_bet(parser)
    parser.add_argument("--chart", action="store_true", help="add a blackjack strategy chart")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(options: Namespace) -> int:
    atexit.register(gc.freeze)  # a last sweep for garbage would be a tenth of the whole run
    settings = load(config_path(options))
    book = settings.setup.book
    if options.game is not None:
        _show_one(settings.games[pick_game(options.game, settings.games)], book, options)
    elif options.chart:
        raise InputError("--chart needs a blackjack game: kiosk par blackjack --chart")
    else:
        _show_all([settings.games[name] for name in settings.lobby], book, options)
    return 0


def _show_one(game: Game, book: Book, options: Namespace) -> None:
    chart = odds.chart() if options.chart and (odds := odds_of(game)) else None
    if options.chart and not chart:
        raise InputError(f"--chart is for blackjack; for {game.name}, ask kiosk hint about a hand")
    sheet = par_sheet(game, chosen_bet(game, options.bet), standing_pool(game, book, options))
    if options.json:
        print(json.dumps(_as_json(sheet) | ({"chart": chart.plays} if chart else {})))
    else:
        print(par_text.in_full(sheet, chart))


def _show_all(games: list[Game], book: Book, options: Namespace) -> None:
    if unknown := [game.name for game in games if not game.odds_class]:
        problem = f"the odds of {', '.join(unknown)} cannot be worked out without an odds_class"
        print(f"kiosk: {problem}", file=sys.stderr)
    bets = [(game, offered_bet(game, options.bet)) for game in games]
    if not any(bet for _, bet in bets):
        raise InputError(f"a bet of {options.bet} is out of range for every game in the lobby")
    if without := [game.name for game, bet in bets if not bet]:
        print(f"kiosk: no bet of {options.bet} in {', '.join(without)}", file=sys.stderr)
    sheets = [
        par_sheet(game, bet, standing_pool(game, book, options))
        for game, bet in bets
        if bet and game.odds_class
    ]
    print(json.dumps(list(map(_as_json, sheets))) if options.json else par_text.summary(sheets))


def _as_json(sheet: ParSheet) -> dict[str, object]:
    figures: dict[str, object] = {
        "game": sheet.game.name,
        "bet": credits_json(sheet.bet),
        "return": sheet.par.value,
        "simulated": sheet.par.simulated,
    }
    if sheet.par.simulated:
        figures |= {"error": sheet.par.error}
    if sheet.side_bets:
        figures["side_bets"] = {name: odds.value for name, odds in sheet.side_bets.items()}
    if sheet.game.pool_rate():
        figures["progressive"] = credits_json(sheet.pool)
        figures["long_run_return"] = sheet.long_run
        figures["break_even"] = sheet.break_even and sheet.break_even / CREDIT
    figures |= sheet.details.json
    returns = [
        {"bet": credits_json(bet), "return": par.value}
        for bets, par in sheet.by_bet
        for bet in bets
    ]
    return figures | {"returns": returns, "notes": sheet.notes, "warnings": sheet.cautions}
