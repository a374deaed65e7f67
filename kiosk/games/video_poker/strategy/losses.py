"""What each hold loses against best play, in a form that is small enough to search.

Deals that offer the same holds are played alike by every card, so they are added up as one group.
If there are still too many, a weighted sample of the groups stands for them all.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kiosk.games.video_poker.strategy.holds import NUMBERS, families, preference
from kiosk.games.video_poker.strategy.phrases import TableRanks
from kiosk.games.video_poker.strategy.section import Section
from kiosk.games.video_poker.strategy.vocabulary import Vocabulary, vocabulary
from kiosk.odds.arrays import Flags, Floats, Ints, Narrow
from kiosk.odds.poker.rank_sets import DRAWN

_MOST_GROUPS = 24_000
_Part = tuple[NDArray[np.int32], Floats]  # each group * NUMBERS + number, and what it loses


class Offers(NamedTuple):
    """Each hold of a vocabulary in each group that offers it, by group and then by number."""

    vocabulary: Vocabulary
    groups: Ints
    holds: Narrow  # places in the vocabulary's `numbers`
    losses: Floats


class Losses:
    """Each array is by group. Pays and losses are shares of the whole game's return."""

    def __init__(self, section: Section, table: TableRanks) -> None:
        self.section = section
        possible, useful, stakes = _survey(section)
        kinds = list(families(possible, section.wild, section.wilds))
        self.wilds_alone = next(f.numbers for f in kinds if f.size == f.wilds == section.wilds)
        found = (vocabulary(each, table, useful[each.numbers], section.wilds) for each in kinds)
        vocabularies = list(filter(None, found))
        in_use = np.zeros(NUMBERS, dtype=bool)
        for each in vocabularies:
            in_use[each.numbers] = True
        groups = _groups(section, in_use)
        weights = _sample(np.bincount(groups, stakes).astype(np.float64))
        self.chances, self.best_pays, self.last_line = np.zeros((3, np.count_nonzero(weights)))
        renumbered = np.cumsum(weights > 0) - 1
        parts = list(self._add_up(renumbered[groups], weights[groups], in_use))
        self.offers = [_offers(each, parts) for each in vocabularies]

    def _add_up(self, groups: Ints, weights: Floats, in_use: Flags) -> Iterator[_Part]:
        """Goes through the deals that are in the sample, and fills in each group's totals."""
        end = 0
        for batch in self.section.batches():
            start, end = end, end + len(batch.chances)
            kept = np.flatnonzero(weights[start:end])
            group, chances = groups[start + kept], batch.chances[kept] * weights[start + kept]
            numbers, pays = batch.numbers[:, kept], batch.pays[:, kept] * chances
            best = pays.max(axis=0)
            np.add.at(self.chances, group, chances)
            np.add.at(self.best_pays, group, best)
            np.add.at(self.last_line, group, best - pays[2**self.section.wilds - 1])
            offered = in_use[numbers]
            keys, places = np.unique((group * NUMBERS + numbers)[offered], return_inverse=True)
            # A deal with a pair offers some numbers twice, and plays only one of them.
            repeats = np.bincount(places) / np.bincount(group)[keys // NUMBERS]
            yield keys.astype(np.int32), np.bincount(places, (best - pays)[offered]) / repeats


def _offers(vocabulary: Vocabulary, parts: list[_Part]) -> Offers:
    places = np.full(NUMBERS, -1, dtype=np.int16)
    places[vocabulary.numbers] = np.arange(len(vocabulary.numbers))
    own = np.concatenate([places[keys % NUMBERS] >= 0 for keys, _ in parts])
    keys, losses = (np.concatenate(column)[own] for column in zip(*parts, strict=True))
    keys, repeated = np.unique(keys, return_inverse=True)
    groups, numbers = np.divmod(keys, NUMBERS, dtype=np.int64)
    return Offers(vocabulary, groups, places[numbers], np.bincount(repeated, losses).astype(float))


def _survey(section: Section) -> tuple[Flags, Flags, Floats]:
    """The numbers that some deal offers, those that are ever best, and each deal's best pay."""
    possible, useful = np.zeros((2, NUMBERS), dtype=bool)
    fewer_first = 1 + 1e-10 * DRAWN[:, None]  # so that a card that adds nothing is not useful
    stakes = []
    for numbers, pays, chances in section.batches():
        pays *= fewer_first
        best = pays.max(axis=0)
        possible[numbers] = True
        useful[preference(numbers[(pays == best) & (best > 0)])] = True
        stakes.append(best * chances)
    return possible, useful[preference(np.arange(NUMBERS))], np.concatenate(stakes)


def _groups(section: Section, in_use: Flags) -> Ints:
    """The group of each deal, found by adding up a random tag for each of its holds."""
    tags = np.frombuffer(Random(0).randbytes(8 * NUMBERS), dtype="<i8") * in_use
    sums = np.concatenate([tags.take(numbers).sum(axis=0) for numbers in section.numbers()])
    return np.unique(sums, return_inverse=True)[1]


def _sample(stakes: Floats) -> Floats:
    """The weight of each group, or 0 if it is left out. The more it pays, the surer it is kept."""
    if len(stakes) <= _MOST_GROUPS:
        return np.ones(len(stakes))
    chances = stakes + 1e-15
    for _ in range(10):
        chances = (chances * _MOST_GROUPS / chances.sum()).clip(max=1)
    kept = np.diff(chances.cumsum().astype(np.int64), prepend=0) > 0
    weights: Floats = kept / chances
    return weights
