"""Some lines in order, and how they play each group of deals."""

from typing import NamedTuple

import numpy as np

from kiosk.games.video_poker.strategy.losses import Losses
from kiosk.games.video_poker.strategy.vocabulary import Description
from kiosk.odds.arrays import Floats, Ints


class RankedLine(NamedTuple):
    """A line, with the groups of deals that it fits and what it loses in each."""

    family: int  # a place in `Losses.offers`
    row: int  # a place in that vocabulary
    description: Description
    groups: Ints
    losses: Floats


def ranked_line(deals: Losses, family: int, row: int) -> RankedLine:
    vocabulary, groups, holds, losses = deals.offers[family]
    fitting = np.flatnonzero(vocabulary.fits[row].take(holds))
    played = fitting[np.diff(groups[fitting], prepend=-1) > 0]
    return RankedLine(family, row, vocabulary.lines[row], groups[played], losses[played])


class Ranking(NamedTuple):
    """Where none of its lines fits, only the wild cards are held."""

    deals: Losses
    lines: list[RankedLine]
    first: Ints  # [group]: the place of the line that is followed
    losses: Floats  # [group]

    @classmethod
    def of(cls, deals: Losses, lines: list[RankedLine]) -> "Ranking":
        first, losses = np.full(len(deals.chances), len(lines)), deals.last_line.copy()
        for place, line in reversed(list(enumerate(lines))):
            first[line.groups], losses[line.groups] = place, line.losses
        return cls(deals, lines, first, losses)

    @property
    def loss(self) -> float:
        return float(self.losses.sum())

    def cost(self, price: float) -> float:
        return self.loss + price * sum(line.description.effort for line in self.lines)

    def place_of(self, line: RankedLine) -> int | None:
        return next((place for place, each in enumerate(self.lines) if each is line), None)

    def with_line(self, line: RankedLine, place: int) -> "Ranking":
        first, losses = self.first + (self.first >= place), self.losses.copy()
        taken = first[line.groups] > place
        first[line.groups[taken]], losses[line.groups[taken]] = place, line.losses[taken]
        return Ranking(self.deals, [*self.lines[:place], line, *self.lines[place:]], first, losses)

    def without(self, place: int) -> "Ranking":
        lines = self.lines[:place] + self.lines[place + 1 :]
        first, losses = self.first - (self.first > place), self.losses.copy()
        left = np.flatnonzero(self.first == place)
        first[left], losses[left] = len(lines), self.deals.last_line[left]
        for lower, line in enumerate(lines[place:], place):
            if not len(left):
                break
            found = line.groups[:-1].searchsorted(left)
            fits = line.groups[found] == left
            first[left[fits]], losses[left[fits]] = lower, line.losses[found[fits]]
            left = left[~fits]
        return Ranking(self.deals, lines, first, losses)

    def best_place(self, line: RankedLine) -> tuple[int, float]:
        """Where a further line saves most, and how much."""
        saved = self.losses[line.groups] - line.losses
        from_last = np.bincount(self.first[line.groups], saved, len(self.lines) + 1)[::-1].cumsum()
        best = int(from_last.argmax())
        return len(self.lines) - best, float(from_last[best])

    def tidied(self) -> "Ranking":
        """The same play, without lines that are never reached, and with richer holds first."""
        places = len(self.lines) + 1
        chances = np.bincount(self.first, self.deals.chances, places)
        pays = np.bincount(self.first, self.deals.best_pays - self.losses, places)
        reached = np.flatnonzero(chances[:-1]).tolist()
        waiting = sorted(reached, key=lambda place: -pays[place] / chances[place])
        below = {place: self._must_follow(self.lines[place]) for place in waiting}
        order: list[int] = []
        while waiting:
            order.append(next(place for place in waiting if below[place].isdisjoint(waiting)))
            waiting.remove(order[-1])
        return Ranking.of(self.deals, [self.lines[place] for place in order])

    def _must_follow(self, line: RankedLine) -> set[int]:
        """The lines above this one that make more or less of some deal that it also fits."""
        differs = line.losses != self.losses[line.groups]
        return set(np.flatnonzero(np.bincount(self.first[line.groups[differs]])).tolist())
