"""The poker hand that each set of five ranks stands for, suited or not."""

import numpy as np

from kiosk.cards.card import DEUCE
from kiosk.cards.poker import HAND_SIZE, Shape
from kiosk.odds.arrays import Ints
from kiosk.odds.poker.rank_sets import MEMBERS, WILD

HANDS = MEMBERS[HAND_SIZE]
WILDS = (HANDS == WILD).sum(axis=1)
NATURAL: Ints = np.flatnonzero(WILDS == 0)  # the sets of five without a wild card


def shapes_of(rows: Ints) -> list[tuple[int, int, Shape]]:
    """The hands of these sets, and where each lies in an array of [suited, set of five]."""
    ranks = map(tuple, (HANDS[rows] + DEUCE - 1).tolist())
    plain = [(0, row, Shape(five, False)) for row, five in zip(rows.tolist(), ranks, strict=True)]
    unpaired = ((row, shape.ranks) for _, row, shape in plain if len(set(shape.ranks)) == HAND_SIZE)
    return plain + [(1, row, Shape(five, True)) for row, five in unpaired]
