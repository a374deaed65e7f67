"""The value of split hands against a dealer who chases the best of them.

The hands' fates are tied, so each is played knowing how the earlier ones ended. To keep that in
reach, the player's cards are drawn at the odds of the shoe as it is now: close, but not exact.
"""

from functools import cache
from math import comb

import numpy as np

from kiosk.engine.table import Result
from kiosk.games.blackjack.analysis import dealer
from kiosk.games.blackjack.analysis.hands import EMPTY, NO_HAND, hands_for
from kiosk.games.blackjack.analysis.shoe import ACES
from kiosk.games.blackjack.position import DOUBLE, HIT, SPLIT, STAY
from kiosk.games.blackjack.table_rules import MOST_HANDS, Rules
from kiosk.games.blackjack.totals import BEST
from kiosk.odds.arrays import Floats, Ints

# Every value is an array over what has stayed so far: all stakes, those on the best total, and
# that total. The fewest stakes come first, so an early hand's array is short.
_STAKES, _ON_BEST, _BEST_TOTAL = np.nonzero(
    np.tri(2 * MOST_HANDS + 1)[:, :, None] * np.ones(BEST + 1)
)
NONE_STAYED = 0


def after_staying(stayed: list[tuple[int, int]]) -> int:
    """The place in a value's array for hands with these points and stakes."""
    place = NONE_STAYED
    for points, stake in stayed:
        place = int(_places_after(stake)[points, place])
    return place


@cache
def _places_after(stake: int) -> Ints:
    """[points, place]: the place once one more hand has stayed."""
    points, stakes = np.arange(BEST + 1)[:, None], _STAKES + stake
    on_best = _ON_BEST * (points <= _BEST_TOTAL) + stake * (points >= _BEST_TOTAL)
    places: Ints = (stakes * (stakes + 1) // 2 + on_best) * (BEST + 1)
    return places + np.maximum(_BEST_TOTAL, points)


class ChasedSplit:
    """A split against a dealer who chases. Values are for the whole round, after the peek.

    `waiting` hands of one card are still to be played, and the table has room for `spare` more.
    """

    def __init__(self, rules: Rules, up: int | None, pair: int, shoe: Ints) -> None:
        self._rules, self._pair = rules, pair
        self._hands = hands = hands_for(rules.aces)
        self._next_card = shoe / shoe.sum()
        self._known: dict[tuple[object, ...], Floats] = {}
        busts, pushes = dealer.wins_and_pushes(rules, up, shoe)
        self._settled: Floats = 2 * busts[_BEST_TOTAL] * _STAKES + pushes[_BEST_TOTAL] * _ON_BEST
        # [total, total after one more card], where the last is a bust. Nobody draws to 21.
        firsts = np.unique(hands.total_of, return_index=True)[1]
        self._points = hands.points[firsts]
        self._draws = np.zeros((len(firsts) + 1, len(firsts) + 1))
        live = np.flatnonzero(self._points < BEST)
        after = np.append(hands.total_of, NO_HAND)[hands.after[firsts[live]]]
        np.add.at(self._draws, (live[:, None], after), self._next_card)

    def to_come(self, waiting: int, spare: int) -> Floats:
        """The value of the waiting hands."""
        if not waiting:
            return self._settled
        if (key := ("to come", waiting, spare)) not in self._known:
            seconds = self._hands.after[self._hands.after[EMPTY, self._pair]]
            plays = (self.plays(hand, waiting - 1, spare) for hand in seconds)
            best = [np.max(list(each.values()), axis=0) for each in plays]
            self._known[key] = self._next_card @ np.array(best)
        return self._known[key]

    def plays(self, hand: int, waiting: int, spare: int) -> dict[str, Floats]:
        rules, hands, stays = self._rules, self._hands, self._stays(1, waiting, spare)
        if hand == NO_HAND:
            return {STAY: stays[NO_HAND]}
        total, size, aces = hands.total_of[hand], hands.sizes[hand], self._pair == ACES
        plays, points = {STAY: stays[total]}, hands.points[hand]
        if points < BEST and (rules.hit_split_aces or not aces):
            plays[HIT] = self._draws[total] @ self._best(size + 1, waiting, spare)
        if size == 2 and points in rules.double_totals and rules.double_after_split and not aces:
            plays[DOUBLE] = self._draws[total] @ self._stays(2, waiting, spare) - 1
        paired = size == hands.counts[hand, self._pair] == 2
        if paired and spare and (rules.resplit_aces or not aces):
            plays[SPLIT] = self.to_come(waiting + 2, spare - 1) - 1
        return plays

    def _best(self, size: int, waiting: int, spare: int) -> Floats:
        """[total, place]: the value of hitting or staying with so many cards."""
        stays = self._stays(1, waiting, spare)
        if self._rules.is_charlie(size):
            won: Floats = np.tile(stays[NO_HAND], (len(stays), 1))
            won[:NO_HAND] += Result.WIN.at_evens(1)
            return won
        if size >= BEST:
            return stays
        if (key := ("best", size, waiting, spare)) not in self._known:
            self._known[key] = np.maximum(stays, self._draws @ self._best(size + 1, waiting, spare))
        return self._known[key]

    def _stays(self, stake: int, waiting: int, spare: int) -> Floats:
        """[total, place]: the value of staying."""
        if (key := ("stay", stake, waiting, spare)) not in self._known:
            most_stakes = 2 * (self._rules.split_to - spare - waiting - 1)  # on earlier hands
            places, rest = comb(most_stakes + 2, 2) * (BEST + 1), self.to_come(waiting, spare)
            stayed = rest[_places_after(stake)[self._points, :places]]
            self._known[key] = np.vstack([stayed, rest[:places]])
        return self._known[key]
