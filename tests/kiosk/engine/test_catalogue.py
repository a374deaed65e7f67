import json

import pytest

from kiosk.engine.catalogue import KINDS, full_definition, game_from_definition
from kiosk.errors import InputError
from tests.rig import EVERY_GAME, HOME_MADE, HOME_MADE_GAMES, setup_from

MY_POKER = """
[games.my-poker]
kind = "video-poker"
wild = "joker"
pays = { flush = 0.01, straight = [0, 0, 1.5, 2, 1000000] }
"""


@pytest.mark.parametrize("name", [*EVERY_GAME, *HOME_MADE_GAMES, "my-poker"])
def test_a_game_is_rebuilt_from_its_stored_definition(name):
    game = setup_from(HOME_MADE + MY_POKER).games[name]
    assert game_from_definition(name, json.loads(json.dumps(full_definition(game)))) == game


def test_a_built_in_name_changes_only_the_rows_that_it_gives():
    changed = setup_from("[games.bonus-poker.pays]\nflush = 6\ntwo-pair = 0").games["bonus-poker"]
    expected = setup_from().games["bonus-poker"].definition()["pays"]
    expected["flush"] = ["6", "12", "18", "24", "30"]
    del expected["two-pair"]
    assert changed.definition()["pays"] == expected


def test_a_definition_that_makes_no_sense_is_refused():
    with pytest.raises(ValueError, match='the kind of game "snap" is not installed'):
        game_from_definition("snap", {"kind": "snap"})


def test_every_kind_has_a_built_in_game_for_the_property_tests_to_play():
    assert {game.kind for game in setup_from().games.values()} == set(KINDS)


@pytest.mark.parametrize(
    ("game", "lines", "key"),
    [
        ("blackjack", "decks = 0", "decks"),
        ("blackjack", "decks = 9", "decks"),
        ("blackjack", "min_bet = 10\nmax_bet = 5", "min_bet"),
        ("blackjack", "min_bet = 0", "min_bet"),
        ("blackjack", "bet_step = 5", "max_bet"),
        ("blackjack", "max_bet = 5000", "bet_step"),
        ("blackjack", 'natural_pays = "4:3"', "natural_pays"),
        ("blackjack", 'natural_pays = "4:3"\nmin_bet = 3', "natural_pays"),
        ("blackjack", 'natural_pays = "2:3"', "natural_pays"),
        ("blackjack", 'natural_pays = "3:0"', "natural_pays"),
        ("blackjack", "decks = 1\nshuffle_under = 53", "shuffle_under"),
        ("blackjack", "split_to = 5", "split_to"),
        ("blackjack", 'surrender = "late"', "surrender"),
        ("blackjack", "hands = 3", "hands"),
        ("triple-play", "hands = 4", "hands"),
        ("triple-play", "double_up = 11", "double_up"),
        ("triple-play", "pays.flush = 0.005", "pays.flush"),
        ("higher-or-lower", "deck = 2", "deck"),
        ("higher-or-lower", "deck = 5", "calls"),
        ("higher-or-lower", "calls = 0", "calls"),
        ("higher-or-lower", "prize = 2.555", "prize"),
        ("higher-or-lower-52", "calls = 8", "calls"),
        ("higher-or-lower-52", 'pictures = "shirts"', "pictures"),
        ("five-card-draw", "decks = 2", "decks"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_by_their_key(game, lines, key):
    with pytest.raises(InputError) as refusal:
        setup_from(f"[games.{game}]\n{lines}")
    [fault] = str(refusal.value).splitlines()
    assert f"games.{game}.{key}: " in fault


def test_double_up_is_no_name_for_a_game():
    with pytest.raises(InputError, match="use another name"):
        setup_from('[games.double-up]\nkind = "blackjack"')
