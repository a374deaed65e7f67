"""Values every play for a hand, best first.

kiosk hint jacks-or-better Js Jd 2c 7h 9s
kiosk hint blackjack Tc 6d --dealer Th
kiosk hint higher-or-lower 4 17 9          (the whole row, oldest first)
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from typing import NamedTuple

from kiosk.cards.card import Card, Cards, cards_text, parse_cards
from kiosk.cards.misspellings import pick_game
from kiosk.cli.bet_flag import add_bet, chosen_bet
from kiosk.cli.columns import aligned
from kiosk.cli.path_flags import config_path
from kiosk.cli.standing_pool import standing_pool
from kiosk.errors import InputError
from kiosk.money import credits_phrase
from kiosk.odds.figures import HoldValue, MoveValue
from kiosk.odds.game_odds import odds_of, reporting_odds_failure
from kiosk.odds.strategy_card import StrategyCard
from kiosk.settings.load import load


class CardAdvice(NamedTuple):
    """What the game's strategy card says of a hand."""

    line: int  # from 1
    text: str
    hold: Cards


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a game's name, such as jacks-or-better")
    parser.add_argument("cards", metavar="CARD", nargs="*", default=[], help="such as Js or 10h")
    parser.add_argument("--dealer", metavar="CARD", help="the dealer's up card, in blackjack")
    add_bet(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    settings = load(config_path(options))
    game = settings.games[pick_game(options.game, settings.games)]
    if not (odds := odds_of(game)):
        raise InputError(f"there are no hints for {game.name}")
    bet, cards = chosen_bet(game, options.bet), parse_cards(" ".join(options.cards))
    if options.dealer is not None and not odds.hint_takes_dealer:
        raise InputError(f"--dealer is for blackjack; leave it out for {game.name}")
    pool = standing_pool(game, settings.setup.book, options)
    with reporting_odds_failure(game):
        odds = odds.with_pool(pool, game.hand_counts()[0])
        plays = odds.hint(bet, cards, _up_card(options.dealer))
        card = odds.strategy_card(bet)
        advice = _advice(card, cards) if card else None
    if game.pool_rate():
        print(f"kiosk: the jackpot stands at {credits_phrase(pool)}", file=sys.stderr)
    if holds := [play for play in plays if isinstance(play, HoldValue)]:
        holds.sort(key=lambda hold: -hold.pay)
        _show_holds(holds, advice, options.json, approximate=bool(odds.margin_of_error))
    else:
        moves = (play for play in plays if isinstance(play, MoveValue))
        _show_actions(sorted(moves, key=lambda move: -move.gain), options.json)
    return 0


def _up_card(written: str | None) -> Card | None:
    if written is None:
        return None
    cards = parse_cards(written)
    if len(cards) != 1:
        raise InputError(f"--dealer takes the one card that is face up, not {len(cards)}")
    return cards[0]


def _advice(card: StrategyCard, cards: Cards) -> CardAdvice:
    line, held = card.follow(cards)
    return CardAdvice(line + 1, card.lines[line].text, tuple(cards[n] for n in sorted(held)))


def _show_holds(
    holds: list[HoldValue], advice: CardAdvice | None, as_json: bool, approximate: bool
) -> None:
    if as_json:
        plays = [{"hold": list(map(str, hold.cards)), "ev": hold.pay} for hold in holds]
        shown: dict[str, object] = {"plays": plays}
        if approximate:
            shown["approximate"] = True
        if advice:
            shown["by_card"] = {"line": advice.line, "hold": list(map(str, advice.hold))}
        print(json.dumps(shown))
        return
    rows = [[cards_text(hold.cards) or "nothing", f"{hold.pay:,.6f}"] for hold in holds]
    print(aligned([["Hold", "Pay for each credit bet"], *rows]))
    if approximate:
        print("\nThese are approximate: they overlook that the computer cannot have your cards.")
    if advice:
        held = cards_text(advice.hold) or "nothing"
        print(f"\nBy the strategy card, hold {held}: line {advice.line}, {advice.text}")


def _show_actions(actions: list[MoveValue], as_json: bool) -> None:
    if as_json:
        plays = [
            {"action": name, "ev": gain} | ({} if chance is None else {"win_chance": chance})
            for name, gain, chance in actions
        ]
        print(json.dumps({"plays": plays}))
        return
    rows = [[action.name, f"{action.gain:+,.6f}"] for action in actions]
    print(aligned([["Play", "Gain for each credit bet"], *rows]))
