"""A ranking as it is printed: made hands share a line, and each line has an example."""

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from kiosk.cards.card import Cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.games.video_poker.strategy import wording
from kiosk.games.video_poker.strategy.ranking import RankedLine, Ranking
from kiosk.games.video_poker.strategy.wording import Term
from kiosk.odds.arrays import Ints
from kiosk.text import Text, sentence

MOST_HANDS = 4  # in one line


class PrintedLine(NamedTuple):
    text: Text
    example: Cards
    terms: Term
    holds: list[Ints]  # for each hand that it names, the numbers of those that fit


def rows(ranking: Ranking, short: bool) -> list[list[int]]:
    """The places in a ranking that each printed line stands for. The last may be past its end."""

    def can_share(line: RankedLine) -> bool:
        size = ranking.deals.offers[line.key[0]].vocabulary.size
        return line.description.is_made and (short or size == HAND_SIZE)

    shares = [*map(can_share, ranking.lines), False]
    found: list[list[int]] = []
    for place in np.flatnonzero(np.bincount(ranking.first)).tolist():
        if found and shares[place] and shares[found[-1][0]] and len(found[-1]) < MOST_HANDS:
            found[-1].append(place)
        else:
            found.append([place])
    return found


def printed_line(ranking: Ranking, places: list[int]) -> PrintedLine:
    deals, example = ranking.deals, _example(ranking, places[-1])
    if places == [len(ranking.lines)]:
        words = sentence(wording.only_wilds(deals.wilds))
        return PrintedLine(words, example, Term.NONE, [deals.wilds_alone])
    lines = [ranking.lines[place] for place in places]
    words = sentence(wording.one_of([line.description.words() for line in lines]))
    terms = reduce(or_, (line.description.terms for line in lines))
    found = [(deals.offers[line.key[0]].vocabulary, line.key[1]) for line in lines]
    if any(vocabulary.size != HAND_SIZE for vocabulary, _ in found) and len(lines) > 1:
        terms |= Term.SEVERAL
    holds = [vocabulary.numbers[vocabulary.fits[row]] for vocabulary, row in found]
    return PrintedLine(words, example, terms, holds)


def _example(ranking: Ranking, place: int) -> Cards:
    """One of the commonest deals in which a line is followed and loses least."""
    groups = np.flatnonzero(ranking.first == place)
    chances = ranking.deals.chances[groups]
    losses = (ranking.losses[groups] / chances).round(9)
    best = groups[losses == losses.min()]
    chances = ranking.deals.chances[best]
    common = best[chances >= chances.max() / 2]
    return ranking.deals.example(int(common[len(common) // 2]))
