"""Held cards as a strategy card sees them: their ranks, and whether they share a suit.

Each such hold has a number. Of two holds that fit one line, the lower number is played: suited
cards come first, and then the lower top card.
"""

from collections.abc import Collection, Iterator

import numpy as np

from kiosk.cards.card import ACE, JOKER, Cards, Suit
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.odds.arrays import Flags, Ints, Narrow
from kiosk.odds.poker.deals import Deals
from kiosk.odds.poker.rank_sets import (
    HOLDS,
    MEMBERS,
    OF_SIZE,
    SETS,
    are_wild,
    ranks_by_symbol,
    subsets_of,
    symbol_of,
)

NUMBERS = 2 * SETS


def numbers_in_deals(deals: Deals) -> Narrow:
    """[hold, way, set]: the number of each hold of each deal."""
    numbers: Narrow = deals.subsets[:, None] + _offsets(deals.suits)[:, :, None]
    return numbers


def numbers_in_hand(cards: Cards, wild: Wild) -> list[int]:
    """The number of each hold, by the bit mask of its places."""
    suits = [
        sum(
            1 << place
            for place, card in enumerate(cards)
            if card.suit is suit or wild.matches(card)
        )
        for suit in Suit
    ]
    subsets = subsets_of(np.array([[symbol_of(card, wild) for card in cards]]))
    numbers: list[int] = (subsets + _offsets(np.array([suits])))[:, 0].tolist()
    return numbers


def _offsets(suits: Ints) -> Narrow:
    """[hold, way]: what a hold's number gains by being of mixed suits."""
    mixed = (HOLDS[:, None, None] & ~suits).all(axis=2)
    offsets: Narrow = mixed * np.int16(SETS)
    return offsets


class Family:
    """The holds of one size with one number of wild cards. Each array has a row for each hold."""

    def __init__(self, numbers: Ints, ranks: Ints, wilds: int) -> None:
        self.numbers, self.wilds = numbers, wilds
        self.size: int = ranks.shape[1]
        self.naturals = self.size - wilds
        self.ranks = ranks[:, wilds:]  # of the natural cards, rising
        self.suited: Flags = numbers < SETS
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
    sets = numbers % SETS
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
