"""The poker evaluator: every way that five cards can be read, and the best of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum, StrEnum, auto
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from kiosk.cards.card import ACE, DEUCE, JOKER, RANKS, STANDARD_DECK, Card, Cards

HAND_SIZE = 5
WHEEL = (ACE, 5, 4, 3, 2)


class Wild(StrEnum):
    NONE = "none"
    DEUCES = "deuces"
    JOKER = "joker"

    @property
    def rank(self) -> int | None:
        return _WILD_RANKS.get(self)

    @property
    def deck(self) -> Cards:
        return (*STANDARD_DECK, JOKER) if self is Wild.JOKER else STANDARD_DECK


_WILD_RANKS = {Wild.DEUCES: DEUCE, Wild.JOKER: JOKER.rank}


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

    @property
    def caption(self) -> str:
        return self.name.replace("_", " ").capitalize()


_BY_GROUP_SIZES = {
    (5,): Category.FIVE_OF_A_KIND,
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
}


class Reading(NamedTuple):
    """Compares as poker hands do. `ranks` run from the one that matters most to the last kicker."""

    category: Category
    ranks: tuple[int, ...]

    @property
    def caption(self) -> str:
        names = [_RANK_NAMES[rank - DEUCE] for rank in self.ranks]
        return _CAPTIONS[self.category].format(*names).replace("sixs", "sixes").capitalize()


_RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
_CAPTIONS = {
    Category.HIGH_CARD: "{} high",
    Category.PAIR: "pair of {}s",
    Category.TWO_PAIR: "{}s and {}s",
    Category.THREE_OF_A_KIND: "three {}s",
    Category.STRAIGHT: "straight, {} high",
    Category.FLUSH: "flush, {} high",
    Category.FULL_HOUSE: "full house, {}s over {}s",
    Category.FOUR_OF_A_KIND: "four {}s",
    Category.STRAIGHT_FLUSH: "straight flush, {} high",
    Category.FIVE_OF_A_KIND: "five {}s",
}


class Shape(NamedTuple):
    """All that matters about a hand: its natural cards' ranks, and whether they share a suit."""

    ranks: tuple[int, ...]
    suited: bool

    @property
    def wilds(self) -> int:
        return HAND_SIZE - len(self.ranks)


def shape_of(cards: Sequence[Card], wild: Wild = Wild.NONE) -> Shape:
    wild_rank = wild.rank
    natural = [card for card in cards if card.rank != wild_rank]
    ranks = sorted([card.rank for card in natural])
    return Shape(tuple(ranks), len({card.suit for card in natural}) == 1)


def readings(shape: Shape) -> Iterator[Reading]:
    """One reading for each choice of ranks for the wild cards."""
    for chosen in combinations_with_replacement(RANKS, shape.wilds):
        yield _read(tuple(sorted(shape.ranks + chosen)), shape.suited)


def rank_hand(cards: Sequence[Card], wild: Wild = Wild.NONE) -> Reading:
    return max(readings(shape_of(cards, wild)))


@lru_cache(maxsize=1024)
def _read(ranks: tuple[int, ...], suited: bool) -> Reading:
    groups = sorted(((size, rank) for rank, size in Counter(ranks).items()), reverse=True)
    sizes, order = zip(*groups, strict=True)
    if sizes in _BY_GROUP_SIZES:
        return Reading(_BY_GROUP_SIZES[sizes], order)
    if order == WHEEL or order[0] - order[-1] == HAND_SIZE - 1:
        top = WHEEL[1] if order == WHEEL else order[0]
        return Reading(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, (top,))
    return Reading(Category.FLUSH if suited else Category.HIGH_CARD, order)
