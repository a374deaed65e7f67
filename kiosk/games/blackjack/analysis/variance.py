"""The variance of a round, in first bets squared. Close, but not exact.

Plays are the best ones, but every card is drawn at the odds of the shoe less the up card. Split
hands rise and fall together, so each gain is an array over the dealer's luck, worst first.
"""

from functools import lru_cache

import numpy as np

from kiosk.games.blackjack.analysis import dealer
from kiosk.games.blackjack.analysis.hands import EMPTY, NO_HAND
from kiosk.games.blackjack.analysis.plays import (
    SURRENDER_RETURNS,
    Plays,
    plays_against,
    table_return,
)
from kiosk.games.blackjack.analysis.shoe import ACES, KINDS, fresh_shoe
from kiosk.games.blackjack.position import DOUBLE, HIT, SPLIT, SURRENDER
from kiosk.games.blackjack.table_rules import Rules
from kiosk.games.blackjack.totals import BEST
from kiosk.odds.arrays import Floats

_POWERS = np.array([[1], [2]])  # moments are [power, luck]: the mean gain, and its mean square


@lru_cache(maxsize=64)
def table_variance(rules: Rules) -> float:
    ups = KINDS if rules.first_cards == 2 else [None] * len(KINDS)
    squares = [_Moments(plays_against(rules, up)).mean_square(EMPTY) for up in ups]
    return float(np.average(squares, weights=fresh_shoe(rules))) - (table_return(rules) - 1) ** 2


class _Moments:
    def __init__(self, plays: Plays) -> None:
        rules, hands, strategy = plays.rules, plays.hands, plays.strategy
        self._plays, self._next_card = plays, strategy.shoe / strategy.shoe.sum()
        self._goes_on = float(dealer.goes_on(rules, strategy.up, strategy.shoe))
        self._no_natural = float(dealer.no_natural(rules, strategy.up, strategy.shoe))
        wins, pushes = dealer.wins_and_pushes(rules, strategy.up, strategy.shoe)
        edges = np.unique([0, 1, *wins, *(wins + pushes)])
        self._chances, luck = np.diff(edges), edges[:-1]
        gains = (luck < wins[:, None]) * 1.0 - (luck >= (wins + pushes)[:, None])
        bust = -np.ones_like(luck)
        by_hand = np.where(strategy.charlies[:, None], 1, gains[hands.points])
        self._stay: Floats = np.vstack([by_hand, bust])[:, None] ** _POWERS
        self._best = self._stay.copy()
        for rows in reversed(hands.of_size):
            hits = rows.start + np.flatnonzero(strategy.hits[rows])
            self._best[hits] = self._on_average(self._best[hands.after[hits]])

    def mean_square(self, hand: int) -> float:
        plays, rules, hands = self._plays, self._plays.rules, self._plays.hands
        if hand == NO_HAND:
            return 1
        values = plays.before_the_peek(hand) if hands.sizes[hand] >= rules.first_cards else {HIT: 0}
        move = max(values, key=lambda move: values[move])
        if move == HIT and hands.sizes[hand] < 2:
            return float(self._next_card @ [self.mean_square(more) for more in hands.after[hand]])
        peeked, natural = 1 - self._goes_on, 1 - self._no_natural
        if plays.is_natural(hand):
            lost = natural * (not rules.tie_pushes(BEST))
            return self._no_natural * float(rules.natural_pays or 0) ** 2 + lost
        if move == SURRENDER:
            return self._no_natural * (1 - SURRENDER_RETURNS) ** 2 + natural
        moments = self._doubled(hand) if move == DOUBLE else self._best[hand]
        if move == SPLIT:
            moments = self._split(int(hands.counts[hand].argmax()))
        return self._goes_on * float(moments[1] @ self._chances) + peeked

    def _doubled(self, hand: int) -> Floats:
        doubled: Floats = 2**_POWERS * self._on_average(self._stay[self._plays.hands.after[hand]])
        return doubled

    def _split(self, pair: int) -> Floats:
        rules, hands = self._plays.rules, self._plays.hands
        doubles = self._plays.strategy.doubles_after_split & (pair != ACES)
        seconds = hands.after[hands.after[EMPTY, pair]]
        played = [
            self._doubled(h) if h != NO_HAND and doubles[h] else self._best[h] for h in seconds
        ]
        each = np.array(played) if pair != ACES or rules.hit_split_aces else self._stay[seconds]

        def to_come(waiting: int, spare: int) -> Floats:
            if not waiting:
                return np.zeros(each.shape[1:])
            rest = to_come(waiting - 1, spare)
            together: Floats = each + rest
            together[:, 1] += 2 * each[:, 0] * rest[0]
            if spare and (pair != ACES or rules.resplit_aces):
                together[pair] = to_come(waiting + 1, spare - 1)
            return self._on_average(together)

        return to_come(2, rules.split_to - 2)

    def _on_average(self, by_next_card: Floats) -> Floats:
        average: Floats = np.moveaxis(by_next_card, -3, -1) @ self._next_card
        return average
