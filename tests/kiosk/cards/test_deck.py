from collections import Counter
from itertools import permutations, product
from math import sqrt
from random import Random

import pytest

from kiosk.cards.card import STANDARD_DECK, parse_cards
from kiosk.cards.deck import shuffled, with_on_top
from kiosk.errors import InputError

SHUFFLES = 6000
DEVIATIONS_ALLOWED = 5


def swapping_with_any_place(cards, rng):
    order = list(cards)
    for place in range(len(order)):
        other = rng.randrange(len(order))
        order[place], order[other] = order[other], order[place]
    return tuple(order)


def sattolo(cards, rng):
    """Fisher–Yates, off by one: no card may stay where it is."""
    order = list(cards)
    for place in range(len(order) - 1, 0, -1):
        other = rng.randrange(place)
        order[place], order[other] = order[other], order[place]
    return tuple(order)


def looks_even(counts, cells, freedom):
    """Pearson's chi-squared test."""
    expected = counts.total() / len(cells)
    chi_squared = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return chi_squared < freedom + DEVIATIONS_ALLOWED * sqrt(2 * freedom)


def puts_every_card_everywhere(shuffle):
    rng, counts = Random(1), Counter()
    for _ in range(SHUFFLES):
        counts.update(enumerate(shuffle(STANDARD_DECK, rng)))
    return looks_even(counts, list(product(range(52), STANDARD_DECK)), freedom=52 * 51)


def gives_every_order_of_four(shuffle):
    rng, cards = Random(1), STANDARD_DECK[:4]
    counts = Counter(shuffle(cards, rng) for _ in range(SHUFFLES))
    return looks_even(counts, list(permutations(cards)), freedom=23)


@pytest.mark.parametrize("trial", [puts_every_card_everywhere, gives_every_order_of_four])
class TestFairness:
    def test_the_shuffle_passes(self, trial):
        assert trial(shuffled)

    @pytest.mark.parametrize("flawed", [swapping_with_any_place, sattolo])
    def test_a_flawed_shuffle_is_caught(self, trial, flawed):
        assert not trial(flawed)


def test_stacking_moves_cards_and_leaves_the_rest_in_order():
    deck = parse_cards("2c 3c 4c 3c 5c")
    assert with_on_top(parse_cards("5c 3c"), deck) == parse_cards("5c 3c 2c 4c 3c")


@pytest.mark.parametrize(
    ("top", "complaint"), [("Jk", "has no Jk"), ("As 2c As", "As is stacked 2 times")]
)
def test_a_card_that_the_deck_cannot_supply_is_refused(top, complaint):
    with pytest.raises(InputError, match=complaint):
        with_on_top(parse_cards(top), STANDARD_DECK)
