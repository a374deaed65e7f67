"""How often each hand is drawn, given the hold of every deal: `best_holds` run backwards."""

from collections.abc import Iterable

import numpy as np

from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.odds.arrays import Ints
from kiosk.odds.poker.best_holds import CASE, CASES, DISCARDED, KEPT, OUTSIDE, STATES
from kiosk.odds.poker.deals import Deals, all_deals
from kiosk.odds.poker.pay_sums import hold_scales
from kiosk.odds.poker.rank_sets import HOLDS, SETS, stocks_for


def final_hands(wild: Wild, holds: Iterable[Ints]) -> Ints:
    """How often each [suited, set of five] is drawn. `holds` has [way, set] for each deal."""
    scales = hold_scales(wild)
    any_suits, one_suit = np.zeros((2, SETS), dtype=np.int64)
    for deals, held in zip(all_deals(wild), holds, strict=True):
        weights = deals.copies[:, None] * scales[held]
        subsets = deals.subsets.ravel().astype(np.intp)
        np.add.at(any_suits, subsets, _from_holds(_tally([held], weights, len(HOLDS))).ravel())
        np.add.at(one_suit, subsets, _from_cases(_in_their_suits(deals, held, weights)).ravel())
    deck, suit = stocks_for(wild)
    suited = suit.filled(one_suit)
    return np.array([deck.filled(any_suits) - suited, suited])


def _in_their_suits(deals: Deals, held: Ints, weights: Ints) -> Ints:
    cases = [CASE.ravel()[len(HOLDS) * suit[:, None] + held] for suit in deals.suits.T]
    return _tally(cases, weights, CASES + 1)[:CASES]


def _tally(rows: list[Ints], weights: Ints, height: int) -> Ints:
    """[row, set]: the weights added up over the ways."""
    width = weights.shape[1]
    tally = np.zeros(height * width, dtype=np.int64)
    for each in rows:
        np.add.at(tally, (each * width + np.arange(width)).ravel(), weights.ravel())
    return tally.reshape(height, width)


def _from_holds(weights: Ints) -> Ints:
    for place in range(HAND_SIZE):
        halves = weights.reshape(2**place, 2, -1)
        halves[:, 1] -= halves[:, 0]
    return weights


def _from_cases(weights: Ints) -> Ints:
    for place in range(HAND_SIZE):
        thirds = weights.reshape(2**place, len(STATES), -1)
        thirds[:, OUTSIDE] += thirds[:, DISCARDED]
        thirds[:, KEPT] -= thirds[:, DISCARDED]
        weights = thirds[:, OUTSIDE::KEPT]
    return weights
