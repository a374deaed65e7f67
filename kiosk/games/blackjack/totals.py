"""Blackjack totals."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from kiosk.cards.card import ACE, TEN, Card
from kiosk.text import tr

BEST = 21
ACE_BONUS = 10


class Aces(StrEnum):
    EITHER = "1-or-11"
    LOW = "always-1"
    HIGH = "always-11"


class Total(NamedTuple):
    points: int
    soft: bool = False  # an ace counts 11, and could count 1

    @property
    def bust(self) -> bool:
        return self.points > BEST

    @property
    def caption(self) -> str:
        soft = self.soft and self.points < BEST
        return tr("Soft {total}", total=self.points) if soft else str(self.points)


def value(card: Card) -> int:
    """An ace's is 1."""
    return 1 if card.rank == ACE else min(card.rank, TEN)


def total(cards: Iterable[Card], aces: Aces = Aces.EITHER) -> Total:
    values = [value(card) for card in cards]
    hard = sum(values)
    if aces is Aces.HIGH:
        return Total(hard + ACE_BONUS * values.count(1))
    if aces is Aces.EITHER and 1 in values and hard + ACE_BONUS <= BEST:
        return Total(hard + ACE_BONUS, soft=True)
    return Total(hard)
