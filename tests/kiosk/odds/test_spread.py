from itertools import permutations
from statistics import fmean, pvariance

import pytest
from pytest import approx

from kiosk.cards.card import STANDARD_DECK
from kiosk.engine.game import Wager
from kiosk.games.video_poker.double_up import DoubleUp, DoubleUpRound
from kiosk.odds.spread import round_odds
from tests.rig import setup_from


def usual(name):
    return setup_from().games[name].usual_wager(500)


@pytest.mark.parametrize(
    ("name", "gain", "variance"),
    [
        ("jacks-or-better", -0.004560956, 19.51468),
        ("triple-play", 3 * -0.004560956, 3 * 19.51468 + 6 * 1.96639),  # a covariance for each pair
        ("higher-or-lower", -0.101900585, 16 * 0.2245248538 * (1 - 0.2245248538)),
    ],
)
def test_exact_rounds(name, gain, variance):
    odds = round_odds(setup_from().games[name], usual(name))
    assert (odds.gain / 500, odds.variance / 500**2) == approx((gain, variance), rel=1e-6)


@pytest.mark.parametrize(
    ("name", "gain", "variance"), [("blackjack-simple", -0.0165, 0.97), ("five-card-draw", 0, 1)]
)
def test_approximate_rounds(name, gain, variance):
    odds = round_odds(setup_from().games[name], usual(name))
    assert (odds.gain / 500, odds.variance / 500**2) == approx((gain, variance), abs=0.004)


def test_double_up_over_every_pair_of_cards():
    game = DoubleUp("double-up", "Double Up", 5)
    gains = [DoubleUpRound(game, 1250, two, 1).won - 1250 for two in permutations(STANDARD_DECK, 2)]
    odds = round_odds(game, Wager(1250))
    assert (odds.gain, odds.variance) == (fmean(gains), approx(pvariance(gains)))


def test_a_bet_that_the_game_does_not_take_has_no_odds():
    assert round_odds(setup_from().games["jacks-or-better"], Wager(600)) is None


def test_the_hands_that_were_played_set_the_spread():
    odds = round_odds(setup_from().games["jacks-or-better"], Wager(500, 100))
    expected = 100 * -0.004560956, 100 * 19.51468 + 9900 * 1.96639
    assert (odds.gain / 500, odds.variance / 500**2) == approx(expected, rel=1e-5)


def test_a_side_bet_and_a_jackpot_count_in_the_gain():
    odds = round_odds(setup_from().games["three-card"], Wager(100, 1, (("pair", 200),)))
    assert odds.gain == approx(100 * (0.96627019 - 1) + 200 * (0.97683258 - 1))
    toml = '[games.jacks-or-better]\nprogressive = { hand = "royal-flush", rate = 2 }'
    odds = round_odds(setup_from(toml).games["jacks-or-better"], Wager(500))
    assert odds.gain == approx(500 * (0.02 - 0.004560956))
