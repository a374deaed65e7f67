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
from kiosk.games.video_poker.pay_table import PayTable
from kiosk.odds.arrays import Ints
from kiosk.odds.large_tables import large_table
from kiosk.odds.poker.best_holds import best_holds
from kiosk.odds.poker.deals import all_deals
from kiosk.odds.poker.final_hands import final_hands
from kiosk.odds.poker.pay_sums import PaySums


class Schedule(NamedTuple):
    """A table at one bet. Its pays are in lowest terms, so that bets can share the work."""

    wild: Wild
    hands: tuple[PayHand, ...]  # best first
    pays: tuple[int, ...]


class HandOdds(NamedTuple):
    hand: PayHand
    pays: int  # in all, at the bet
    probability: float


class PayTableOdds(NamedTuple):
    """A table's odds at one bet. Variances are in units of one hand's bet, squared."""

    hands: tuple[HandOdds, ...]
    hit_rate: float
    variance: float  # of one hand
    covariance: float  # of two hands of one deal

    def round_variance(self, hands: int) -> float:
        """The variance of all the hands of one deal together."""
        return hands * (self.variance + (hands - 1) * self.covariance)


class BestPlay:
    def __init__(self, schedule: Schedule) -> None:
        sums = pay_sums(schedule)
        self._schedule, self._holds = schedule, []
        deals_in_all, total, squares = 0, 0.0, 0.0
        for deals in all_deals(schedule.wild):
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
        """How often each of the schedule's hands is paid for, and lastly none."""
        wild, hands, _ = self._schedule
        drawn = final_hands(wild, (holds.astype(np.int64) for holds in self._holds))
        weights: Ints = np.zeros(len(hands) + 1, dtype=np.int64)
        np.add.at(weights, hand_classes(wild, hands).ravel(), drawn.ravel())
        return list(map(int, weights))


_best_play = large_table("video-poker", maxsize=2)(BestPlay)


def poker_return(table: PayTable, bet: int) -> float:
    unit, schedule = in_lowest_terms(table, bet)
    return _best_play(schedule).mean * (unit / bet)


def poker_odds(table: PayTable, bet: int) -> PayTableOdds:
    unit, schedule = in_lowest_terms(table, bet)
    play = _best_play(schedule)
    weights = Counter(dict(zip((*schedule.hands, None), play.class_weights, strict=True)))
    whole = weights.total()
    total, squares = (
        sum(row.pays(bet) ** power * weights[row.hand] for row in table.rows) for power in (1, 2)
    )
    return PayTableOdds(
        tuple(HandOdds(row.hand, row.pays(bet), weights[row.hand] / whole) for row in table.rows),
        hit_rate=(whole - weights[None]) / whole,
        variance=(squares * whole - total**2) / (whole * bet) ** 2,
        covariance=play.variance_of_deals * (unit / bet) ** 2,
    )


def expected_pays(table: PayTable, bet: int, cards: Cards) -> list[float]:
    """What each hold is expected to pay on one hand, in hundredths of a credit."""
    unit, schedule = in_lowest_terms(table, bet)
    return [unit * pay for pay in pay_sums(schedule).expected_pays(cards)]


@lru_cache(maxsize=64)
def in_lowest_terms(table: PayTable, bet: int) -> tuple[int, Schedule]:
    """The schedule, and what a pay of 1 in it is worth."""
    rows = table.paying_rows[bet]
    unit = gcd(*(row.pays(bet) for row in rows)) or 1
    pays = tuple(row.pays(bet) // unit for row in rows)
    return unit, Schedule(table.wild, tuple(row.hand for row in rows), pays)


@large_table("video-poker", maxsize=2)  # one game's: at the top bet, and below it
def pay_sums(schedule: Schedule) -> PaySums:
    wild, hands, pays = schedule
    return PaySums(wild, np.array([*pays, 0], dtype=np.int64)[hand_classes(wild, hands)])
