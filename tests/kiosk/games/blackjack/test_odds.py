from fractions import Fraction

import pytest
from pytest import approx

from kiosk.cards.card import parse_card, parse_cards
from kiosk.errors import InputError
from kiosk.games.blackjack.analysis.chart import strategy_chart
from kiosk.games.blackjack.analysis.plays import table_return, values_of_plays
from kiosk.games.blackjack.analysis.variance import table_variance
from kiosk.games.blackjack.table_rules import Dealer, Rules, Ties
from kiosk.games.blackjack.totals import Aces
from kiosk.odds.game_odds import odds_of
from tests.rig import setup_from

H17, SIX_TO_FIVE = {"dealer_hits_soft_17": True}, {"natural_pays": Fraction(6, 5)}
NO_DAS, SURRENDER = {"double_after_split": False}, {"surrender": True}
CHASES, NO_PEEK = {"dealer": Dealer.CHASES}, {"peek": False}
ONE_DECK = Rules(decks=1, split_to=3, **NO_DAS)


def gains(rules, hand, up):
    values = values_of_plays(rules, parse_cards(hand), parse_card(up))
    return {move: value - 1 for move, value in values.items()}


# From Eric Farmer's analyzer (possibly-wrong/blackjack), with its strategy CDZ-.
@pytest.mark.parametrize(
    ("rules", "returned"),
    [
        (Rules(), 0.9959713),
        (Rules(**H17), 0.99384611),
        (Rules(**SURRENDER), 0.99669732),
        (Rules(**H17, **SIX_TO_FIVE), 0.98024921),
        (Rules(decks=8), 0.99569419),
        (Rules(decks=2, **H17, **SIX_TO_FIVE, **NO_DAS, **SURRENDER), 0.98167257),
        (ONE_DECK, 1.00040383),
        (Rules(decks=3, split_to=2, double=False, **H17, **SIX_TO_FIVE), 0.96537270),
    ],
)
def test_known_returns(rules, returned):
    assert table_return(rules) == approx(returned, abs=1e-8)


# The Wizard of Odds' figures, as quoted in hhoppe/blackjack. The last is Hoppe's own.
@pytest.mark.parametrize(
    ("keys", "returned"),
    [
        ({"hole_card": False, "surrender": False}, 0.99244),
        ({"double": "10-11"}, 0.99250),
        ({"resplit_aces": True}, 0.99516),
        ({"hit_split_aces": True}, 0.99627),
    ],
)
def test_published_returns(keys, returned):
    assert table_return(Rules(decks=8, **H17 | SURRENDER | keys)) == approx(returned, abs=5e-5)


@pytest.mark.parametrize(
    ("rules", "hand", "up", "known"),
    [
        (Rules(), "Tc 6d", "Th", (-0.540954, -0.534676, -1.069351)),
        (Rules(), "8c 8d", "Th", (-0.536853, -0.535361, -1.070722, -0.474894)),
        (Rules(), "Ac 7d", "9h", (-0.18264, -0.098469, -0.284825)),
        (Rules(), "6c 5d", "Ah", (-0.661883, 0.147596, 0.12971)),
        (Rules(), "Tc 2d", "4h", (-0.211115, -0.210364, -0.420729)),
        (Rules(), "Ac Ad", "6h", (-0.145699, 0.187974, 0.190709, 0.682366)),
        (Rules(), "9c 9d", "7h", (0.399576, -0.587176, -1.174353, 0.363848)),
        (ONE_DECK, "8c 8d", "Ah", (-0.643532, -0.494905, -0.989811, -0.325769)),
        (ONE_DECK, "7c 7d", "Th", (-0.509739, -0.514818, -1.034724, -0.636048)),
    ],
)
def test_known_plays(rules, hand, up, known):
    plays = dict(zip(("stay", "hit", "double", "split"), known, strict=False))
    assert gains(rules, hand, up) == approx(plays, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "returned"),
    [
        ("blackjack-simple", 0.98346150877),
        ("twenty-one-ace-low", 0.92569039493),
        ("twenty-one-ace-high", 0.77509130507),
    ],
)
def test_the_other_built_in_tables(name, returned):
    assert table_return(setup_from().games[name].rules) == approx(returned, abs=1e-10)


# From a separate program that deals out every card, the hole card included. It cannot split.
@pytest.mark.parametrize(
    ("keys", "returned", "variance"),
    [
        ({"decks": 2, "aces": Aces.HIGH, **CHASES}, 0.913184099955, 1.044138),
        ({"decks": 8, **NO_PEEK, **SURRENDER}, 1.001228914443, 1.141239),
        ({"decks": 2, "aces": Aces.HIGH, "ties": Ties.DEALER_AT_21}, 1.002439404106, 1.299281),
        (
            {"decks": 8, "first_cards": 1, "aces": Aces.LOW, "ties": Ties.DEALER, **H17},
            *(0.865623310698, 1.266651),
        ),
        (
            {"decks": 5, "first_cards": 1, "ties": Ties.DEALER, "double": False} | H17 | SURRENDER,
            *(0.850497179628, 0.977649),
        ),
    ],
)
def test_odd_tables(keys, returned, variance):
    rules = Rules(split_to=1, **keys)
    assert table_return(rules) == approx(returned, abs=1e-11)
    assert table_variance(rules) == approx(variance, rel=0.005)


def test_the_variance_counts_split_hands_as_sharing_a_dealer():
    assert table_variance(Rules(split_to=2)) == approx(1.14654005801**2, rel=0.002)  # Farmer's
    assert table_variance(Rules()) > table_variance(Rules(split_to=2))


def test_only_the_plays_that_the_rules_allow_are_valued():
    rules = Rules(**SURRENDER)
    assert gains(rules, "Tc 6d", "Th")["surrender"] == approx(-0.5)
    assert set(gains(rules, "Tc 4d 2s", "Th")) == {"hit", "stay"}
    assert set(gains(rules, "Tc 4d 7s", "Th")) == {"stay"}
    assert gains(rules, "Ac Kd", "Th") == approx({"stay": 1.5})
    assert "split" in gains(rules, "Tc Kd", "Th")


def test_a_hint_counts_the_cards_towards_a_charlie():
    odds = odds_of(setup_from("[games.blackjack]\ncharlie = 5").games["blackjack"])

    def hint(cards):
        return {
            play.name: play.gain for play in odds.hint(100, parse_cards(cards), parse_card("5h"))
        }

    assert hint("Tc 4d")["stay"] > hint("Tc 4d")["hit"]
    assert hint("2c 3d 4s 5s")["stay"] < hint("2c 3d 4s 5s")["hit"]
    assert hint("2c 3d 4s 5s 2d") == approx({"stay": 1})
    with pytest.raises(InputError, match="has won at 5 cards"):
        hint("2c 3d 4s 5s 2d 2h")


def row(chart, hand):
    return "".join("P" if best == "split" else best[0].upper() for best, _ in chart[hand].values())


def test_the_chart_is_basic_strategy():
    chart = strategy_chart(Rules())
    assert list(chart["Hard 9"]) == [*map(str, range(2, 11)), "A"]
    known = {
        "Hard 8": "HHHHHHHHHH",
        "Hard 9": "HDDDDHHHHH",
        "Hard 11": "DDDDDDDDDH",
        "Hard 12": "HHSSSHHHHH",
        "Hard 16": "SSSSSHHHHH",
        "Hard 17": "SSSSSSSSSS",
        "Soft 13": "HHHDDHHHHH",
        "Soft 18": "SDDDDSSHHH",
        "Pair of 4s": "HHHPPHHHHH",
        "Pair of 9s": "PPPPPSPPSS",
        "Pair of As": "PPPPPPPPPP",
    }
    assert {hand: row(chart, hand) for hand in known} == known
    assert (chart["Soft 17"]["6"].otherwise, chart["Soft 18"]["6"].otherwise) == ("hit", "stay")


def test_the_chart_follows_the_rules_in_force():
    chart = strategy_chart(Rules(**H17, **NO_DAS, **SURRENDER))
    assert row(chart, "Hard 11") == "DDDDDDDDDD"
    assert row(chart, "Pair of 4s") == "HHHHHHHHHH"
    assert chart["Hard 17"]["A"] == ("surrender", "stay")
    chart = strategy_chart(setup_from().games["twenty-one-ace-low"].rules)
    assert chart["Lone A"] == {"Any": ("hit", "hit")}
    assert not [hand for hand in chart if hand.startswith(("Soft", "Pair"))]


def test_the_european_chart_risks_less_against_a_ten_or_an_ace():
    chart = strategy_chart(setup_from().games["blackjack-european"].rules)
    known = {"Hard 11": "DDDDDDDDHH", "Pair of 8s": "PPPPPPPPHH", "Pair of As": "PPPPPPPPPH"}
    assert {hand: row(chart, hand) for hand in known} == known
    assert row(chart, "Soft 17") == "HHHHHHHHHH"


def test_a_charlie_chart_has_rows_for_longer_hands():
    chart = strategy_chart(Rules(charlie=5))
    assert (row(chart, "Hard 14"), row(chart, "Hard 14, 4+ cards")) == ("SSSSSHHHHH", "H" * 10)
    assert row(chart, "Soft 20, 4+ cards") == "H" * 10
    assert not [hand for hand in chart if "5+" in hand]
