import json
import os

import pytest
from pytest import approx

from kiosk.cli import main


@pytest.fixture
def hint(capsys):
    def run(words):
        return main(["hint", *words.split(), "--config", os.devnull]), *capsys.readouterr()

    return run


def plays(hint, words):
    status, output, _ = hint(f"{words} --json")
    assert status == 0
    return json.loads(output)["plays"]


def test_all_32_holds_best_first(hint):
    holds = plays(hint, "jacks-or-better Js Jd 2c 7h 9s")
    assert holds[0] == {"hold": ["Js", "Jd"], "ev": approx(1.53654024)}
    assert len({tuple(play["hold"]) for play in holds}) == 32
    assert holds == sorted(holds, key=lambda play: -play["ev"])
    assert plays(hint, "triple-play Js Jd 2c 7h 9s")[0]["ev"] == approx(1.53654024)


def test_cards_as_people_type_them_and_the_bet(hint):
    assert plays(hint, "jacks-or-better 10♠,JS --bet 1 qs k♠ As")[0]["ev"] == 250
    assert hint("jacks-or-better Ts Js Qs Ks As")[1].splitlines()[1].endswith(" 800.000000")


def test_video_poker_adds_the_line_of_its_strategy_card(hint):
    by_card = json.loads(hint("jacks-or-better Js 2c Jd 7h 9s --json")[1])["by_card"]
    assert by_card["hold"] == ["Js", "Jd"]
    last = hint("jacks-or-better Js 2c Jd 7h 9s")[1].splitlines()[-1]
    assert last == f"By the strategy card, hold Js Jd: line {by_card['line']}, High pair"
    assert "by_card" not in hint("five-card-draw Js Jd 2c 7h 9s --json")[1]


def test_blackjack_plays_best_first(hint):
    found = [(play["action"], play["ev"]) for play in plays(hint, "blackjack 8c 8c --dealer Th")]
    known = [("split", -0.474894), ("hit", -0.535361), ("stay", -0.536853), ("double", -1.070722)]
    assert found == [(action, approx(ev, abs=1e-6)) for action, ev in known]
    assert hint("blackjack Tc 6d --dealer Th")[1].splitlines()[1].split() == ["hit", "-0.534676"]


def test_the_last_call_counts_the_cards_that_are_gone(hint):
    higher, lower = plays(hint, "higher-or-lower 1 2 3 4 11")
    assert higher == {"action": "higher", "ev": approx(4 * 9 / 15 - 1), "win_chance": 9 / 15}
    assert lower["win_chance"] == 6 / 15


def test_five_card_draw_says_that_it_is_approximate(hint):
    assert "approximate" in hint("five-card-draw Js Jd 2c 7h 9s")[1]
    assert json.loads(hint("five-card-draw Js Jd 2c 7h 9s --json")[1])["approximate"] is True


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("jacks-or-better Js js 2c 3c 4c", "Js is repeated"),
        ("joker-poker Jk Jk 2c 3c 4c", "Jk is repeated"),
        ("twenty-one-ace-high Tc 5c --dealer Tc", "Tc is repeated"),
        ("blackjack 2c 2c 2c 2c 2c 2c --dealer 2c", "given 7 times, but blackjack has 6"),
        ("higher-or-lower 4 9 4", "4 is repeated"),
        ("jacks-or-better", "has 5 cards, not 0"),
        ("jacks-or-better Js 2c 3c 4c", "has 5 cards, not 4"),
        ("five-card-draw Js 2c 3c 4c 5c 6c", "has 5 cards, not 6"),
        ("blackjack Tc --dealer 2c", "at least 2 cards, not 1"),
        ("higher-or-lower 1 2 3 4 5 6", "1 to 5 cards before a call, not 6"),
        ("deuces-wild Jk 2c 3c 4c 5c", "deuces-wild has no joker"),
        ("blackjack Tc 6c --dealer Jk", "blackjack has no joker"),
        ("higher-or-lower 21", "has no card 21"),
        ("jacks-or-better Xx 2c 3c 4c 5c", 'unknown card "Xx"'),
        ("blackjack Tc Td 5c --dealer 2c", "Tc Td 5c is bust, at 25"),
        ("twenty-one-ace-high Ac Ad --dealer 5c", "Ac Ad is bust, at 22"),
        ("higher-or-lower-repeats 4 4", "that round is lost"),
        ("jacks-or-better Js 2c 3c 4c 5c --bet 6", "a bet of 6 is out of range"),
        ("blackjack Tc 6c", "name the dealer's up card"),
        ("blackjack Tc 6c --dealer 2c,3c", "--dealer takes the one card"),
        ("twenty-one-ace-low Tc --dealer 2c", "the dealer shows no card"),
        ("jacks-or-better Js 2c 3c 4c 5c --dealer 9c", "--dealer is for blackjack"),
    ],
)
def test_bad_input_is_named(hint, words, message):
    status, output, errors = hint(words)
    assert (status, output) == (2, "")
    assert message in errors
