"""Every choice of up to five ranks, repeats allowed, each with a number.

Suits matter to a hand only if they all match. So a sum over hands is one sum as though none did,
plus what flushes add, and each of those needs nothing but ranks.
"""

from functools import cache
from math import comb, factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kiosk.cards.card import JOKER, RANKS, Card, Suit
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.odds.arrays import Flags, Ints, Narrow, Sums
from kiosk.odds.large_tables import large_table

WILD = 0  # the joker's symbol. With no wild rank, each rank's is the rank less one
SYMBOLS = np.arange(len(RANKS) + 1)
HOLDS = np.arange(2**HAND_SIZE)  # bit masks of places
HELD: Ints = HOLDS[:, None] >> np.arange(HAND_SIZE) & 1  # [hold, place]
DRAWN: Ints = HAND_SIZE - HELD.sum(axis=1)

_COUNTS = [comb(len(SYMBOLS) + size - 1, size) for size in range(HAND_SIZE + 1)]
OF_SIZE = [slice(sum(_COUNTS[:size]), sum(_COUNTS[: size + 1])) for size in range(HAND_SIZE + 1)]
FULL = OF_SIZE[HAND_SIZE]
SETS = FULL.stop
# The combinatorial number system: [n, symbol] is what that symbol adds as a set's n-th lowest.
_WORTH = np.array([[comb(symbol + n, n + 1) for symbol in SYMBOLS] for n in range(HAND_SIZE)])


def _sets_by_size() -> list[NDArray[Any]]:
    sets = [np.zeros((1, 0), dtype=np.int64)]
    for size in range(HAND_SIZE):
        below = [comb(symbol + size, size) for symbol in SYMBOLS]
        lower = np.concatenate([sets[-1][:count] for count in below])
        sets.append(np.column_stack([lower, np.repeat(SYMBOLS, below)]))
    return [each.astype(np.int8) for each in sets]


def number_of(symbols: Ints) -> Ints:
    """The number of each set, whose symbols rise along the last axis."""
    size = symbols.shape[-1]
    numbers: Ints = _WORTH[np.arange(size), symbols].sum(axis=-1) + OF_SIZE[size].start
    return numbers


def _grown(sets: Ints) -> Ints:
    lower, added = sets.repeat(len(SYMBOLS), axis=0), np.tile(SYMBOLS, len(sets))
    return number_of(np.sort(np.column_stack([lower, added]))).reshape(len(sets), -1)


MEMBERS = _sets_by_size()  # [size][set, place]
# [set, symbol added]
GROWN: Narrow = np.concatenate([_grown(sets) for sets in MEMBERS[:-1]], dtype=np.int16)
_TALLIES = np.concatenate(
    [(sets[..., None] == SYMBOLS).sum(axis=1, dtype=np.int8) for sets in MEMBERS[:-1]]
)


@cache
def ranks_by_symbol(wild: Wild) -> list[int]:
    """The joker, any wild rank, then the others rising. A pay can tell a joker from a wild 2."""
    return [JOKER.rank, *sorted(RANKS, key=lambda rank: rank != wild.rank)]


def symbol_of(card: Card, wild: Wild) -> int:
    return ranks_by_symbol(wild).index(card.rank)


def are_wild(symbols: Ints, wild: Wild) -> Flags:
    return symbols <= (WILD + 1 if wild.rank else WILD)


def subsets_of(symbols: Ints) -> Ints:
    """[hold, hand]: the set that is held, from hands given as [hand, place] in any order."""
    subsets = np.zeros((1, len(symbols)), dtype=np.int64)
    for added in symbols.T:
        subsets = np.concatenate([subsets, GROWN[subsets, added]])
    return subsets


class Stock:
    """The cards that a hand may be filled from: `copies` of each symbol."""

    def __init__(self, copies: Ints) -> None:
        self.copies = copies
        self._left = (copies.astype(np.int8) - _TALLIES).clip(0)

    def summed(self, pays: Sums) -> Sums:
        """For each set, the pays of all the hands that contain it, from the pay of each hand."""
        sums = np.zeros(SETS, dtype=pays.dtype)
        sums[FULL] = pays
        for size in reversed(range(HAND_SIZE)):
            rows = OF_SIZE[size]
            sums[rows] = (sums[GROWN[rows]] * self._left[rows]).sum(axis=1) // (HAND_SIZE - size)
        return sums

    def filled(self, weights: Ints) -> Ints:
        """The reverse of `summed`: passes each set's weight to every hand that contains it."""
        orders = factorial(HAND_SIZE)
        passed = np.zeros(SETS, dtype=np.int64)
        for size, rows in enumerate(OF_SIZE):
            passed[rows] += weights[rows] * (orders // factorial(HAND_SIZE - size))
            if size < HAND_SIZE:
                onward = passed[rows, None] * self._left[rows]
                np.add.at(passed, GROWN[rows].ravel(), onward.ravel())
        return passed[FULL] // orders


@large_table("video-poker")
def stocks_for(wild: Wild) -> tuple[Stock, Stock]:
    """The whole deck, and one suit of it together with the wild cards."""
    deck = wild.deck
    suit = [card for card in deck if card.suit is Suit.SPADES or wild.matches(card)]
    whole, suited = ([symbol_of(card, wild) for card in cards] for cards in (deck, suit))
    return Stock(np.bincount(whole)), Stock(np.bincount(suited))
