"""The odds of a pay table at its largest bet, when one row also wins a pool.

The hands of one deal that are paid for that row share the pool. So with n hands, a hold that has a
chance p of the row adds pool * (1 - (1 - p) ** n) to the round. Amounts are hundredths of a credit.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kiosk.cards.card import Cards
from kiosk.games.video_poker.best_play import expected_pays, in_lowest_terms, pay_sums
from kiosk.games.video_poker.hand_classes import hand_classes
from kiosk.games.video_poker.pay_table import PayTable
from kiosk.games.video_poker.progressive import WINNING_BET
from kiosk.odds.arrays import Floats, Ints
from kiosk.odds.poker.best_holds import all_holds
from kiosk.odds.poker.deals import all_deals
from kiosk.odds.poker.pay_sums import PaySums
from kiosk.odds.poker.rank_sets import HOLDS


class JackpotOdds(NamedTuple):
    """What best play gives with the pool as it stands."""

    value: float  # the return, pool included; 1 is break-even
    chance: float  # that a round wins the pool


class _Contenders(NamedTuple):
    """The holds that could be best with some pool and some number of hands."""

    deal: Ints  # [hold]
    pay: Floats  # [hold]: expected on one hand, without the pool
    chance: Floats  # [hold]: of the row, on one hand
    weight: Floats  # [deal]: its probability


def jackpot_pays(table: PayTable, key: str, pool: int, hands: int, cards: Cards) -> list[float]:
    """What each hold is expected to pay on one hand, with its share of the pool."""
    chances = np.array(_row_sums(table, key).expected_pays(cards))
    shares = pool * _at_least_once(chances, hands) / hands
    return list(map(float, shares + expected_pays(table, WINNING_BET, cards)))


def jackpot_odds(table: PayTable, key: str, pool: float, hands: int) -> JackpotOdds:
    holds = _contenders(table, key)
    wins = _at_least_once(holds.chance, hands)
    values = holds.pay + wins * (pool / hands)
    best = _most_in_each_deal(holds, values)
    best_wins = _most_in_each_deal(holds, wins * (values == best[holds.deal]))
    return JackpotOdds(float(best @ holds.weight) / WINNING_BET, float(best_wins @ holds.weight))


def break_even(table: PayTable, key: str, hands: int) -> float | None:
    """The pool at which the return is 1. It is 0 if none is needed, and None if none would do."""
    if jackpot_odds(table, key, 0, hands).value >= 1:
        return 0.0
    holds = _contenders(table, key)
    likeliest = _most_in_each_deal(holds, _at_least_once(holds.chance, hands)) @ holds.weight
    if not likeliest:
        return None
    # The return is convex in the pool, so Newton's method falls to the answer from any pool above.
    stake = WINNING_BET * hands
    pool = stake / float(likeliest)
    while True:
        value, chance = jackpot_odds(table, key, pool, hands)
        if value - 1 < 1e-12:
            return pool
        pool -= (value - 1) * stake / chance


def _at_least_once(chance: Floats, hands: int) -> Floats:
    return 1 - (1 - chance) ** hands


def _most_in_each_deal(holds: _Contenders, values: Floats) -> Floats:
    most = np.zeros(len(holds.weight))
    np.maximum.at(most, holds.deal, values)
    return most


@lru_cache(maxsize=2)
def _row_sums(table: PayTable, key: str) -> PaySums:
    """The sums of a table that pays 1 for each hand that is paid for this row."""
    wild, hands, _ = in_lowest_terms(table, WINNING_BET)[1]
    pays = np.array([*(hand.key == key for hand in hands), False], dtype=np.int64)
    return PaySums(wild, pays[hand_classes(wild, hands)])


@lru_cache(maxsize=1)
def _contenders(table: PayTable, key: str) -> _Contenders:
    unit, schedule = in_lowest_terms(table, WINNING_BET)
    both = pay_sums(schedule), _row_sums(table, key)
    parts, deals_so_far = [], 0
    for deals in all_deals(table.wild):
        pay, chance = (all_holds(sums, deals).reshape(len(HOLDS), -1) for sums in both)
        # Any other must be likelier than the hold that pays most, and pay as much as the likeliest.
        pays_most = pay == pay.max(axis=0)
        least_chance = (chance * pays_most).max(axis=0)
        least_pay = (pay * (chance == chance.max(axis=0))).max(axis=0)
        kept = np.flatnonzero(pays_most | ((chance > least_chance) & (pay >= least_pay)))
        copies = deals.copies.repeat(len(deals.symbols))
        parts.append((kept % len(copies) + deals_so_far, pay.take(kept), chance.take(kept), copies))
        deals_so_far += len(copies)
    deal, pay, chance, copies = map(np.concatenate, zip(*parts, strict=True))
    return _Contenders(deal, pay * unit, chance, copies / copies.sum())
