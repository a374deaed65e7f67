"""How hands of three cards rank. With so few cards, a straight is rarer than a flush."""

from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple

from kiosk.cards.card import ACE, QUEEN, Cards
from kiosk.cards.poker import Category, HandRank
from kiosk.text import tr

HAND_SIZE = 3
LOWEST_STRAIGHT = (ACE, 3, 2)


class HandClass(IntEnum):
    """Weakest first. Each has the name of its poker `Category`."""

    HIGH_CARD = auto()
    PAIR = auto()
    FLUSH = auto()
    STRAIGHT = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()

    @property
    def key(self) -> str:
        """Its name in cabinet.toml and in JSON."""
        return self.name.lower().replace("_", "-")

    @property
    def title(self) -> str:
        return _TITLES[self]


_TITLES = {
    HandClass.HIGH_CARD: tr("High card"),
    HandClass.PAIR: tr("Pair"),
    HandClass.FLUSH: tr("Flush"),
    HandClass.STRAIGHT: tr("Straight"),
    HandClass.THREE_OF_A_KIND: tr("Three of a kind"),
    HandClass.STRAIGHT_FLUSH: tr("Straight flush"),
}


class Strength(NamedTuple):
    """A hand's strength, which compares as hands do."""

    hand: HandClass
    ranks: tuple[int, ...]  # in the order that they settle a tie

    @property
    def caption(self) -> str:
        return HandRank(Category[self.hand.name], self.ranks).caption

    @property
    def qualifies(self) -> bool:
        """Whether it is enough for the dealer: queen high or better."""
        return self >= (HandClass.HIGH_CARD, (QUEEN,))


def strength_of(cards: Cards) -> Strength:
    first, second, third = sorted(cards)
    return _strength(third.rank, second.rank, first.rank, first.suit == second.suit == third.suit)


@cache
def _strength(high: int, middle: int, low: int, suited: bool) -> Strength:
    if high == low:
        return Strength(HandClass.THREE_OF_A_KIND, (high,))
    if middle in (high, low):
        return Strength(HandClass.PAIR, (middle, low if middle == high else high))
    ranks = high, middle, low
    if ranks == LOWEST_STRAIGHT or high - low == HAND_SIZE - 1:
        top = middle if ranks == LOWEST_STRAIGHT else high
        return Strength(HandClass.STRAIGHT_FLUSH if suited else HandClass.STRAIGHT, (top,))
    return Strength(HandClass.FLUSH if suited else HandClass.HIGH_CARD, ranks)
