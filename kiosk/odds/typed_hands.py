"""Checks the cards that somebody has given to `kiosk hint`, and values a draw poker hand."""

from collections import Counter
from typing import Any

from kiosk.cards.card import JOKER, Cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine.game import Game
from kiosk.errors import InputError
from kiosk.odds.figures import HoldValue
from kiosk.odds.game_odds import Odds


def check_supply(game: Game, cards: Cards, supply: Cards) -> None:
    for card, times in Counter(cards).items():
        if card not in supply:
            lacks = f"joker ({card})" if card == JOKER else f"card {card}"
            span = f"its cards run from {supply[0]} to {supply[-1]}"
            raise InputError(f"{game.name} has no {lacks}; {span}")
        if times > (held := supply.count(card)):
            raise InputError(
                f"{card} is repeated: it is given {times} times, but {game.name} has {held}"
            )


def every_hold(odds: Odds[Any], bet: int, cards: Cards, deck: Cards) -> list[HoldValue]:
    check_supply(odds.game, cards, deck)
    if len(cards) != HAND_SIZE:
        raise InputError(f"a hand of {odds.game.name} has {HAND_SIZE} cards, not {len(cards)}")
    return [
        HoldValue(tuple(card for n, card in enumerate(cards) if held >> n & 1), value / bet)
        for held, value in enumerate(odds.values_of_holds(bet, cards))
    ]
