from itertools import product

import pytest

from kiosk.buttons import HOLDS
from kiosk.engine.catalogue import MOST_GAMES
from tests.rig import EVERY_GAME, panel_with


def lobby_of(size):
    names = [f"game-{number}" for number in range(size)]
    tables = (f'[games.{name}]\nkind = "video-poker"\npays.flush = 6\n' for name in names)
    return f"[cabinet]\ngames = {names}\n" + "".join(tables)


def games_within_reach(cabinet):
    """Presses every lit key on every screen of the lobby."""
    here = cabinet.state
    assert 1 <= len(cabinet.view.tiles) <= 5
    for button in cabinet.shown["soft_keys"]:
        cabinet.state = here
        if cabinet.press(button).shown["mode"] == "lobby":
            yield from games_within_reach(cabinet)
        else:
            yield cabinet.shown["game"]


def test_every_built_in_game_is_within_reach(cabinet):
    assert sorted(games_within_reach(cabinet.insert(1).choose("Games"))) == sorted(EVERY_GAME)


@pytest.mark.parametrize("after_a_win", [False, True])
def test_any_built_in_game_is_four_presses_away_on_a_seven_button_panel(make_cabinet, after_a_win):
    cabinet = make_cabinet(panel_with("bet")).insert(1)
    if after_a_win:
        cabinet.stack("2c 3c 4c 5c 6c  Js Jd 2d 7h 9s").press("deal", "deal")
    states, opened = [cabinet.press(cabinet.keys["Games"]).state], set()
    for _ in range(3):
        screens, states = states, []
        for screen, hold in product(screens, HOLDS):
            cabinet.state = screen
            if cabinet.press(hold).shown["mode"] == "lobby":
                states.append(cabinet.state)
            else:
                opened.add(cabinet.shown["game"])
    assert opened == set(EVERY_GAME)


def test_the_first_screen_has_a_tile_for_each_family(cabinet):
    families = ["Video Poker", "Blackjack", "Higher or Lower", "Five-Card Draw"]
    assert list(cabinet.insert(1).choose("Games").keys) == families


@pytest.mark.parametrize("size", [2, 5, 6, 9, 10, 25, 26, MOST_GAMES - len(EVERY_GAME)])
def test_a_lobby_of_any_size_offers_each_game_once_in_order(make_cabinet, size):
    cabinet = make_cabinet(lobby_of(size)).insert(1).choose("Games")
    assert list(games_within_reach(cabinet)) == list(cabinet.setup.games)


def test_deal_backs_out_one_level_at_a_time(make_cabinet):
    cabinet = make_cabinet(lobby_of(6)).insert(5).press("bet")
    playing = cabinet.shown
    top = cabinet.choose("Games").shown
    assert cabinet.choose("More").shown != top
    assert cabinet.press("deal").shown == top
    assert cabinet.press("deal").shown == playing


def test_a_coin_is_credited_without_leaving_the_lobby(cabinet):
    cabinet.insert(1).choose("Games").insert(2)
    assert (cabinet.shown["mode"], cabinet.credits) == ("lobby", 3)


def test_one_game_needs_no_lobby(make_cabinet):
    assert "Games" not in make_cabinet(lobby_of(1)).insert(1).keys
