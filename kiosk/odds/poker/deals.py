"""The deals that differ by more than the names of their suits: 134,459 of a plain deck."""

from collections import Counter
from itertools import combinations, groupby
from math import ceil, comb, prod
from typing import NamedTuple

import numpy as np

from kiosk.cards.card import Suit
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.odds.arrays import Ints, Narrow
from kiosk.odds.large_tables import large_table
from kiosk.odds.poker.rank_sets import HOLDS, MEMBERS, WILD, are_wild, stocks_for, subsets_of

_SETS_AT_ONCE = 220  # stays in the processor's cache, and keeps each call short
_SUITS = range(len(Suit))


class Deals(NamedTuple):
    """Each of some sets of ranks, dealt in each of some ways. Wild cards lie first, aces last."""

    wilds: int
    symbols: Ints  # [set, place]
    subsets: Narrow  # [hold, set]
    suits: Ints  # [way, suit]: the places with that suit or a wild card, as a bit mask
    suits_open: Ints  # [hold]: the most suits in which it could become a flush
    copies: Ints  # [way]: how many real deals it stands for


@large_table("video-poker")
def all_deals(wild: Wild) -> list[Deals]:
    stock = stocks_for(wild)[0].copies
    sets = MEMBERS[HAND_SIZE]
    sets = sets[((sets[:, :, None] == sets[:, None, :]).sum(axis=2) <= stock[sets]).all(axis=1)]
    # Sets with their wild cards and pairs in the same places can be suited in the same ways.
    patterns = (np.diff(sets, prepend=WILD) > 0) @ (1 << np.arange(HAND_SIZE))
    patterns += are_wild(sets, wild).sum(axis=1) << HAND_SIZE
    deals = []
    for pattern in np.flatnonzero(np.bincount(patterns)):
        alike = sets[patterns == pattern]
        wilds = int(are_wild(alike[0], wild).sum())
        runs = [len(list(run)) for _, run in groupby(alike[0, wilds:])]
        ways = _ways_to_suit(runs)
        suits = _as_places(np.array(list(ways)), wilds, runs)
        suits_open = (HOLDS[:, None, None] & ~suits == 0).sum(axis=2).max(axis=1)
        choices_of_wilds = prod(map(comb, stock, np.bincount(alike[0, :wilds])))
        copies = np.array(list(ways.values())) * choices_of_wilds
        for some in np.array_split(alike, ceil(len(alike) / _SETS_AT_ONCE)):
            subsets = subsets_of(some).astype(np.int16)
            deals.append(Deals(wilds, some, subsets, suits, suits_open, copies))
    return deals


def _ways_to_suit(runs: list[int]) -> Counter[tuple[int, ...]]:
    """Which ranks each suit has, as bit masks. `runs` counts the cards of each rank."""
    ways = Counter({(0,) * len(_SUITS): 1})
    for rank, run in enumerate(runs):
        longer: Counter[tuple[int, ...]] = Counter()
        for suits, copies in ways.items():
            for chosen in combinations(_SUITS, run):
                dealt = (suits[suit] | (suit in chosen) << rank for suit in _SUITS)
                longer[tuple(sorted(dealt))] += copies
        ways = longer
    return ways


def _as_places(suits: Ints, wilds: int, runs: list[int]) -> Ints:
    """Cards of one rank take their places in the order of their suits."""
    places, first = np.full_like(suits, 2**wilds - 1), wilds
    for rank, run in enumerate(runs):
        has = suits >> rank & 1
        places |= has << (first + has.cumsum(axis=1) - has)
        first += run
    return places
