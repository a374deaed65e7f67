"""Which of a pay table's hands each set of five ranks is paid for."""

import numpy as np

from kiosk.cards.card import DEUCE
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.games.video_poker.pay_hands import ANY_WILDS, PayHand
from kiosk.odds.arrays import Ints
from kiosk.odds.large_tables import large_table
from kiosk.odds.poker.rank_sets import (
    FULL,
    GROWN,
    OF_SIZE,
    SETS,
    WILD,
    are_wild,
    number_of,
    ranks_by_symbol,
)
from kiosk.odds.poker.shapes import HANDS, WILDS


@large_table("video-poker", maxsize=2)
def hand_classes(wild: Wild, hands: tuple[PayHand, ...]) -> Ints:
    """[suited, set of five]: the place of the first hand that it contains, or else len(hands)."""
    bit = 1 << np.arange(len(hands) + 1)  # one for each hand, and the last for none
    natural = bit[:-1] @ np.array([hand.natural for hand in hands], dtype=bool)
    suited = bit[:-1] @ np.array([hand.suited for hand in hands], dtype=bool)
    allowed = np.array([[n in hand.wilds for hand in hands] for n in ANY_WILDS], bool) @ bit[:-1]

    # These two are by the symbols of a game with no wild rank, in which only WILD is wild.
    as_printed = _contained(hands)
    at_best = _with_stand_ins(as_printed)
    printed = (np.array(ranks_by_symbol(wild)) - DEUCE + 1).clip(WILD)[HANDS]
    wilds = are_wild(HANDS, wild)

    found = as_printed[_place_of(printed)] & natural
    found |= at_best[_place_of(np.where(wilds, WILD, printed))] & ~natural
    found = found & allowed[wilds.sum(axis=1)] | bit[-1]
    found = np.array([found & ~suited, found])
    lowest_bits: Ints = found & -found
    return np.searchsorted(bit, lowest_bits)


def _contained(hands: tuple[PayHand, ...]) -> Ints:
    """[set of five]: a bit for each hand that has one of its lists of ranks in the set."""
    bits = np.zeros(SETS, dtype=np.int64)
    for place, hand in enumerate(hands):
        symbols = np.array(hand.rank_lists, dtype=np.int64) - DEUCE + 1
        bits[number_of(np.sort(symbols))] |= 1 << place
    for rows in OF_SIZE[:HAND_SIZE]:
        np.bitwise_or.at(bits, GROWN[rows], bits[rows, None])
    return bits[FULL]


def _with_stand_ins(contained: Ints) -> Ints:
    """A set contains whatever it would with any rank in its wild card's place."""
    bits = contained.copy()
    for wilds in range(1, HAND_SIZE + 1):
        rows = np.flatnonzero(wilds == WILDS)
        stand_ins = GROWN[number_of(HANDS[rows, 1:]), WILD + 1 :] - FULL.start
        bits[rows] = np.bitwise_or.reduce(bits[stand_ins], axis=-1)
    return bits


def _place_of(fives: Ints) -> Ints:
    return number_of(np.sort(fives)) - FULL.start
