"""A shoe or a hand as ten counts, aces first, and the chance of drawing given cards."""

from collections.abc import Iterable

import numpy as np

from kiosk.cards.card import ACE, STANDARD_DECK, TEN, Card, Suit
from kiosk.games.blackjack.table_rules import MOST_DECKS, Rules
from kiosk.games.blackjack.totals import BEST, value
from kiosk.odds.arrays import Floats, Ints

KINDS = range(TEN)  # a card's value, less one
ACES, TENS = KINDS[0], KINDS[-1]
SPECIMENS = tuple(Card(rank, Suit.SPADES) for rank in (ACE, *range(2, TEN + 1)))
ONE: Ints = np.eye(len(KINDS), dtype=np.int64)  # a row is one card of that kind

# [n, k] is the number of orders in which k cards can come from n.
_ORDERS = np.ones((MOST_DECKS * len(STANDARD_DECK) + 1, 2 * BEST))
_ORDERS[:, 1:] = (np.arange(len(_ORDERS))[:, None] - np.arange(2.0 * BEST - 1)).clip(0).cumprod(1)


def kind_of(card: Card) -> int:
    return value(card) - 1


def counted(cards: Iterable[Card]) -> Ints:
    return np.bincount([kind_of(card) for card in cards], minlength=len(KINDS)).astype(np.int64)


def fresh_shoe(rules: Rules) -> Ints:
    return counted(STANDARD_DECK) * rules.decks


def chance_in_order(drawn: Ints, shoe: Ints) -> Floats:
    """For each row, the chance that its cards come off the top in one given order."""
    ways = _ORDERS[shoe, drawn].prod(axis=-1)
    chances: Floats = ways / _ORDERS[shoe.sum(), drawn.sum(axis=-1)].clip(1)
    return chances
