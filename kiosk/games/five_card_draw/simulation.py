"""The return of five-card draw, by simulation.

A player who drew as the computer does would get back exactly the bet. So each deal is played both
ways, on the same cards, and only the difference is left to chance.
"""

import math
from functools import cache
from random import Random

import numpy as np

from kiosk.cards.card import STANDARD_DECK, Suit
from kiosk.cards.poker import HAND_SIZE
from kiosk.games.five_card_draw.equivalent_pay_table import (
    FLUSH_DRAW,
    computers_holds,
    showdown_sums,
    strengths,
)
from kiosk.odds.arrays import Ints
from kiosk.odds.figures import Par
from kiosk.odds.poker.rank_sets import DRAWN, FULL, HELD, number_of

ROUNDS, SEED = 100_000, 1
_ROUNDS_AT_ONCE = 1000
_MOST_CARDS = 4 * HAND_SIZE
_PLACES = np.arange(HAND_SIZE)

# Here a card is a number, which rises with its rank.
BY_NUMBER = sorted(STANDARD_DECK)


@cache
def draw_return(rounds: int = ROUNDS) -> Par:
    rng, gains = Random(SEED), []
    for done in range(0, rounds, _ROUNDS_AT_ONCE):
        cards = shuffles(rng, min(_ROUNDS_AT_ONCE, rounds - done))
        mine = cards[:, :HAND_SIZE]
        best = showdown_sums().values(*_symbols_and_suits(mine)).argmax(axis=0)
        plain = _as_the_computer(mine)
        differ = best != plain
        gains.append(returned(cards[differ], best[differ]) - returned(cards[differ], plain[differ]))
    gain = np.concatenate(gains)
    mean = float(gain.sum() / rounds)
    return Par(1 + mean, math.sqrt((float(gain @ gain) / rounds - mean**2) / rounds))


def shuffles(rng: Random, rounds: int) -> Ints:
    """The top of each round's deck, with each player's five cards sorted."""
    keys = np.frombuffer(rng.randbytes(4 * rounds * len(BY_NUMBER)), dtype="<u4")
    # The low bits carry the card, so that sorting the keys shuffles the deck.
    decks = np.sort(keys.reshape(rounds, -1) >> 6 << 6 | np.arange(len(BY_NUMBER), dtype="<u4"))
    cards: Ints = (decks[:, :_MOST_CARDS] & 63).astype(np.int64)
    cards[:, :HAND_SIZE].sort()
    cards[:, HAND_SIZE : 2 * HAND_SIZE].sort()
    return cards


def returned(cards: Ints, holds: Ints) -> Ints:
    """What each round returns on a bet of 1."""
    mine, theirs = cards[:, :HAND_SIZE], cards[:, HAND_SIZE : 2 * HAND_SIZE]
    first_draw = np.full(len(cards), 2 * HAND_SIZE)
    my_strength = _after_draw(cards, mine, holds, first_draw)
    their_strength = _after_draw(cards, theirs, _as_the_computer(theirs), first_draw + DRAWN[holds])
    result: Ints = 1 + np.sign(my_strength - their_strength)
    return result


def _after_draw(cards: Ints, hands: Ints, holds: Ints, first_draw: Ints) -> Ints:
    draws = first_draw[:, None] + (1 - HELD).cumsum(axis=1)[holds] - 1
    final = np.where(HELD[holds], hands, np.take_along_axis(cards, draws, axis=1))
    symbols, suits = _symbols_and_suits(np.sort(final))
    suited = (suits == suits[:, :1]).all(axis=1)
    strength: Ints = strengths()[suited.astype(np.int64), number_of(symbols) - FULL.start]
    return strength


def _as_the_computer(hands: Ints) -> Ints:
    symbols, suits = _symbols_and_suits(hands)
    # A suit of four cards takes in one of the first two.
    like_first, like_second = ((suits == suits[:, n, None]) @ (1 << _PLACES) for n in (0, 1))
    draws = FLUSH_DRAW[like_first] | FLUSH_DRAW[like_second]
    holds: Ints = computers_holds()[draws, number_of(symbols) - FULL.start].astype(np.int64)
    return holds


def _symbols_and_suits(hands: Ints) -> tuple[Ints, Ints]:
    ranks, suits = np.divmod(hands, len(Suit))
    return ranks + 1, suits
