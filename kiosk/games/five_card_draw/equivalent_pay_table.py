"""Five-card draw as a pay table: each hand pays what it returns against the computer.

That is close and not exact, since it overlooks that the computer cannot hold the player's cards.
"""

from functools import cache

import numpy as np

from kiosk.cards.card import DEUCE, Card, Cards, Suit
from kiosk.cards.poker import HAND_SIZE, Wild, readings
from kiosk.games.five_card_draw.opponent import computer_holds
from kiosk.odds.arrays import Ints, Masks
from kiosk.odds.poker.deals import all_deals
from kiosk.odds.poker.final_hands import final_hands
from kiosk.odds.poker.pay_sums import PaySums
from kiosk.odds.poker.rank_sets import DRAWN, FULL, HELD, HOLDS, MEMBERS, SYMBOLS
from kiosk.odds.poker.shapes import NATURAL, shapes_of

EVENS = 10**9  # the pay that gives the bet back; pays are whole numbers
# The computer heeds suits only where four or five unpaired cards share one.
FLUSH_DRAW: Ints = HOLDS * (DRAWN <= 1)  # [places of one suit]: the same, or 0 if too few
_CARDS = [[Card(symbol + DEUCE - 1, suit) for suit in Suit] for symbol in SYMBOLS.tolist()]
_NO_FLUSH_DRAW = [0, 1, 0, 1, 0]


@cache
def strengths() -> Ints:
    """The strength of each hand, by [suited, set of five]. Higher beats lower."""
    suited, rows, shapes = zip(*shapes_of(NATURAL), strict=True)
    read = [max(readings(shape)) for shape in shapes]
    order = {reading: place for place, reading in enumerate(sorted(read))}
    table = np.zeros((2, len(MEMBERS[HAND_SIZE])), dtype=np.int64)
    table[suited, rows] = [order[reading] for reading in read]
    table[1] = table.max(axis=0)
    return table


@cache
def computers_holds() -> Masks:
    """The computer's hold, by [flush draw, set of five], with the cards in rising order."""
    table = np.zeros((len(HOLDS), len(MEMBERS[HAND_SIZE])), dtype=np.int8)
    draws = [(draw, HELD[draw].tolist()) for draw in np.flatnonzero(FLUSH_DRAW)]
    for deals in all_deals(Wild.NONE):
        rows = deals.subsets[-1] - FULL.start
        for row, symbols in zip(rows, deals.symbols.tolist(), strict=True):
            table[:, row] = _hold(symbols, _NO_FLUSH_DRAW)
            if len(set(symbols)) == HAND_SIZE:
                for draw, suits in draws:
                    table[draw, row] = _hold(symbols, suits)
    return table


@cache
def showdown_sums() -> PaySums:
    table = computers_holds()
    holds = (
        table[FLUSH_DRAW[deals.suits].max(axis=1)[:, None], deals.subsets[-1] - FULL.start]
        for deals in all_deals(Wild.NONE)
    )
    drawn = final_hands(Wild.NONE, (held.astype(np.int64) for held in holds))
    level = np.bincount(strengths().ravel(), weights=drawn.ravel())
    returned = (2 * level.cumsum() - level) / level.sum()
    return PaySums(Wild.NONE, (EVENS * returned).round().astype(np.int64)[strengths()])


def expected_returns(cards: Cards) -> list[float]:
    """What each hold is expected to return, for each credit bet."""
    return [pay / EVENS for pay in showdown_sums().expected_pays(cards)]


def _hold(symbols: list[int], suits: list[int]) -> int:
    cards = tuple(_CARDS[symbol][suit] for symbol, suit in zip(symbols, suits, strict=True))
    return sum(1 << place for place in computer_holds(cards))
