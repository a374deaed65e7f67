from collections import Counter
from itertools import combinations, pairwise

import pytest

from kiosk.cards.card import STANDARD_DECK, parse_cards
from kiosk.cards.poker import Category, Wild, rank_hand, readings, shape_of

# How many hands there are of each kind, and how many different strengths among them.
TEXTBOOK = {
    Category.STRAIGHT_FLUSH: (40, 10),
    Category.FOUR_OF_A_KIND: (624, 156),
    Category.FULL_HOUSE: (3_744, 156),
    Category.FLUSH: (5_108, 1_277),
    Category.STRAIGHT: (10_200, 10),
    Category.THREE_OF_A_KIND: (54_912, 858),
    Category.TWO_PAIR: (123_552, 858),
    Category.PAIR: (1_098_240, 2_860),
    Category.HIGH_CARD: (1_302_540, 1_277),
}

WEAKEST_FIRST = {
    "7c 5d 4h 3s 2c": "the worst hand",
    "Ac Kd Qh Js 8c": "ace high",
    "Ac Kd Qh Js 9c": "the fifth card decides",
    "2c 2d Ah Ks Qc": "any pair beats it",
    "3c 3d 6h 4s 2c": "the pair counts before its kickers",
    "3c 3d 6h 5s 2c": "second kicker",
    "3c 3d 6h 5s 4c": "third kicker",
    "Qc Qd Jh Js Ac": "two pair",
    "Kc Kd 2h 2s Ac": "the top pair counts first",
    "Kc Kd 3h 3s 2c": "then the second",
    "Kc Kd 3h 3s 4c": "then the kicker",
    "2c 2d 2h As Kc": "three of a kind",
    "3c 3d 3h 5s 2c": "the three count before their kickers",
    "3c 3d 3h 5s 4c": "last kicker",
    "Ac 2d 3h 4s 5c": "the lowest straight",
    "2c 3d 4h 5s 6c": "six high",
    "9c Td Jh Qs Kc": "king high",
    "Tc Jd Qh Ks Ac": "ace high",
    "7c 5c 4c 3c 2c": "the lowest flush",
    "Ac Kc Qc Jc 8c": "ace high",
    "Ac Kc Qc Jc 9c": "the fifth card decides",
    "2c 2d 2h As Ac": "full house",
    "3c 3d 3h 2s 2c": "the three count before the pair",
    "3c 3d 3h 4s 4c": "then the pair",
    "2c 2d 2h 2s Ac": "four of a kind",
    "3c 3d 3h 3s 2c": "the four count before the kicker",
    "3c 3d 3h 3s 4c": "then the kicker",
    "Ac Ad Ah As Kc": "the best four",
    "Ac 2c 3c 4c 5c": "the lowest straight flush",
    "2c 3c 4c 5c 6c": "six high",
    "Tc Jc Qc Kc Ac": "the royal",
}


def rank(cards, wild=Wild.NONE):
    return rank_hand(parse_cards(cards), wild)


def test_all_hands_give_the_textbook_counts():
    strengths = Counter()
    for shape, count in Counter(map(shape_of, combinations(STANDARD_DECK, 5))).items():
        strengths[max(readings(shape))] += count  # as `rank_hand` does, but once for each shape
    found = {}
    for reading, count in strengths.items():
        hands, distinct = found.get(reading.category, (0, 0))
        found[reading.category] = hands + count, distinct + 1
    assert found == TEXTBOOK
    assert (strengths.total(), len(strengths)) == (2_598_960, 7_462)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(WEAKEST_FIRST)))
def test_hands_rank_with_their_kickers(weaker, stronger):
    assert rank(weaker) < rank(stronger), WEAKEST_FIRST[stronger]


def test_suits_and_order_break_no_tie():
    assert rank("Ks Kd 9h 4c 2c") == rank("2s 4d Kh 9d Kc")


@pytest.mark.parametrize(
    ("cards", "wild", "category", "top"),
    [
        ("Ah 2h 3h 4h 5h", Wild.NONE, Category.STRAIGHT_FLUSH, 5),
        ("9c Td Jh Qs Kc", Wild.NONE, Category.STRAIGHT, 13),
        ("Qc Kd Ah 2s 3c", Wild.NONE, Category.HIGH_CARD, 14),
        ("Qc Kc Ac 2c 3c", Wild.NONE, Category.FLUSH, 14),
        ("5c 6d Jk 8s 9c", Wild.JOKER, Category.STRAIGHT, 9),
        ("5c 6d 7h 8s Jk", Wild.JOKER, Category.STRAIGHT, 9),
        ("5c 6d Jk 9s Tc", Wild.JOKER, Category.PAIR, 10),
        ("Kc Ad Jk 3s 4c", Wild.JOKER, Category.PAIR, 14),
        ("5c 6d 2h 2s 9c", Wild.DEUCES, Category.STRAIGHT, 9),
        ("Ac 2d 3c 4c 5c", Wild.DEUCES, Category.STRAIGHT_FLUSH, 5),
        ("9c 9d 9h 9s Jk", Wild.JOKER, Category.FIVE_OF_A_KIND, 9),
    ],
)
def test_awkward_hands(cards, wild, category, top):
    reading = rank(cards, wild)
    assert (reading.category, reading.ranks[0]) == (category, top)
