"""The search for one section's lines and their order.

A ranking costs what it loses, plus a price for each line. Lines are added, moved, reworded, split,
merged and dropped for as long as that makes it cheaper.
"""

from itertools import pairwise

import numpy as np

from kiosk.games.video_poker.strategy.losses import Losses
from kiosk.games.video_poker.strategy.ranking import RankedLine, Ranking, ranked_line
from kiosk.odds.arrays import Floats

_MOST_ROUNDS = 4
_TRIALS = 6  # how many of the most promising lines are valued exactly
_LEAST_STEP = 0.001  # of a line's price; a smaller gain may be only rounding
_CAUTION = 5
_MOST_PARTS = 13  # one for each rank


class LineSearch:
    def __init__(self, deals: Losses) -> None:
        self._deals = deals
        self._vocabularies = [offers.vocabulary for offers in deals.offers]
        self._efforts = [
            np.array([line.effort for line in each.lines]) for each in self._vocabularies
        ]
        # A royal flush saves nothing until a draw is put above the flush, so these start in place.
        made = [
            ranked_line(deals, family, row)
            for family, each in enumerate(self._vocabularies)
            for row, line in enumerate(each.lines)
            if line.is_made
        ]
        dealt = [line for line in made if len(line.groups)]
        self.ranking = Ranking.of(deals, sorted(dealt, key=self._mean_pay, reverse=True))

    def settle(self, price: float) -> None:
        """Improves the ranking until little more is to be had."""
        for _ in range(_MOST_ROUNDS):
            before = self.ranking.cost(price)
            growing = list(range(len(self._vocabularies)))
            while growing:
                growing = [family for family in growing if self._revise([], family, price)]
            for line in self.ranking.lines:
                self._split(line, price)
            self._polish(price)
            if before - self.ranking.cost(price) < price:
                break

    def break_up(self, price: float) -> None:
        """Tries each costly line as its narrowest parts, which may help only all together."""
        for line in self.ranking.lines:
            start, place = self.ranking, self.ranking.place_of(line)
            if place is None or start.losses[start.first == place].sum() < _CAUTION * price:
                continue
            if not (parts := self._parts(line)):
                continue
            self.ranking = start.without(place)
            for part in sorted(parts, key=self._mean_pay, reverse=True):
                self.ranking = self.ranking.with_line(part, self.ranking.best_place(part)[0])
            self._polish(price)
            self._polish(price)
            self.ranking = min(start, self.ranking, key=lambda each: each.cost(price))

    def _parts(self, line: RankedLine) -> list[RankedLine]:
        """The narrowest lines within it, if they are few."""
        fits = self._vocabularies[line.family].fits
        left, rows = fits[line.row].copy(), []
        for row in np.argsort(fits.sum(axis=1), kind="stable").tolist():
            if row != line.row and fits[row].any() and not (fits[row] & ~left).any():
                left &= ~fits[row]
                rows.append(row)
        if len(rows) > _MOST_PARTS:
            return []
        parts = (ranked_line(self._deals, line.family, row) for row in rows)
        return [part for part in parts if len(part.groups)]

    def drop(self, place: int, price: float) -> None:
        """Drops a line, and makes the best of the others."""
        self.ranking = self.ranking.without(place)
        self._polish(price)

    def _polish(self, price: float) -> None:
        """Revises each line, and each two neighbours in a family. It adds none."""
        for line in self.ranking.lines:
            self._revise([line], line.family, price)
        learnt = [line for line in self.ranking.lines if not line.description.is_made]
        for upper, lower in pairwise(sorted(learnt, key=lambda line: line.family)):
            if upper.family == lower.family:
                self._revise([upper, lower], upper.family, price)
        self.ranking = self.ranking.tidied()

    def _split(self, line: RankedLine, price: float) -> None:
        """Moves a line down to where its poorer holds belong, and adds lines for the others."""
        start, place = self.ranking, self.ranking.place_of(line)
        if place is None or start.losses[start.first == place].sum() < price:
            return
        rest, holds = start.without(place), self._vocabularies[line.family].fits[line.row]
        savings = self._savings(line.family, rest)[place:, holds]
        gains = (savings - savings.cumsum(axis=0)).clip(0).sum(axis=1)
        if gains.max() > price:
            self.ranking = rest.with_line(line, place + int(gains.argmax()))
            for caution in (_CAUTION, 0):  # or else the first to be added is much the same line
                while self._revise([], line.family, price, caution):
                    pass
            self._revise([line], line.family, price)
            self.ranking = min(start, self.ranking, key=lambda each: each.cost(price))

    def _revise(self, old: list[RankedLine], family: int, price: float, caution: int = 0) -> bool:
        """Puts one line of a family, or none, in place of some old ones, if that is cheaper."""
        rest = self.ranking
        for line in old:
            if (place := rest.place_of(line)) is None:
                return False  # an earlier step has replaced it
            rest = rest.without(place)
        step, prices = price * _LEAST_STEP, price * self._efforts[family]
        to_beat = rest.cost(price) - self.ranking.cost(price) + step
        best = rest if to_beat < 0 else None
        to_beat = max(to_beat, step)
        known = {line.row: line for line in old}
        hopes = self._estimates(family, rest, caution) - prices
        if any(line.description.is_made and not line.losses.any() for line in old):
            hopes[:] = -np.inf  # a reader expects to find "Royal flush", even where it is implied
        hopes[list(known)] = np.inf
        hopes[[line.row for line in rest.lines if line.family == family]] = -np.inf
        for row in np.argsort(-hopes, kind="stable")[: len(old) + _TRIALS].tolist():
            if hopes[row] <= to_beat:
                break
            line = known.get(row) or ranked_line(self._deals, family, row)
            place, saved = rest.best_place(line)
            if saved - prices[row] > to_beat:
                best, to_beat = rest.with_line(line, place), saved - prices[row] + step
        self.ranking = best or self.ranking
        return best is not None

    def _estimates(self, family: int, ranking: Ranking, caution: int) -> Floats:
        """What each line would save at its best place, were it never to fit a deal in two ways.

        `caution` counts against a line what its holds would gain by being lower.
        """
        savings, fits = self._savings(family, ranking), self._vocabularies[family].fits
        places = np.flatnonzero((savings > 0).any(axis=1))  # no other can be best for any line
        totals = (np.arange(len(savings)) >= places[:, None]) @ savings
        if caution:
            totals += caution * (totals - np.maximum.accumulate(totals[::-1])[::-1].clip(0))
        rows = np.flatnonzero(fits[:, (totals > 0).any(axis=0)].any(axis=1))
        estimates = np.zeros(len(fits))
        estimates[rows] = (totals @ fits[rows].T).max(axis=0, initial=0)
        return estimates

    def _savings(self, family: int, ranking: Ranking) -> Floats:
        """[place, hold]: what a hold would save in the deals that are played at that place."""
        vocabulary, groups, holds, losses = self._deals.offers[family]
        shape = len(ranking.lines) + 1, len(vocabulary.numbers)
        cells, saved = ranking.first[groups] * shape[1] + holds, ranking.losses[groups] - losses
        return (
            np.bincount(cells, saved, shape[0] * shape[1]).astype(float, copy=False).reshape(shape)
        )

    def _mean_pay(self, line: RankedLine) -> float:
        pays = self._deals.best_pays[line.groups] - line.losses
        return float(pays.sum() / self._deals.chances[line.groups].sum())
