"""Every play for a hand that somebody has typed in, once it is known to be a possible one."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from kiosk.cards.blackjack import total
from kiosk.cards.card import JOKER, STANDARD_DECK, Card, Cards, cards_text
from kiosk.cards.poker import HAND_SIZE
from kiosk.errors import InputError
from kiosk.games.blackjack import Blackjack
from kiosk.games.higher_or_lower import HigherOrLower
from kiosk.games.interface import Game
from kiosk.games.video_poker import VideoPoker
from kiosk.odds.coach import holds_of, levelled
from kiosk.odds.higher_or_lower import win_chances


class Hold(NamedTuple):
    cards: Cards
    pay: float  # expected, for each credit bet


class Action(NamedTuple):
    name: str
    gain: float  # expected, for each credit of the first bet
    win_chance: float | None = None


def holds(game: Game, bet: int, cards: Cards) -> list[Hold]:
    _check_supply(game, cards, game.deck if isinstance(game, VideoPoker) else STANDARD_DECK)
    if len(cards) != HAND_SIZE:
        raise InputError(f"a hand of {game.name} has {HAND_SIZE} cards, not {len(cards)}")
    values = holds_of(game, bet, cards)
    if values is None:
        raise InputError(f"there are no hints for {game.name}")
    found = (
        Hold(tuple(card for n, card in enumerate(cards) if held >> n & 1), value / game.cost(bet))
        for held, value in enumerate(values)
    )
    return sorted(found, key=lambda hold: -hold.pay)


def blackjack_actions(game: Blackjack, cards: Cards, up: Card | None) -> list[Action]:
    """Once any peek has found no natural."""
    rules = game.rules
    _check_supply(game, (*cards, up) if up else cards, game.supply)
    if len(cards) < rules.first_cards:
        fewest = f"{rules.first_cards} card{'s' * (rules.first_cards > 1)}"
        raise InputError(f"a hand of {game.name} has at least {fewest}, not {len(cards)}")
    if (count := total(cards, rules.aces)).bust:
        raise InputError(f"{cards_text(cards)} is bust, at {count}, so there is nothing to play")
    if up and rules.first_cards == 1:
        raise InputError(f"the dealer shows no card in {game.name}; leave out --dealer")
    if not up and rules.first_cards == 2:
        raise InputError("name the dealer's up card with --dealer, such as --dealer Th")
    from kiosk.odds.blackjack.plays import values_of_plays

    values = levelled(values_of_plays(rules, cards, up))
    return _best_first([Action(move, value - 1) for move, value in values.items()])


def calls(game: HigherOrLower, row: Cards) -> list[Action]:
    _check_supply(game, row, game.deck * len(row) if game.repeats else game.deck)
    if not 1 <= len(row) <= game.calls:
        most = f"1 to {game.calls} cards" if game.calls > 1 else "1 card"
        raise InputError(f"{game.name} shows {most} before a call, not {len(row)}")
    for first, second in pairwise(row):
        if first.rank == second.rank:
            raise InputError(f"{second} is level with {first} before it, so that round is lost")
    chances = win_chances(game, row).items()
    return _best_first([Action(call, float(p * game.prize - 1), float(p)) for call, p in chances])


def _best_first(actions: list[Action]) -> list[Action]:
    return sorted(actions, key=lambda action: -action.gain)


def _check_supply(game: Game, cards: Cards, supply: Cards) -> None:
    for card, times in Counter(cards).items():
        if card not in supply:
            lacks = f"joker ({card})" if card == JOKER else f"card {card}"
            span = f"its cards run from {supply[0]} to {supply[-1]}"
            raise InputError(f"{game.name} has no {lacks}; {span}")
        if times > (held := supply.count(card)):
            raise InputError(
                f"{card} is repeated: it is given {times} times, but {game.name} has {held}"
            )
