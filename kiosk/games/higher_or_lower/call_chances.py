"""The exact chance of a run of right calls at higher or lower, with best play.

Each function counts the orders of cards that win, so everything stays a whole number.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import perm
from operator import mul


@cache
def win_chance(ranks: int, suits: int, repeats: bool, calls: int) -> Fraction:
    return sum(chances_by_next_rank((suits,) * ranks, repeats, calls), Fraction())


def chances_by_next_rank(left: tuple[int, ...], repeats: bool, calls: int) -> list[Fraction]:
    """For each rank, the chance that it comes next and that `calls` right calls follow it."""
    if repeats:
        ways = [1] * len(left)
        for _ in range(calls):
            ways = _best_calls(ways)
        return [Fraction(wins, len(left) ** (calls + 1)) for wins in ways]
    if max(left) == 1:
        in_order = iter(_without_ties(sum(left), calls))
        ways = [count and next(in_order) for count in left]
    else:
        ways = _with_ties(left, calls)
    return [Fraction(wins, perm(sum(left), calls + 1)) for wins in ways]


def _best_calls(ways: Iterable[int]) -> list[int]:
    """From the wins that follow each next rank, those that follow each rank on show."""
    running = [0, *accumulate(ways)]
    return [max(running[n], running[-1] - running[n + 1]) for n in range(len(running) - 1)]


def _without_ties(cards: int, calls: int) -> list[int]:
    """The winning orders by next card, in a deck whose ranks all differ.

    All that matters is how many of the cards left are below the one on show.
    """
    ways = [1] * (cards - calls)
    for _ in range(calls):
        ways = [max(below, sum(ways) - below) for below in (0, *accumulate(ways))]
    return ways


def _with_ties(deck: tuple[int, ...], calls: int) -> list[int]:
    @cache
    def wins_by_rank_on_show(left: tuple[int, ...], to_go: int) -> list[int]:
        if left[::-1] < left:  # higher and lower change places
            return wins_by_rank_on_show(left[::-1], to_go)[::-1]
        return _best_calls(wins_by_next_rank(left, to_go - 1))

    def wins_by_next_rank(left: tuple[int, ...], to_go: int) -> Iterable[int]:
        if to_go <= 1:  # the card on show is neither above nor below itself, so it may stay in
            return map(mul, left, _best_calls(left)) if to_go else left
        return [
            count and count * wins_by_rank_on_show((*left[:n], count - 1, *left[n + 1 :]), to_go)[n]
            for n, count in enumerate(left)
        ]

    wins = list(wins_by_next_rank(deck, calls))
    wins_by_rank_on_show.cache_clear()  # or megabytes wait for the cycle collector
    return wins
