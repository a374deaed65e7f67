"""Staying, hitting and doubling on every hand, against one up card and one shoe."""

import numpy as np

from kiosk.engine.table import Result
from kiosk.games.blackjack.analysis import dealer
from kiosk.games.blackjack.analysis.hands import hands_for
from kiosk.games.blackjack.table_rules import Rules
from kiosk.games.blackjack.totals import BEST
from kiosk.odds.arrays import Flags, Floats, Ints


class Strategy:
    """Each hand's values, over the rounds that outlive the peek, whose chance is `goes_on`.

    `shoe` still holds the hand's own cards. `hit` assumes hits and stays from then on.
    """

    def __init__(self, rules: Rules, up: int | None, shoe: Ints) -> None:
        self.rules, self.up, self.shoe = rules, up, shoe
        self.hands = hands = hands_for(rules.aces)
        left = (shoe - hands.counts).clip(0)
        possible = (hands.counts <= shoe).all(axis=1) & (hands.sizes > 0)
        next_card = left / left.sum(axis=1, keepdims=True).clip(1)
        self.charlies: Flags = hands.sizes >= (rules.charlie or len(hands.of_size))
        self.live: Flags = (hands.points < BEST) & ~self.charlies

        self.no_natural = dealer.no_natural(rules, up, left)
        self.goes_on = dealer.goes_on(rules, up, left)
        self.stay: Floats = np.zeros(len(hands) + 1)
        self.stay[:-1][possible] = self.staying(np.flatnonzero(possible), left[possible])
        self.hit: Floats = np.zeros(len(hands))
        best = self.stay.copy()
        for rows in reversed(hands.of_size):
            self.hit[rows] = (next_card[rows] * best[hands.after[rows]]).sum(axis=1)
            best[rows] = np.maximum(best[rows], self.hit[rows] * self.live[rows])
        one_more = (next_card * self.stay[hands.after]).sum(axis=1)
        self.double: Floats = 2 * one_more - self.goes_on

        self.may_double: Flags = (hands.sizes == 2) & np.isin(hands.points, rules.double_totals)
        gains_by_it = self.may_double & (self.double > best[:-1])
        self.doubles_after_split: Flags = gains_by_it & rules.double_after_split
        self.hits: Flags = self.live & (self.hit > self.stay[:-1])

    def staying(self, hands: Ints, shoes: Ints) -> Floats:
        """What a stake of 1 returns on each of these hands, with each of these shoes left."""
        rules, up, contested = self.rules, self.up, ~self.charlies[hands]
        returned = Result.WIN.at_evens(1) * dealer.goes_on(rules, up, shoes)
        points = self.hands.points[hands[contested]]
        returned[contested] = dealer.staying(rules, up, shoes[contested], points)
        return returned
