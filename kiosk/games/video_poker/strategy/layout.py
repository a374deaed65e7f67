"""A section as it is printed: made hands share a line, and each line has an example."""

from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.games.video_poker.hand_meanings import one_of
from kiosk.games.video_poker.strategy import wording
from kiosk.games.video_poker.strategy.holds import NUMBERS
from kiosk.games.video_poker.strategy.ranking import RankedLine, Ranking
from kiosk.games.video_poker.strategy.section import PlayedDeals
from kiosk.games.video_poker.strategy.wording import Term
from kiosk.odds.arrays import Narrow
from kiosk.odds.strategy_card import CardLine
from kiosk.text import Text, sentence

MOST_HANDS = 4  # in one line
NO_STEP = np.iinfo(np.int16).max


class PrintedSection(NamedTuple):
    lines: list[CardLine]
    steps: Narrow  # [number]: the first line that fits it, times MOST_HANDS, plus its hand there
    terms: Term
    loss: float  # exact


def rows(ranking: Ranking, short: bool) -> list[list[RankedLine]]:
    """What each printed line names, but for the last."""
    found: list[list[RankedLine]] = []
    is_open = False
    for line in ranking.lines:
        shares = line.description.is_made and (short or line.description.size == HAND_SIZE)
        if shares and is_open and len(found[-1]) < MOST_HANDS:
            found[-1].append(line)
        else:
            found.append([line])
        is_open = shares
    return found


def printed(ranking: Ranking, short: bool) -> PrintedSection:
    deals, section, named = ranking.deals, ranking.deals.section, rows(ranking, short)
    steps = np.full(NUMBERS, NO_STEP, dtype=np.int16)
    steps[deals.wilds_alone] = len(named) * MOST_HANDS
    for place, row in enumerate(named):
        for step, line in enumerate(row, place * MOST_HANDS):
            vocabulary = deals.offers[line.family].vocabulary
            np.minimum.at(steps, vocabulary.numbers[vocabulary.fits[line.row]], step)
    played = section.played(steps)

    texts = [one_of([line.description.words() for line in row]) for row in named]
    if played.steps.max() == len(named) * MOST_HANDS:
        texts.append(wording.only_wilds(section.wilds))
    else:  # the lines above fit every deal
        steps[steps == len(named) * MOST_HANDS] = NO_STEP
    title = Text() if section.wild == Wild.NONE else wording.section_title(section.wilds)
    lines = [
        CardLine(sentence(text), section.cards(_example(played, place)), title)
        for place, text in enumerate(texts)
    ]
    terms = reduce(or_, map(_terms, named), Term.NONE)
    return PrintedSection(lines, steps, terms, float(played.losses @ played.chances))


def _terms(row: list[RankedLine]) -> Term:
    terms = reduce(or_, (line.description.terms for line in row))
    is_mixed = len(row) > 1 and any(line.description.size < HAND_SIZE for line in row)
    return terms | Term.SEVERAL if is_mixed else terms


def _example(played: PlayedDeals, place: int) -> int:
    """A common deal among those in which a line is followed and loses least."""
    deals = np.flatnonzero(played.steps // MOST_HANDS == place)
    for merit in (-played.losses.round(9), played.chances):
        deals = deals[merit[deals] == merit[deals].max()]
    return int(deals[len(deals) // 2])
