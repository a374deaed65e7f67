"""A hand that a pay table can name, as data, and whether five cards contain it.

Each hand comes down to some lists of ranks: two pair to 2 2 3 3, 2 2 4 4 and so on. Cards contain
the hand if they have a wild card for each rank that they lack from one of those lists.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from msgspec import Struct

from kiosk.cards.card import ACE, JOKER, RANKS, Card
from kiosk.cards.poker import HAND_SIZE, WHEEL, Wild

Ranks = tuple[int, ...]
Outline = tuple[int, bool, int]  # wild cards, whether suited, and cards that repeat a rank
ANY_RANK = frozenset(RANKS)
ANY_WILDS = range(HAND_SIZE + 1)
_COPY = ACE + 1  # in a mask, from the bit for one card of a rank to the bit for the next


class Form(StrEnum):
    """What a hand's cards have in common: the values of `hand`."""

    ANY = "any"
    PAIR = "pair"
    THREE = "three-of-a-kind"
    FOUR = "four-of-a-kind"
    FIVE = "five-of-a-kind"
    TWO_PAIR = "two-pair"
    FULL_HOUSE = "full-house"
    STRAIGHT = "straight"


OF_A_KIND = {Form.PAIR: 2, Form.THREE: 3, Form.FOUR: 4, Form.FIVE: 5}


class HandSummary(NamedTuple):
    """All that a pay table asks of some cards. Their ranks are given as masks."""

    printed: int  # a wild 2 is here as a 2
    not_wild: int
    wilds: int
    suited: bool  # those that are not wild share a suit

    @property
    def outline(self) -> Outline:
        return self.wilds, self.suited, (self.printed >> _COPY).bit_count()


class PayHand(Struct, frozen=True, dict=True):
    """A hand that can have a pay, whether it is built in or the owner's."""

    key: str  # its name under `pays`, in the `state` line and in JSON
    caption: str
    meaning: str
    form: Form
    ranks: frozenset[int] = ANY_RANK  # of the matching cards, or of a straight's top card
    kicker: frozenset[int] = frozenset()  # a card of some other rank must be one of these
    natural: bool = False  # its ranks and kicker count only as printed
    wilds: range = ANY_WILDS  # how many of the five cards may be wild
    suited: bool = False

    @cached_property
    def rank_lists(self) -> list[Ranks]:
        """Each list of ranks that makes it. They are all of one length."""
        ranks = sorted(self.ranks)
        match self.form:
            case Form.ANY:
                return [()]
            case Form.TWO_PAIR:
                return [(a, a, b, b) for a, b in combinations(ranks, 2)]
            case Form.FULL_HOUSE:
                return [(a, a, a, b, b) for a, b in permutations(ranks, 2)]
            case Form.STRAIGHT:
                runs = (WHEEL, *(tuple(range(top, top - HAND_SIZE, -1)) for top in RANKS[4:]))
                return [run for run, top in zip(runs, RANKS[3:], strict=True) if top in ranks]
        groups = [(rank,) * OF_A_KIND[self.form] for rank in ranks]
        kicked = [(*group, other) for group in groups for other in self.kicker - {group[0]}]
        return kicked if self.kicker else groups

    @cached_property
    def _masks(self) -> list[int]:
        return [_mask_of(ranks) for ranks in self.rank_lists]

    @cached_property
    def _repeats(self) -> int:
        """How many of its cards repeat a rank."""
        return (self._masks[0] >> _COPY).bit_count()

    def may_be_in(self, outline: Outline) -> bool:
        """False if no cards with this outline contain it."""
        wilds, suited, repeats = outline
        return wilds in self.wilds and suited >= self.suited and self._repeats <= repeats + wilds

    def is_in(self, cards: HandSummary) -> bool:
        """Whether the cards contain it: a full house is also two pair."""
        if cards.wilds not in self.wilds or (self.suited and not cards.suited):
            return False
        have, spare = (cards.printed, 0) if self.natural else (cards.not_wild, cards.wilds)
        if self._repeats > (have >> _COPY).bit_count() + spare:
            return False  # too few cards match, which spares trying each list
        lacking = ~have
        for needed in self._masks:  # noqa: SIM110  # any() takes twice as long
            if (needed & lacking).bit_count() <= spare:
                return True
        return False

    def places_in(self, cards: Sequence[Card], wild: Wild) -> frozenset[int]:
        """Which of five cards that contain it are needed, so not the fifth beside four aces."""
        places = range(len(cards))
        others = ([*cards[:place], *cards[place + 1 :]] for place in places)
        needed = [not self.is_in(summary_of(rest, wild)) for rest in others]
        return frozenset(p for p in places if needed[p] or self.suited or not any(needed))


def summary_of(cards: Sequence[Card], wild: Wild) -> HandSummary:
    suits = {card.suit for card in cards if card.suit and card.rank != wild.rank}
    return summary_of_ranks([card.rank for card in cards], wild, suited=len(suits) <= 1)


def summary_of_ranks(ranks: Sequence[int], wild: Wild, suited: bool) -> HandSummary:
    wild_ranks = wild.rank, JOKER.rank
    not_wild = [rank for rank in ranks if rank not in wild_ranks]
    printed, wilds = _mask_of(ranks), len(ranks) - len(not_wild)
    return HandSummary(printed, _mask_of(not_wild) if wilds else printed, wilds, suited)


def _mask_of(ranks: Iterable[int]) -> int:
    """A bit for each card, which stands for its rank and how many of that rank came before it."""
    mask = 0
    for rank in ranks:
        bit = 1 << rank
        while mask & bit:
            bit <<= _COPY
        mask |= bit
    return mask
