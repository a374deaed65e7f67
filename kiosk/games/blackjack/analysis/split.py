"""The value of split hands against a dealer who draws to 17.

Each hand is played as its cards would be had there been no split, and a new pair is split again
while the table allows. The other hands' unseen cards then matter only through how many of their
second cards matched the pair, which makes the sum exact and short.
"""

from collections.abc import Iterator
from functools import cache
from math import comb

import numpy as np

from kiosk.games.blackjack.analysis import dealer
from kiosk.games.blackjack.analysis.hands import EMPTY, NO_HAND
from kiosk.games.blackjack.analysis.shoe import ACES, ONE, chance_in_order
from kiosk.games.blackjack.analysis.strategy import Strategy
from kiosk.games.blackjack.table_rules import MOST_HANDS
from kiosk.odds.arrays import Floats, Ints


def split_hands(strategy: Strategy, pair: int, shoe: Ints, waiting: int, spare: int) -> float:
    """What `waiting` hands of one card return, less their further stakes.

    `shoe` holds none of their cards, and the table has room for `spare` more hands.
    """
    rules, up, hands = strategy.rules, strategy.up, strategy.hands
    first = hands.after[EMPTY, pair]
    paired = hands.after[first, pair]
    plays_on = pair != ACES or rules.hit_split_aces
    spare = spare if pair != ACES or rules.resplit_aces else 0
    doubles = strategy.doubles_after_split & (pair != ACES)
    draws = (strategy.hits & ~doubles & plays_on) | (hands.sizes < 2)
    through_a_pair = np.zeros(len(hands)) if paired == NO_HAND else hands.orders(paired, draws)
    reached = np.array([hands.orders(first, draws), through_a_pair])

    doubled = reached * doubles
    staying = np.column_stack([reached * ~draws * ~doubles, np.zeros(2)])
    for hand in np.flatnonzero(doubled[0]):
        staying[:, hands.after[hand]] += 2 * doubled[:, hand, None]
    ends = np.flatnonzero(staying[0, :-1] + doubled[0])

    shares = _shares(waiting, spare)
    drawn = hands.counts[ends] + (np.arange(len(shares))[:, None, None] - 1) * ONE[pair]
    chances = chance_in_order(drawn, shoe)
    paid, staked = chances * (shares @ staying[:, ends]), chances * (shares @ doubled[:, ends])
    left, ended = shoe - drawn, np.broadcast_to(ends, paid.shape)
    returned = paid[paid != 0] @ strategy.staying(ended[paid != 0], left[paid != 0])
    further = staked[staked != 0] @ dealer.goes_on(rules, up, left[staked != 0])
    return float(returned - further - _resplits(strategy, pair, shoe, waiting, spare))


def _resplits(strategy: Strategy, pair: int, shoe: Ints, waiting: int, spare: int) -> float:
    """The expected stakes on hands that are yet to be split off."""
    by_matches = np.zeros(2 * MOST_HANDS)
    for matches, others, _ in _courses(waiting, spare):
        by_matches += matches * _as_matches(matches, others)
    drawn = np.arange(len(by_matches))[:, None] * ONE[pair]
    goes_on = dealer.goes_on(strategy.rules, strategy.up, (shoe - drawn).clip(0))
    return float(by_matches @ (chance_in_order(drawn, shoe) * goes_on))


@cache
def _shares(waiting: int, spare: int) -> Floats:
    """Weights for one hand. Row n is with n more of the pair's cards drawn to other hands.

    The columns are for any second card, and for a second card that matches.
    """
    shares = np.zeros((2 * MOST_HANDS, 2))
    for matches, others, unsplittable in _courses(waiting, spare):
        shares[:, 0] += unsplittable * _as_matches(matches, others)
        if others:
            shares += others * np.outer(_as_matches(matches, others - 1), (1, -1))
    return shares[: np.flatnonzero(shares.any(axis=1)).max(initial=0) + 1]


def _courses(waiting: int, spare: int) -> Iterator[tuple[int, int, int]]:
    """Each run of second cards: how many match, how many do not, and the hands left once full."""
    if not waiting or not spare:
        yield 0, 0, waiting
        return
    for matches, others, rest in _courses(waiting + 1, spare - 1):
        yield matches + 1, others, rest
    for matches, others, rest in _courses(waiting - 1, spare):
        yield matches, others + 1, rest


def _as_matches(matches: int, others: int) -> Floats:
    """A card that does not match is any card less one that does: x^matches × (1 - x)^others."""
    terms = np.zeros(2 * MOST_HANDS)
    terms[matches:][: others + 1] = [(-1) ** n * comb(others, n) for n in range(others + 1)]
    return terms
