"""Every hand that is not bust, whatever the order of its cards, and how one leads to another."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from kiosk.cards.card import Cards
from kiosk.games.blackjack.analysis.shoe import KINDS, SPECIMENS, counted
from kiosk.games.blackjack.totals import BEST, Aces, total
from kiosk.odds.arrays import Flags, Floats, Ints
from kiosk.odds.large_tables import large_table

EMPTY = 0
NO_HAND = -1  # such as a bust one; an array of values ends in a spare zero for it
_DIGITS = (BEST + 2) ** np.arange(len(KINDS), dtype=np.int64)


class Hands:
    """The table of hands. A hand is a row number, and they run from the fewest cards up."""

    def __init__(self, aces: Aces) -> None:
        found = sorted(_extensions((), 0, aces), key=len)
        totals = [total(cards, aces) for cards in found]
        self.totals = list(dict.fromkeys(totals))
        self.total_of: Ints = np.array([self.totals.index(each) for each in totals])
        self.points: Ints = np.array([each.points for each in totals])
        self.counts: Ints = np.array([counted(cards) for cards in found])
        self.sizes: Ints = self.counts.sum(axis=1)
        starts = np.searchsorted(self.sizes, np.arange(self.sizes[-1] + 2))
        self.of_size = [slice(*ends) for ends in pairwise(starts.tolist())]
        keys = self.counts @ _DIGITS
        self._by_key = np.argsort(keys)
        self._keys = keys[self._by_key]
        self.after = self._numbered(keys[:, None] + _DIGITS)  # [hand, kind of card added]
        self.before = np.where(self.counts > 0, self._numbered(keys[:, None] - _DIGITS), NO_HAND)

    def __len__(self) -> int:
        return len(self.counts)

    def holding(self, counts: Ints) -> int:
        return int(self._numbered(counts @ _DIGITS))

    def orders(self, start: int, draws: Flags) -> Floats:
        """In how many orders each hand is reached from `start`, if just these hands draw."""
        reached, going_on = np.zeros(len(self)), np.zeros(len(self) + 1)
        reached[start], going_on[start] = 1, draws[start]
        for rows in self.of_size[self.sizes[start] + 1 :]:
            reached[rows] = going_on[self.before[rows]].sum(axis=1)
            going_on[rows] = reached[rows] * draws[rows]
            if not going_on[rows].any():
                break
        return reached

    def _numbered(self, keys: Ints) -> Ints:
        places = np.searchsorted(self._keys, keys).clip(max=len(self._keys) - 1)
        return np.where(self._keys[places] == keys, self._by_key[places], NO_HAND)


@large_table("blackjack")
def hands_for(aces: Aces) -> Hands:
    return Hands(aces)


def _extensions(cards: Cards, lowest: int, aces: Aces) -> Iterator[Cards]:
    yield cards
    for kind in KINDS[lowest:]:
        more = (*cards, SPECIMENS[kind])
        if not total(more, aces).bust:
            yield from _extensions(more, kind, aces)
        elif kind:  # an ace may outweigh the cards after it, but no other card does
            break
