"""The value of split hands against a dealer who chases the best of them.

The hands' fates are tied, so each is played knowing how the earlier ones ended. To keep that in
reach, the player's cards are drawn at the odds of the shoe as it is now: close, but not exact.
"""

import numpy as np

from kiosk.engine.table import Result
from kiosk.games.blackjack.analysis import dealer
from kiosk.games.blackjack.analysis.hands import EMPTY, NO_HAND, hands_for
from kiosk.games.blackjack.analysis.shoe import ACES
from kiosk.games.blackjack.position import DOUBLE, HIT, SPLIT, STAY
from kiosk.games.blackjack.table_rules import MOST_HANDS, Rules
from kiosk.games.blackjack.totals import BEST
from kiosk.odds.arrays import Floats, Ints

MOST_STAKES = 2 * MOST_HANDS
# Every value is an array over what has stayed so far: the best total, all stakes, and those on it.
_BEST_TOTAL, _STAKES, _ON_BEST = np.ogrid[: BEST + 1, : MOST_STAKES + 1, : MOST_STAKES + 1]
NONE_STAYED = (0, 0, 0)


def after_staying(stayed: list[tuple[int, int]]) -> tuple[int, int, int]:
    """The place in a value's array for hands with these points and stakes."""
    best = max((points for points, _ in stayed), default=0)
    on_best = sum(stake for points, stake in stayed if points == best)
    return best, sum(stake for _, stake in stayed), on_best


class ChasedSplit:
    """A split against a dealer who chases. Values are for the whole round, after the peek."""

    def __init__(self, rules: Rules, up: int | None, pair: int, shoe: Ints) -> None:
        self._rules, self._pair, self._hands = rules, pair, hands_for(rules.aces)
        self._next_card = shoe / shoe.sum()
        self._known: dict[tuple[object, ...], Floats] = {}
        busts, pushes = dealer.wins_and_pushes(rules, up, shoe)
        self._settled: Floats = 2 * busts[_BEST_TOTAL] * _STAKES + pushes[_BEST_TOTAL] * _ON_BEST

    def to_come(self, waiting: int, spare: int) -> Floats:
        """The value of `waiting` hands of one card, with room at the table for `spare` more."""
        if not waiting:
            return self._settled
        if (key := ("to come", waiting, spare)) not in self._known:
            seconds = self._hands.after[self._hands.after[EMPTY, self._pair]]
            self._known[key] = self._on_average(
                [self._best(h, waiting - 1, spare) for h in seconds]
            )
        return self._known[key]

    def plays(self, hand: int, waiting: int, spare: int) -> dict[str, Floats]:
        rules, hands = self._rules, self._hands
        plays = {STAY: self._stay(hand, 1, waiting, spare)}
        points, two, aces = hands.points[hand], hands.sizes[hand] == 2, self._pair == ACES
        if points < BEST and (rules.hit_split_aces or not aces):
            more = hands.after[hand]
            plays[HIT] = self._on_average([self._best(h, waiting, spare) for h in more])
        if two and points in rules.double_totals and rules.double_after_split and not aces:
            doubled = [self._stay(h, 2, waiting, spare) for h in hands.after[hand]]
            plays[DOUBLE] = self._on_average(doubled) - 1
        if (
            two
            and hands.counts[hand, self._pair] == 2
            and spare
            and (rules.resplit_aces or not aces)
        ):
            plays[SPLIT] = self.to_come(waiting + 2, spare - 1) - 1
        return plays

    def _best(self, hand: int, waiting: int, spare: int) -> Floats:
        if hand == NO_HAND:
            return self.to_come(waiting, spare)
        size, total = self._hands.sizes[hand], self._hands.total_of[hand]
        if self._rules.is_charlie(size):
            return self.to_come(waiting, spare) + Result.WIN.at_evens(1)
        alike = hand if size == 2 else (total, size if self._rules.charlie else None)
        if (key := ("best", alike, waiting, spare)) not in self._known:
            self._known[key] = np.max(list(self.plays(hand, waiting, spare).values()), axis=0)
        return self._known[key]

    def _stay(self, hand: int, stake: int, waiting: int, spare: int) -> Floats:
        if hand == NO_HAND:
            return self.to_come(waiting, spare)
        points = self._hands.points[hand]
        if (key := ("stay", points, stake, waiting, spare)) not in self._known:
            on_best = _ON_BEST * (points <= _BEST_TOTAL) + stake * (points >= _BEST_TOTAL)
            self._known[key] = self.to_come(waiting, spare)[
                np.maximum(_BEST_TOTAL, points),
                np.minimum(_STAKES + stake, MOST_STAKES),
                np.minimum(on_best, MOST_STAKES),
            ]
        return self._known[key]

    def _on_average(self, by_next_card: list[Floats]) -> Floats:
        average: Floats = np.moveaxis(np.array(by_next_card), 0, -1) @ self._next_card
        return average
