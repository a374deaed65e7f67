"""Every deal with one number of wild cards, and the exact result of playing them by a card."""

from collections.abc import Iterator
from itertools import compress
from math import comb
from random import Random
from typing import NamedTuple

import numpy as np

from kiosk.cards.card import JOKER, Card, Cards, Suit
from kiosk.cards.poker import HAND_SIZE
from kiosk.games.video_poker.strategy.holds import NUMBERS, numbers_in_deals, preference
from kiosk.odds.arrays import Floats, Ints, Narrow
from kiosk.odds.poker.best_holds import all_holds
from kiosk.odds.poker.deals import Deals, all_deals
from kiosk.odds.poker.pay_sums import PaySums
from kiosk.odds.poker.rank_sets import ranks_by_symbol

_DEALS_AT_ONCE = 3000  # bounds the memory in use


class ValuedDeals(NamedTuple):
    numbers: Ints  # [hold, deal]
    pays: Floats  # [hold, deal], in bets
    chances: Floats  # [deal]


class PlayedDeals(NamedTuple):
    """How a card plays each deal of a section."""

    steps: Ints
    losses: Floats  # against best play, in bets
    chances: Floats


class Section:
    def __init__(self, sums: PaySums, unit: float, wilds: int) -> None:
        """A pay of 1 in `sums` is `unit` bets."""
        self.wild, self.wilds, self._sums, self._unit = sums.wild, wilds, sums, unit
        self._deals = [
            some for deals in all_deals(self.wild) if deals.wilds == wilds for some in _split(deals)
        ]

    def numbers(self) -> Iterator[Ints]:
        return map(numbers_in_deals, self._deals)

    def batches(self) -> Iterator[ValuedDeals]:
        in_all = comb(len(self.wild.deck), HAND_SIZE)
        for deals, numbers in zip(self._deals, self.numbers(), strict=True):
            pays = all_holds(self._sums, deals).reshape(numbers.shape) * self._unit
            yield ValuedDeals(numbers, pays, deals.copies.repeat(len(deals.symbols)) / in_all)

    def played(self, steps: Narrow) -> PlayedDeals:
        """Follows a card, in which each number of a hold is reached at some step."""
        turns = steps.astype(np.int64) * NUMBERS + preference(np.arange(NUMBERS))
        parts = []
        for numbers, pays, chances in self.batches():
            offered = turns.take(numbers)
            first = offered.min(axis=0)
            # Holds that are still tied are each as likely to be leftmost.
            pay = pays.mean(axis=0, where=offered == first)
            parts.append((first // NUMBERS, pays.max(axis=0) - pay, chances))
        return PlayedDeals(*map(np.concatenate, zip(*parts, strict=True)))

    def cards(self, deal: int) -> Cards:
        suits = list(Suit)
        Random(deal).shuffle(suits)  # or else the longest suit would always be the same
        for deals in self._deals:
            way, row = divmod(deal, len(deals.symbols))
            if way < len(deals.suits):
                break
            deal -= len(deals.suits) * len(deals.symbols)
        cards: list[Card] = []
        for place, symbol in enumerate(deals.symbols[row]):
            rank, has_place = ranks_by_symbol(self.wild)[symbol], deals.suits[way] >> place & 1
            choices = (Card(rank, suit) for suit in compress(suits, has_place))
            cards.append(next(card for card in choices if card not in cards) if rank else JOKER)
        return tuple(cards)


def _split(deals: Deals) -> Iterator[Deals]:
    size = _DEALS_AT_ONCE // len(deals.suits)
    for start in range(0, len(deals.symbols), size):
        some = slice(start, start + size)
        yield deals._replace(symbols=deals.symbols[some], subsets=deals.subsets[:, some])
