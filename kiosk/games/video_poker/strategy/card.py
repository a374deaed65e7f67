"""The strategy card of a video poker table."""

from functools import lru_cache, reduce
from operator import or_

from kiosk.cards.card import Cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.games.video_poker.best_play import Schedule, in_lowest_terms, pay_sums, poker_return
from kiosk.games.video_poker.pay_table import PayTable
from kiosk.games.video_poker.strategy import wording
from kiosk.games.video_poker.strategy.holds import numbers_in_hand, preference
from kiosk.games.video_poker.strategy.layout import MOST_HANDS, NO_STEP, printed
from kiosk.games.video_poker.strategy.length import full_rankings, short_rankings
from kiosk.games.video_poker.strategy.losses import Losses
from kiosk.games.video_poker.strategy.phrases import TableRanks
from kiosk.games.video_poker.strategy.search import LineSearch
from kiosk.games.video_poker.strategy.section import Section
from kiosk.odds.strategy_card import StrategyCard

_HOLDS = range(2**HAND_SIZE)
_PLACES = [frozenset(place for place in range(HAND_SIZE) if hold >> place & 1) for hold in _HOLDS]
_LEFTMOST_FIRST = sorted(_HOLDS, key=lambda hold: sorted(_PLACES[hold]))


class PokerCard(StrategyCard):
    def __init__(self, schedule: Schedule, unit: float, perfect: float, short: bool) -> None:
        """A pay of 1 in the schedule is `unit` bets."""
        wild, table, sums = schedule.wild, TableRanks(schedule), pay_sums(schedule)
        counts = range(sum(map(wild.matches, wild.deck)) + 1)
        searches = [LineSearch(Losses(Section(sums, unit, wilds), table)) for wilds in counts]
        rankings = (short_rankings if short else full_rankings)(searches, perfect)
        self._wild, self._sections = wild, [printed(ranking, short) for ranking in rankings]
        self.lines = tuple(line for section in self._sections for line in section.lines)
        terms = reduce(or_, (section.terms for section in self._sections))
        self.notes = wording.notes(terms, table.high, wild)
        self.perfect, self.value = perfect, perfect - sum(each.loss for each in self._sections)

    def follow(self, cards: Cards) -> tuple[int, frozenset[int]]:
        above, steps, ties = self._look_up(cards)
        hold = min(_LEFTMOST_FIRST, key=lambda hold: (steps[hold], ties[hold]))
        return above + steps[hold] // MOST_HANDS, _PLACES[hold]

    def line_of(self, cards: Cards, held: frozenset[int]) -> int | None:
        above, steps, _ = self._look_up(cards)
        step = steps[_PLACES.index(held)]
        return None if step == NO_STEP else above + step // MOST_HANDS

    def _look_up(self, cards: Cards) -> tuple[int, list[int], list[int]]:
        """How many lines lie above a deal's section, and each hold's step and place in a tie."""
        wilds, numbers = sum(map(self._wild.matches, cards)), numbers_in_hand(cards, self._wild)
        above = sum(len(section.lines) for section in self._sections[:wilds])
        return above, self._sections[wilds].steps[numbers].tolist(), preference(numbers).tolist()


_remembered = lru_cache(maxsize=8)(PokerCard)


def poker_card(table: PayTable, bet: int, short: bool) -> PokerCard:
    unit, schedule = in_lowest_terms(table, bet)
    return _remembered(schedule, unit / bet, poker_return(table, bet), short)
