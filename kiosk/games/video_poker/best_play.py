"""The odds of a video poker pay table under best play."""

from collections import Counter
from functools import cached_property, lru_cache
from math import gcd
from typing import NamedTuple

import numpy as np

from kiosk.cards.card import Cards
from kiosk.cards.poker import Wild
from kiosk.games.video_poker.hand_classes import hand_classes
from kiosk.games.video_poker.pay_hands import PayHand
from kiosk.games.video_poker.pay_table import PayRow, PayTable
from kiosk.games.video_poker.rules import VideoPoker
from kiosk.odds.arrays import Ints
from kiosk.odds.poker.best_holds import best_holds
from kiosk.odds.poker.deals import all_deals
from kiosk.odds.poker.final_hands import final_hands
from kiosk.odds.poker.pay_sums import PaySums

Pays = tuple[int, ...]  # for each class of hand, in lowest terms, so that bets can share the work


class HandOdds(NamedTuple):
    hand: PayHand
    pays: int  # in all, at the bet
    probability: float


class PayTableOdds(NamedTuple):
    """A table's odds at one bet. Variances are in units of one hand's bet, squared."""

    hands: tuple[HandOdds, ...]
    hit_rate: float
    variance: float  # of one hand
    round_variance: float  # of all the hands of one deal together


class BestPlay:
    def __init__(self, wild: Wild, pays: Pays) -> None:
        sums = _pay_sums(wild, pays)
        self._wild, self._holds = wild, []
        deals_in_all, total, squares = 0, 0.0, 0.0
        for deals in all_deals(wild):
            holds, values = best_holds(sums, deals)
            self._holds.append(holds.astype(np.int8))
            expected = values.astype(np.float64) / sums.scale
            deals_in_all += int(deals.copies.sum()) * len(deals.symbols)
            total += float(deals.copies @ expected.sum(axis=1))
            squares += float(deals.copies @ (expected * expected).sum(axis=1))
        self.mean = total / deals_in_all
        self.variance_of_deals = squares / deals_in_all - self.mean**2

    @cached_property
    def class_weights(self) -> list[int]:
        classes = hand_classes(self._wild)
        drawn = final_hands(self._wild, (holds.astype(np.int64) for holds in self._holds))
        weights: Ints = np.zeros(len(classes.names), dtype=np.int64)
        np.add.at(weights, classes.of.ravel(), drawn.ravel())
        return list(map(int, weights))


_best_play = lru_cache(maxsize=2)(BestPlay)


def poker_return(table: PayTable, bet: int) -> float:
    unit, pays = _in_lowest_terms(table, bet)
    return _best_play(table.wild, pays).mean * (unit / bet)


def poker_odds(game: VideoPoker, bet: int) -> PayTableOdds:
    unit, pays = _in_lowest_terms(game.pays, bet)
    play = _best_play(game.pays.wild, pays)
    weights: Counter[PayRow | None] = Counter()
    for row, weight in zip(_winners(game.pays, bet), play.class_weights, strict=True):
        weights[row] += weight
    whole = weights.total()
    total, squares = (
        sum(row.pays(bet) ** power * weights[row] for row in game.pays.rows) for power in (1, 2)
    )
    variance = (squares * whole - total**2) / (whole * bet) ** 2
    shared = play.variance_of_deals * (unit / bet) ** 2  # the covariance of two hands of one deal
    return PayTableOdds(
        tuple(HandOdds(row.hand, row.pays(bet), weights[row] / whole) for row in game.pays.rows),
        hit_rate=(whole - weights[None]) / whole,
        variance=variance,
        round_variance=game.hands * (variance + (game.hands - 1) * shared),
    )


def expected_pays(table: PayTable, bet: int, cards: Cards) -> list[float]:
    """What each hold is expected to pay on one hand, in hundredths of a credit."""
    unit, pays = _in_lowest_terms(table, bet)
    return [unit * pay for pay in _pay_sums(table.wild, pays).expected_pays(cards)]


def _winners(table: PayTable, bet: int) -> list[PayRow | None]:
    return [table.best_of(names, bet) for names in hand_classes(table.wild).names]


@lru_cache(maxsize=64)
def _in_lowest_terms(table: PayTable, bet: int) -> tuple[int, Pays]:
    pays = [row.pays(bet) if row else 0 for row in _winners(table, bet)]
    unit = gcd(*pays) or 1
    return unit, tuple(pay // unit for pay in pays)


@lru_cache(maxsize=2)  # one game's: at the top bet, and below it
def _pay_sums(wild: Wild, pays: Pays) -> PaySums:
    return PaySums(wild, np.array(pays, dtype=np.int64)[hand_classes(wild).of])
