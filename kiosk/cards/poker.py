"""The poker evaluator: every way that five cards can be read, and the best of them."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum, auto
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import ClassVar, NamedTuple

from msgspec import Struct

from kiosk.cards.card import ACE, DEUCE, JOKER, RANKS, STANDARD_DECK, Card, Cards
from kiosk.text import pgettext, sentence, tr

HAND_SIZE = 5
WHEEL = (ACE, 5, 4, 3, 2)


class Wild(Struct, frozen=True):
    """A game's wild cards: all four of one rank, and any jokers that are added to the deck."""

    rank: int | None = None
    jokers: int = 0

    NONE: ClassVar["Wild"]
    DEUCES: ClassVar["Wild"]
    JOKER: ClassVar["Wild"]

    def matches(self, card: Card) -> bool:
        return card.rank == self.rank or (card == JOKER and self.jokers > 0)

    @property
    def deck(self) -> Cards:
        return STANDARD_DECK + (JOKER,) * self.jokers


Wild.NONE, Wild.DEUCES, Wild.JOKER = Wild(), Wild(DEUCE), Wild(jokers=1)


class Category(IntEnum):
    HIGH_CARD = auto()
    PAIR = auto()
    TWO_PAIR = auto()
    THREE_OF_A_KIND = auto()
    STRAIGHT = auto()
    FLUSH = auto()
    FULL_HOUSE = auto()
    FOUR_OF_A_KIND = auto()
    STRAIGHT_FLUSH = auto()
    FIVE_OF_A_KIND = auto()


_BY_GROUP_SIZES = {
    (5,): Category.FIVE_OF_A_KIND,
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
}


class HandRank(NamedTuple):
    """A hand's strength, which compares as hands do. `ranks` end with the last kicker."""

    category: Category
    ranks: tuple[int, ...]

    @property
    def caption(self) -> str:
        high, group = RANK_NAMES[self.ranks[0] - DEUCE]
        second = RANK_NAMES[self.ranks[:2][-1] - DEUCE][1]
        return sentence(_CAPTIONS[self.category](high, group, second))


RANK_NAMES = (  # one card of each rank, and several
    (pgettext("rank", "two"), pgettext("rank", "twos")),
    (pgettext("rank", "three"), pgettext("rank", "threes")),
    (pgettext("rank", "four"), pgettext("rank", "fours")),
    (pgettext("rank", "five"), pgettext("rank", "fives")),
    (pgettext("rank", "six"), pgettext("rank", "sixes")),
    (pgettext("rank", "seven"), pgettext("rank", "sevens")),
    (pgettext("rank", "eight"), pgettext("rank", "eights")),
    (pgettext("rank", "nine"), pgettext("rank", "nines")),
    (pgettext("rank", "ten"), pgettext("rank", "tens")),
    (pgettext("rank", "jack"), pgettext("rank", "jacks")),
    (pgettext("rank", "queen"), pgettext("rank", "queens")),
    (pgettext("rank", "king"), pgettext("rank", "kings")),
    (pgettext("rank", "ace"), pgettext("rank", "aces")),
)
_CAPTIONS: dict[Category, Callable[[str, str, str], str]] = {
    Category.HIGH_CARD: lambda rank, *_: tr("{rank} high", rank=rank),
    Category.PAIR: lambda _, ranks, __: tr("pair of {ranks}", ranks=ranks),
    Category.TWO_PAIR: lambda _, high, low: tr("{high} and {low}", high=high, low=low),
    Category.THREE_OF_A_KIND: lambda _, ranks, __: tr("three {ranks}", ranks=ranks),
    Category.STRAIGHT: lambda rank, *_: tr("straight, {rank} high", rank=rank),
    Category.FLUSH: lambda rank, *_: tr("flush, {rank} high", rank=rank),
    Category.FULL_HOUSE: lambda _, a, b: tr("full house, {three} over {two}", three=a, two=b),
    Category.FOUR_OF_A_KIND: lambda _, ranks, __: tr("four {ranks}", ranks=ranks),
    Category.STRAIGHT_FLUSH: lambda rank, *_: tr("straight flush, {rank} high", rank=rank),
    Category.FIVE_OF_A_KIND: lambda _, ranks, __: tr("five {ranks}", ranks=ranks),
}


class Shape(NamedTuple):
    """All that matters about a hand: its natural cards' ranks, and whether they share a suit."""

    ranks: tuple[int, ...]
    suited: bool

    @property
    def wilds(self) -> int:
        return HAND_SIZE - len(self.ranks)


def shape_of(cards: Sequence[Card], wild: Wild = Wild.NONE) -> Shape:
    wild_ranks = wild.rank, JOKER.rank
    natural = [card for card in cards if card.rank not in wild_ranks]
    ranks = sorted([card.rank for card in natural])
    return Shape(tuple(ranks), len({card.suit for card in natural}) <= 1)


def readings(shape: Shape) -> Iterator[HandRank]:
    """One reading for each choice of ranks for the wild cards."""
    for chosen in combinations_with_replacement(RANKS, shape.wilds):
        yield _read(tuple(sorted(shape.ranks + chosen)), shape.suited)


def rank_hand(cards: Sequence[Card], wild: Wild = Wild.NONE) -> HandRank:
    return max(readings(shape_of(cards, wild)))


@lru_cache(maxsize=1024)
def _read(ranks: tuple[int, ...], suited: bool) -> HandRank:
    groups = sorted(((size, rank) for rank, size in Counter(ranks).items()), reverse=True)
    sizes, order = zip(*groups, strict=True)
    if sizes in _BY_GROUP_SIZES:
        return HandRank(_BY_GROUP_SIZES[sizes], order)
    if order == WHEEL or order[0] - order[-1] == HAND_SIZE - 1:
        top = WHEEL[1] if order == WHEEL else order[0]
        return HandRank(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, (top,))
    return HandRank(Category.FLUSH if suited else Category.HIGH_CARD, order)
