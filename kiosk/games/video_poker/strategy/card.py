"""The strategy card of a video poker table."""

from functools import lru_cache, reduce
from operator import or_

import numpy as np

from kiosk.cards.card import Cards
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.games.video_poker.best_play import Schedule, in_lowest_terms, pay_sums, poker_return
from kiosk.games.video_poker.pay_table import PayTable
from kiosk.games.video_poker.strategy import layout, wording
from kiosk.games.video_poker.strategy.holds import NUMBERS, numbers_in_hand
from kiosk.games.video_poker.strategy.length import full_rankings, short_rankings
from kiosk.games.video_poker.strategy.losses import Losses
from kiosk.games.video_poker.strategy.phrases import TableRanks
from kiosk.games.video_poker.strategy.search import LineSearch
from kiosk.odds.arrays import Ints, Narrow
from kiosk.odds.poker.deals import all_deals
from kiosk.odds.poker.rank_sets import HOLDS
from kiosk.odds.strategy_card import CardLine, StrategyCard
from kiosk.text import Text

_NO_LINE = np.iinfo(np.int16).max
_PLACES = [frozenset(p for p in range(HAND_SIZE) if hold >> p & 1) for hold in range(len(HOLDS))]
_LEFTMOST_FIRST = sorted(range(len(HOLDS)), key=lambda hold: sorted(_PLACES[hold]))


class PokerCard(StrategyCard):
    def __init__(self, schedule: Schedule, unit: float, perfect: float, short: bool) -> None:
        wild, table, sums = schedule.wild, TableRanks(schedule), pay_sums(schedule)
        counts = sorted({deals.wilds for deals in all_deals(wild)})
        searches = [LineSearch(Losses(sums, unit, table, wilds)) for wilds in counts]
        rankings = (short_rankings if short else full_rankings)(searches, perfect)
        printed = [
            (wilds, layout.printed_line(ranking, places))
            for wilds, ranking in zip(counts, rankings, strict=True)
            for places in layout.rows(ranking, short)
        ]
        has_wilds = wild != Wild.NONE
        self.lines = tuple(
            CardLine(line.text, line.example, wording.section_title(wilds) if has_wilds else Text())
            for wilds, line in printed
        )
        terms = reduce(or_, (line.terms for _, line in printed))
        self.notes = wording.notes(terms, table.high, wild)
        self.perfect, self.value = perfect, perfect - sum(each.loss for each in rankings)

        self._wild = wild
        self._steps = _steps([(wilds, line.holds) for wilds, line in printed])

    def follow(self, cards: Cards) -> tuple[int, frozenset[int]]:
        steps, numbers = self._look_up(cards)
        hold = min(_LEFTMOST_FIRST, key=lambda hold: (steps[hold], numbers[hold]))
        return steps[hold] // layout.MOST_HANDS, _PLACES[hold]

    def line_of(self, cards: Cards, held: frozenset[int]) -> int | None:
        step = self._look_up(cards)[0][_PLACES.index(held)]
        return None if step == _NO_LINE else step // layout.MOST_HANDS

    def _look_up(self, cards: Cards) -> tuple[list[int], list[int]]:
        """The step and the number of each hold."""
        numbers = numbers_in_hand(cards, self._wild)
        return self._steps[sum(map(self._wild.matches, cards)), numbers].tolist(), numbers


def _steps(lines: list[tuple[int, list[Ints]]]) -> Narrow:
    """[wild cards dealt, number]: the first line that fits a hold, and which hand in that line."""
    steps = np.full((lines[-1][0] + 1, NUMBERS), _NO_LINE, dtype=np.int16)
    for place, (wilds, hands) in enumerate(lines):
        for step, numbers in enumerate(hands, place * layout.MOST_HANDS):
            steps[wilds, numbers] = steps[wilds, numbers].clip(max=step)
    return steps


_remembered = lru_cache(maxsize=8)(PokerCard)


def poker_card(table: PayTable, bet: int, short: bool) -> PokerCard:
    unit, schedule = in_lowest_terms(table, bet)
    return _remembered(schedule, unit / bet, poker_return(table, bet), short)
