"""Hands sorted by the names that they contain, which is all that a pay table asks of them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.games.video_poker.pay_hands import PayHand, pay_hands_in_shape
from kiosk.odds.arrays import Ints
from kiosk.odds.poker.rank_sets import FULL, GROWN, SETS, WILD, number_of
from kiosk.odds.poker.shapes import HANDS, NATURAL, WILDS, shapes_of

_BIT = {hand: 1 << place for place, hand in enumerate(PayHand)}


class HandClasses(NamedTuple):
    names: list[frozenset[PayHand]]
    of: Ints  # [suited, set of five]: its place in `names`


@cache
def hand_classes(wild: Wild) -> HandClasses:
    bits = _natural_bits() if wild is Wild.NONE else _wild_bits(wild)
    kinds = sorted(set(bits.ravel().tolist()))
    names = [frozenset(hand for hand, bit in _BIT.items() if kind & bit) for kind in kinds]
    return HandClasses(names, np.searchsorted(kinds, bits))


@cache
def _natural_bits() -> Ints:
    """The names in each hand with no wild card, as the rules that pay the player give them."""
    sorts = _without_idle_kickers(HANDS[NATURAL])
    specimens = np.zeros(SETS, dtype=np.int64)
    specimens[sorts] = NATURAL
    bits = np.zeros((2, len(HANDS)), dtype=np.int64)
    for suited, row, shape in shapes_of(specimens[np.flatnonzero(specimens)]):
        bits[suited, row] = sum(_BIT[hand] for hand in pay_hands_in_shape(shape, Wild.NONE))
    bits[:, NATURAL] = bits[:, specimens[sorts]]
    bits[1] |= bits[0]
    return bits


def _without_idle_kickers(hands: Ints) -> Ints:
    """An unmatched card counts towards a name only beside four of a kind, or in a straight."""
    copies = (hands[:, :, None] == hands[:, None, :]).sum(axis=2)
    most = copies.max(axis=1)
    four_in_a_row = (most == 1) & (hands[:, 3] - hands[:, 0] == 3)
    return number_of(np.sort(hands * ((copies > 1) | ((most == 4) | four_in_a_row)[:, None])))


def _wild_bits(wild: Wild) -> Ints:
    """A hand contains whatever it would with any rank in its wild card's place."""
    bits = _natural_bits().copy()
    royal, four_deuces = _BIT[PayHand.ROYAL_FLUSH], _BIT[PayHand.FOUR_DEUCES]
    for wilds in range(1, HAND_SIZE):
        rows = np.flatnonzero(wilds == WILDS)
        stand_ins = GROWN[number_of(HANDS[rows, 1:]), WILD + 1 :] - FULL.start
        found = np.bitwise_or.reduce(bits[:, stand_ins], axis=-1)
        found |= (found & royal > 0) * _BIT[PayHand.WILD_ROYAL_FLUSH]
        # These two are made by the cards themselves, never by standing in.
        deuces = (HANDS[rows] == (WILD if wild is Wild.DEUCES else WILD + 1)).sum(axis=1)
        bits[:, rows] = found & ~royal & ~four_deuces | (deuces == 4) * four_deuces
    return bits
