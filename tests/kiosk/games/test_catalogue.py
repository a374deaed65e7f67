import json

import pytest

from kiosk.games.catalogue import full_definition, game_from_definition
from tests.rig import EVERY_GAME, setup_from

HOME_MADE = """
[games.my-poker]
kind = "video-poker"
wild = "joker"
pays = { flush = 0.01, straight = [0, 0, 1.5, 2, 1000000] }
"""


@pytest.mark.parametrize("name", [*EVERY_GAME, "my-poker"])
def test_a_game_is_rebuilt_from_its_stored_definition(name):
    game = setup_from(HOME_MADE).games[name]
    assert game_from_definition(name, json.loads(json.dumps(full_definition(game)))) == game


def test_a_built_in_name_changes_only_the_rows_that_it_gives():
    changed = setup_from("[games.bonus-poker.pays]\nflush = 6\ntwo-pair = 0").games["bonus-poker"]
    expected = setup_from().games["bonus-poker"].definition()["pays"]
    expected["flush"] = ["6", "12", "18", "24", "30"]
    del expected["two-pair"]
    assert changed.definition()["pays"] == expected


def test_a_definition_that_makes_no_sense_is_refused():
    with pytest.raises(ValueError, match="the rules of snap cannot be read"):
        game_from_definition("snap", {"kind": "snap"})
