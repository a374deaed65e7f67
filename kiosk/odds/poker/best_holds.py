"""The best hold of every deal.

A flush can add to a hold only in the suit that the hold lies in. So each set of ranks has 243
cases to value, however it is suited: each place is outside that suit, discarded from it, or held.
"""

import numpy as np

from kiosk.cards.poker import HAND_SIZE
from kiosk.odds.arrays import Floats, Ints, Sums
from kiosk.odds.poker.deals import Deals
from kiosk.odds.poker.pay_sums import PaySums, without_discards
from kiosk.odds.poker.rank_sets import HELD, HOLDS

OUTSIDE, DISCARDED, KEPT = STATES = range(3)
CASES = len(STATES) ** HAND_SIZE
_AS_DIGITS = HELD @ len(STATES) ** np.arange(HAND_SIZE)
# [places in the suit, hold]; CASES itself where the hold strays from the suit.
CASE: Ints = np.where(HOLDS & ~HOLDS[:, None], CASES, _AS_DIGITS[:, None] + _AS_DIGITS)
_HOLD_IN = np.zeros(CASES + 1, dtype=np.int64)
_HOLD_IN[CASE] = HOLDS
_HOLD_IN = _HOLD_IN[:CASES]


def best_holds(sums: PaySums, deals: Deals) -> tuple[Ints, Sums]:
    """The best holds and their values, each [way, set]. Of equals, the one with higher cards.

    No hand may pay less for being suited.
    """
    # A score is a value with the hold in its low bits, so one maximum finds both.
    scales = sums.scales[:, None] * len(HOLDS)
    subsets = deals.subsets.astype(np.intp)
    unsuited = without_discards(sums.unsuited[subsets]) * scales + HOLDS[:, None]
    plain = unsuited.max(axis=0)  # flushes only add, so no score here is too high
    best = np.tile(plain, (len(deals.suits), 1))
    # In many sets no flush could change the hold, even with nothing of its suit discarded.
    adds, suits_open = sums.flush_adds[subsets], deals.suits_open[:, None]
    sets = np.flatnonzero((unsuited + adds * (scales * suits_open)).max(axis=0) > plain)
    if len(sets):
        flushes = _by_case(adds.take(sets, axis=1))
        flushes *= scales[_HOLD_IN]
        best[:, sets] = _with_flushes(unsuited.take(sets, axis=1), flushes, deals)
    return (best & (len(HOLDS) - 1)).astype(np.int64), best >> HAND_SIZE


def all_holds(sums: PaySums, deals: Deals) -> Floats:
    """Each hold's expected pay, by [hold, way, set]. A hand may pay less for being suited."""
    subsets = deals.subsets.astype(np.intp)
    adds = np.pad(_by_case(sums.flush_adds[subsets]), ((0, 1), (0, 0)))  # nothing for a stray
    cases = CASE.T[:, deals.suits]  # [hold, way, suit]
    totals = adds[cases.min(axis=2)]
    no_natural_card = slice(2**deals.wilds)
    totals[no_natural_card] = adds[cases[no_natural_card]].sum(axis=2)
    totals += without_discards(sums.unsuited[subsets])[:, None]
    pays: Floats = totals.astype(np.float64) / (sums.scale // sums.scales)[:, None, None]
    return pays


def _with_flushes(unsuited: Sums, adds: Sums, deals: Deals) -> Sums:
    """The best scores, from those of each hold and what flushes add in each case."""
    best: Sums = unsuited.max(axis=0)
    for hold in range(2**deals.wilds):  # with no natural card held, any suit can make a flush
        best = np.maximum(best, unsuited[hold] + adds[CASE[deals.suits.T, hold]].sum(axis=0))
    adds += unsuited[_HOLD_IN]
    in_one_suit: Sums = _best_in_each_suit(adds)[deals.suits.T].max(axis=0)
    return np.maximum(best, in_one_suit)


def _by_case(sums: Sums) -> Sums:
    """From [hold, set] to [case, set]. Only a discard of the suit spoils any of its flushes."""
    for place in reversed(range(HAND_SIZE)):
        halves = sums.reshape(2**place, 2, -1)
        sums = np.empty((2**place, len(STATES), halves.shape[-1]), dtype=sums.dtype)
        sums[:, OUTSIDE::KEPT] = halves
        np.subtract(halves[:, 0], halves[:, 1], out=sums[:, DISCARDED])
    return sums.reshape(CASES, -1)


def _best_in_each_suit(scores: Sums) -> Sums:
    """From [case, set] to [places in the suit, set]."""
    for place in range(HAND_SIZE):
        thirds = scores.reshape(2**place, len(STATES), -1)
        np.maximum(thirds[:, DISCARDED], thirds[:, KEPT], out=thirds[:, DISCARDED])
        scores = thirds[:, :KEPT]
    return scores.reshape(len(HOLDS), -1)
