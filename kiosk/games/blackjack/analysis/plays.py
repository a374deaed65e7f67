"""Every play on a hand that has not been split, and from those the return of the table."""

from functools import lru_cache

import numpy as np

from kiosk.cards.card import Card, Cards
from kiosk.games.blackjack.analysis.chased_split import NONE_STAYED, ChasedSplit
from kiosk.games.blackjack.analysis.hands import EMPTY, NO_HAND
from kiosk.games.blackjack.analysis.shoe import KINDS, ONE, counted, fresh_shoe, kind_of
from kiosk.games.blackjack.analysis.split import split_hands
from kiosk.games.blackjack.analysis.strategy import Strategy
from kiosk.games.blackjack.position import DOUBLE, HIT, SPLIT, STAY, SURRENDER
from kiosk.games.blackjack.table_rules import Dealer, Rules
from kiosk.games.blackjack.totals import BEST
from kiosk.odds.large_tables import large_table

SURRENDER_RETURNS = 0.5


class Plays:
    """The value of each play off a fresh shoe, against one up card or against none."""

    def __init__(self, rules: Rules, up: int | None) -> None:
        shoe = fresh_shoe(rules) - (0 if up is None else ONE[up])
        self.rules, self.strategy = rules, Strategy(rules, up, shoe)
        self.hands = self.strategy.hands
        self._splits: dict[int, float] = {}

    def after_the_peek(self, hand: int) -> dict[str, float]:
        goes_on = float(self.strategy.goes_on[hand])
        return {move: value / goes_on for move, value in self._going_on(hand).items()}

    def before_the_peek(self, hand: int) -> dict[str, float]:
        ended = self._pushes_a_natural(hand) * (1 - float(self.strategy.goes_on[hand]))
        return {move: value + ended for move, value in self._going_on(hand).items()}

    def dealt_to(self, hand: int) -> float:
        """The value of dealing this hand a card, or as many as it takes to make the first deal."""
        left = self.strategy.shoe - self.hands.counts[hand]
        worth = [self._worth(dealt) for dealt in self.hands.after[hand].tolist()]
        return float(left @ worth / left.sum())

    def _worth(self, hand: int) -> float:
        if hand == NO_HAND:
            return 0
        if self.hands.sizes[hand] < self.rules.first_cards:
            return self.dealt_to(hand)
        return max(self.before_the_peek(hand).values())

    def _going_on(self, hand: int) -> dict[str, float]:
        rules, strategy, size = self.rules, self.strategy, self.hands.sizes[hand]
        goes_on, no_natural = float(strategy.goes_on[hand]), float(strategy.no_natural[hand])
        if self.is_natural(hand):
            pushed = self._pushes_a_natural(hand) * (goes_on - no_natural)
            return {STAY: (1 + float(rules.natural_pays or 0)) * no_natural + pushed}
        plays = {STAY: float(strategy.stay[hand])}
        if not strategy.live[hand]:
            return plays
        # A second card may yet be doubled or split.
        plays[HIT] = self.dealt_to(hand) if size == 1 else float(strategy.hit[hand])
        if strategy.may_double[hand]:
            plays[DOUBLE] = float(strategy.double[hand])
        if size == self.hands.counts[hand].max() == 2 and rules.split_to > 1:
            plays[SPLIT] = self._split(int(self.hands.counts[hand].argmax()), goes_on) - goes_on
        if size == rules.first_cards and rules.surrender:
            plays[SURRENDER] = SURRENDER_RETURNS * no_natural
        return plays

    def _split(self, pair: int, goes_on: float) -> float:
        if pair not in self._splits:
            rules, shoe = self.rules, self.strategy.shoe - 2 * ONE[pair]
            if rules.dealer is Dealer.CHASES:
                chased = ChasedSplit(rules, self.strategy.up, pair, shoe)
                value = goes_on * float(chased.to_come(2, rules.split_to - 2)[NONE_STAYED])
            else:
                value = split_hands(self.strategy, pair, shoe, 2, rules.split_to - 2)
            self._splits[pair] = value
        return self._splits[pair]

    def _pushes_a_natural(self, hand: int) -> bool:
        return self.is_natural(hand) and self.rules.tie_pushes(BEST)

    def is_natural(self, hand: int) -> bool:
        two_make_21 = self.hands.sizes[hand] == 2 and self.hands.points[hand] == BEST
        return self.rules.has_naturals and bool(two_make_21)


@large_table("blackjack", maxsize=len(KINDS) + 1)
def plays_against(rules: Rules, up: int | None) -> Plays:
    return Plays(rules, up)


def values_of_plays(
    rules: Rules, cards: Cards, up: Card | None, peeked: bool = True
) -> dict[str, float]:
    """The value of each play for a hand that is not bust."""
    plays = plays_against(rules, None if up is None else kind_of(up))
    hand = plays.hands.holding(counted(cards))
    return plays.after_the_peek(hand) if peeked else plays.before_the_peek(hand)


@lru_cache(maxsize=1)
def table_return(rules: Rules) -> float:
    """The return of best play. It never insures, as under a third of a fresh shoe is tens."""
    if rules.first_cards == 1:
        return plays_against(rules, None).dealt_to(EMPTY)
    by_up_card = [plays_against(rules, up).dealt_to(EMPTY) for up in KINDS]
    return float(np.average(by_up_card, weights=fresh_shoe(rules)))
