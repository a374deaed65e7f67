"""A pay table summed over every set of ranks, from which any hold's value follows."""

from functools import cache
from math import comb, lcm

import numpy as np

from kiosk.cards.card import Cards, Suit
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.odds.arrays import Ints, Sums
from kiosk.odds.poker.rank_sets import DRAWN, HOLDS, are_wild, stocks_for, subsets_of, symbol_of

SUIT_NUMBERS = {suit: number for number, suit in enumerate(Suit)}


class PaySums:
    """The summed pays behind every hold, as whole numbers, so that equal holds are equal.

    `pays` is [suited, set of five].
    """

    def __init__(self, wild: Wild, pays: Ints) -> None:
        deck, suit = stocks_for(wild)
        self.wild = wild
        self.scales = hold_scales(wild)
        self.scale = int(self.scales[-1])  # a hold's value is its expected pay times this
        fits = int(pays.max()) * self.scale * len(HOLDS) < np.iinfo(np.int64).max // 2
        exact = pays if fits else pays.astype(object)
        self.unsuited = deck.summed(exact[0])
        self.flush_adds = suit.summed(exact[1] - exact[0])  # in one given suit

    def values(self, symbols: Ints, suits: Ints) -> Sums:
        """Values by [hold, hand], for hands by [hand, place]. A wild card's suit is ignored."""
        subsets = subsets_of(symbols)
        open_suits = np.full((1, len(symbols)), 2 ** len(Suit) - 1)
        for allows in np.where(are_wild(symbols, self.wild), open_suits[0, 0], 1 << suits).T:
            open_suits = np.concatenate([open_suits, open_suits & allows])
        flushes = (HAND_SIZE - DRAWN)[open_suits]
        sums = self.unsuited[subsets] + flushes * self.flush_adds[subsets]
        values: Sums = without_discards(sums) * self.scales[:, None]
        return values

    def expected_pays(self, cards: Cards) -> list[float]:
        """What each hold of one hand is expected to pay."""
        symbols = [symbol_of(card, self.wild) for card in cards]
        suits = [SUIT_NUMBERS[card.suit] if card.suit else 0 for card in cards]
        values = self.values(np.array([symbols]), np.array([suits]))
        return [value / self.scale for value in values[:, 0].tolist()]


@cache
def hold_scales(wild: Wild) -> Ints:
    """What brings each hold's number of draws up to one common number."""
    undealt = int(stocks_for(wild)[0].copies.sum()) - HAND_SIZE
    draws = [comb(undealt, drawn) for drawn in DRAWN]
    return lcm(*draws) // np.array(draws, dtype=np.int64)


def without_discards(sums: Sums) -> Sums:
    """From sums over the hands that contain each hold, to those that also lack its discards."""
    for place in range(HAND_SIZE):
        halves = sums.reshape(2**place, 2, -1)
        halves[:, 0] -= halves[:, 1]
    return sums
