"""Held cards as a strategy card sees them. Each such hold has a number.

Cards of one suit have twice the number of their set of ranks, plus one if a card of that suit is
discarded. Cards of mixed suits come after those, with the plain number of their set.
"""

from collections.abc import Collection, Iterator

import numpy as np

from kiosk.cards.card import ACE, JOKER, Cards, Suit
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.odds.arrays import Flags, Ints, Narrow
from kiosk.odds.poker.deals import Deals
from kiosk.odds.poker.rank_sets import (
    DRAWN,
    HOLDS,
    MEMBERS,
    OF_SIZE,
    SETS,
    are_wild,
    ranks_by_symbol,
    subsets_of,
    symbol_of,
)

_MIXED = 2 * SETS
NUMBERS = _MIXED + SETS


def numbers_in_deals(deals: Deals) -> Ints:
    """[hold, deal], with the deals by way and then by set."""
    return _numbers(deals.subsets, deals.suits, 2**deals.wilds - 1).reshape(len(HOLDS), -1)


def numbers_in_hand(cards: Cards, wild: Wild) -> Ints:
    """The number of each hold of one hand."""
    wilds = sum(wild.matches(card) << place for place, card in enumerate(cards))
    suits = [sum((card.suit is suit) << n for n, card in enumerate(cards)) for suit in Suit]
    subsets = subsets_of(np.array([[symbol_of(card, wild) for card in cards]]))
    return _numbers(subsets, np.array([suits]) | wilds, wilds).ravel()


def preference(numbers: Ints) -> Ints:
    """Of holds that fit one line, the least is played: suited cards, then the lower top card."""
    return np.where(numbers < _MIXED, numbers // 2, numbers)


def _numbers(subsets: Ints | Narrow, suits: Ints, wilds: int) -> Ints:
    """[hold, way, set], from [hold, set] and the places of each [way, suit] and of the wilds."""
    held, suits = HOLDS[:, None, None] & ~wilds, suits & ~wilds
    suited = (held & ~suits == 0).any(axis=2, keepdims=True)
    discards = ((held & suits > 0) & (held != suits)).any(axis=2, keepdims=True)
    discards &= DRAWN[:, None, None] > 1  # else the deal is a flush, which has its own line
    numbers: Ints = subsets[:, None] * (1 + suited) + np.where(suited, discards, _MIXED)
    return numbers


class Family:
    """The holds of one size with one number of wild cards. Each array has a row for each hold."""

    def __init__(self, numbers: Ints, ranks: Ints, wilds: int) -> None:
        self.numbers, self.wilds = numbers, wilds
        self.size: int = ranks.shape[1]
        self.naturals = self.size - wilds
        self.ranks = ranks[:, wilds:]  # of the natural cards, rising
        self.suited: Flags = numbers < _MIXED
        self.discards_suit: Flags = self.suited & (numbers % 2 == 1)
        self.has_joker: Flags = (ranks == JOKER.rank).sum(axis=1) > 0
        # How many of the natural cards share each one's rank.
        self.copies: Ints = (self.ranks[:, :, None] == self.ranks[:, None]).sum(axis=2)
        self.different: Ints = (np.diff(self.ranks, prepend=0) > 0).sum(axis=1)
        self.unpaired: Flags = self.different == self.naturals

    def among(self, ranks: Collection[int]) -> Flags:
        """[hold, natural card]: whether it has one of these ranks."""
        wanted = np.zeros(ACE + 1, dtype=bool)
        wanted[list(ranks)] = True
        return wanted[self.ranks]

    def count(self, ranks: Collection[int]) -> Ints:
        counts: Ints = self.among(ranks).sum(axis=1)
        return counts

    def span(self) -> Ints:
        """The ranks from the lowest natural card to the highest, with the ace at its better end."""
        ace_low = np.where(self.ranks == ACE, 1, self.ranks)
        spans: Ints = np.minimum(np.ptp(self.ranks, axis=1), np.ptp(ace_low, axis=1)) + 1
        return spans


def families(possible: Flags, wild: Wild, dealt: int) -> Iterator[Family]:
    """The possible holds of deals with `dealt` wild cards, split into families."""
    numbers = np.flatnonzero(possible)
    sets = np.where(numbers < _MIXED, numbers // 2, numbers - _MIXED)
    for size in range(HAND_SIZE + 1):
        rows = OF_SIZE[size]
        of_size = (rows.start <= sets) & (sets < rows.stop)
        symbols = MEMBERS[size][sets[of_size] - rows.start]
        ranks = np.array(ranks_by_symbol(wild))[symbols]
        for wilds in range(min(size, dealt) + 1):
            chosen = are_wild(symbols, wild).sum(axis=1) == wilds
            if wild.rank and wilds < dealt:  # a wild rank does all that a joker can, and more
                chosen &= (ranks != JOKER.rank).all(axis=1)
            if chosen.any():
                yield Family(numbers[of_size][chosen], ranks[chosen], wilds)
