from random import Random

import numpy as np
from pytest import approx

from kiosk.cards.card import parse_cards
from kiosk.games.five_card_draw.equivalent_pay_table import expected_returns
from kiosk.games.five_card_draw.opponent import computer_holds
from kiosk.games.five_card_draw.rules import DrawRound
from kiosk.games.five_card_draw.simulation import BY_NUMBER, draw_return, returned, shuffles


def test_the_simulation_pays_each_round_as_the_real_rules_do():
    rng = Random(2)
    decks = shuffles(rng, 4000)
    holds = [rng.randrange(32) for _ in decks]
    rounds = [
        DrawRound(1, tuple(BY_NUMBER[n] for n in deck), places(held), drawn=True)
        for deck, held in zip(decks.tolist(), holds, strict=True)
    ]
    assert returned(decks, np.array(holds)).tolist() == [each.won for each in rounds]
    assert {len(computer_holds(each.cards[5:10])) for each in rounds} == {1, 2, 3, 4, 5}


def test_shuffles_repeat_no_card_and_favour_none():
    decks = shuffles(Random(3), 5200)
    assert {len(set(deck)) for deck in decks.tolist()} == {20}
    assert np.bincount(decks[:, :5].ravel()).tolist() == approx([500] * 52, abs=90)


def test_the_return_is_labelled_as_simulated_and_is_near_evens():
    par = draw_return()
    assert 0 < par.error < 0.002
    assert par.value == approx(1, abs=3 * par.error)
    assert str(par).endswith("by simulation")


def test_a_hold_is_worth_about_what_it_returns_in_play():
    mine, rng = parse_cards("3c 8d 8h Js Kc"), Random(4)
    rest = [n for n, card in enumerate(BY_NUMBER) if card not in mine]
    orders = (rng.sample(rest, 15) for _ in range(10_000))
    first = [BY_NUMBER.index(card) for card in mine]
    decks = np.array([[*first, *sorted(order[:5]), *order[5:]] for order in orders])
    values = expected_returns(mine)
    assert values.index(max(values)) == 0b00110
    for held in (0, 0b00110, 0b11000, 0b11111):
        assert values[held] == approx(returned(decks, np.full(len(decks), held)).mean(), abs=0.05)


def places(mask):
    return frozenset(place for place in range(5) if mask >> place & 1)
