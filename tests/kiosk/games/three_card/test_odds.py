from itertools import combinations
from statistics import fmean, pvariance

import numpy as np
import pytest
from pytest import approx

from kiosk.cards.card import STANDARD_DECK, parse_cards
from kiosk.errors import InputError
from kiosk.games.three_card.hands import strength_of
from kiosk.games.three_card.rules import ThreeCardRound
from kiosk.odds.game_odds import best_return, odds_of
from tests.rig import setup_from

HANDS = list(combinations(STANDARD_DECK, 3))
USUAL = setup_from().games["three-card"]
CHANGED = setup_from(
    "[games.three-card]\nante_bonus = { straight = 0, straight-flush = 50 }\n"
    "side_bets.pair = { flush = 3, three-of-a-kind = 33 }"
).games["three-card"]


def gain(cards):
    """In antes, for a hand that is played."""
    end = ThreeCardRound(CHANGED, 100, 0, cards, "play")
    return (end.won - end.staked) / 100


def test_the_figures_match_an_independent_enumeration():
    odds = odds_of(USUAL)
    assert best_return(USUAL, 500).value == approx(0.96627019, abs=1e-8)
    assert odds.side_bets()["pair"].value == approx(0.97683258, abs=1e-8)
    assert odds.details(500).json["lowest_hand_to_play"] == "Q 6 4"


def test_the_return_and_variance_are_those_of_the_rules_over_every_pair_of_hands():
    """A round depends on the two strengths, so the rules settle one for each way that it ends."""
    strengths = sorted(set(map(strength_of, HANDS)))
    order = {strength: place for place, strength in enumerate(strengths)}
    places = np.array([order[strength_of(hand)] for hand in HANDS])
    qualifies = np.array([strength_of(hand).qualifies for hand in HANDS])
    lacks = {card: np.array([card not in hand for hand in HANDS]) for card in STANDARD_DECK}
    means, squares = [], []
    for place in range(len(strengths)):
        endings = [~qualifies, *(qualifies & (np.sign(places - place) == n) for n in (-1, 0, 1))]
        mine = [HANDS[n] for n in np.flatnonzero(places == place)]
        pays = {}
        for hand in mine:
            possible = lacks[hand[0]] & lacks[hand[1]] & lacks[hand[2]]
            counts = [np.count_nonzero(possible & ending) for ending in endings]
            for n, ending in enumerate(endings):
                if counts[n] and n not in pays:
                    theirs = HANDS[np.argmax(possible & ending)]
                    pays[n] = gain(hand + theirs)
            mean, square = (sum(counts[n] * pays[n] ** k for n in pays) / 18424 for k in (1, 2))
            means.append(max(mean, -1))
            squares.append(square if mean > -1 else 1)
    assert best_return(CHANGED, 100).value == approx(1 + fmean(means), abs=1e-12)
    assert odds_of(CHANGED).variance(100) == approx(fmean(squares) - fmean(means) ** 2)


def test_the_pair_bets_odds_are_those_of_the_rules_over_every_hand():
    pays = [ThreeCardRound(CHANGED, 100, 100, hand, "fold").won / 100 for hand in HANDS]
    assert odds_of(CHANGED).side_bets()["pair"] == approx((fmean(pays), pvariance(pays)))


@pytest.mark.parametrize(
    ("hand", "best"), [("Qs 6d 4c", "play"), ("Qs 6d 3c", "fold"), ("Ah 2c 3d", "play")]
)
def test_a_move_is_worth_what_the_rules_pay_against_every_dealer(hand, best):
    mine = parse_cards(hand)
    deals = [mine + theirs for theirs in HANDS if not set(theirs) & set(mine)]
    dealt = ThreeCardRound(USUAL, 100, 200, deals[0])
    played = fmean(ThreeCardRound(USUAL, 100, 200, cards, "play").won for cards in deals)
    ends = {"fold": dealt.play("fold").round.won, "play": played - 100}
    assert odds_of(USUAL).values_of_moves(dealt.table(), ["play", "fold"]) == approx(ends)
    hints = {play.name: play.gain for play in odds_of(USUAL).hint(100, mine, None)}
    assert hints == approx({"fold": -1, "play": (ends["play"] - ends["fold"]) / 100 - 1})
    assert max(hints, key=hints.get) == best


@pytest.mark.parametrize(
    ("cards", "fault"),
    [("Qs 6d", "has 3 cards, not 2"), ("Qs Qs 4c", "Qs is repeated"), ("Qs 6d Jk", "no joker")],
)
def test_a_hint_refuses_a_hand_that_cannot_be(cards, fault):
    with pytest.raises(InputError, match=fault):
        odds_of(USUAL).hint(100, parse_cards(cards), None)
