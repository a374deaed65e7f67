from random import Random

import pytest

from kiosk.cabinet.preview import one_press_away
from kiosk.engine.catalogue import MOST_GAMES
from tests.jackpot_game import TABLE, Jackpot
from tests.rig import EVERY_GAME, panel_with, setup_from

POKER = ("pays.flush = 6", "pays.four-aces = 80", 'pays.flush = 6\nwild = "joker"')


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
def test_any_built_in_game_is_five_presses_away_on_a_seven_button_panel(make_cabinet, after_a_win):
    cabinet = make_cabinet(panel_with("bet")).insert(1)
    if after_a_win:
        cabinet.stack("2c 3c 4c 5c 6c  Js Jd 2d 7h 9s").press("deal", "deal")
    presses = presses_to_each_game(cabinet.press(cabinet.keys["Games"]))
    assert (set(presses), max(presses.values()) <= 5) == (set(EVERY_GAME), True)


def test_the_first_screen_has_a_tile_for_each_family(cabinet):
    families = ["Video Poker", "Blackjack", "Higher or Lower", "Five-Card Draw", "Three Cards"]
    assert list(cabinet.insert(1).choose("Games").keys) == families


@pytest.mark.parametrize("size", [2, 5, 6, 9, 10, 25, 26, MOST_GAMES - len(EVERY_GAME)])
def test_a_lobby_of_any_size_offers_each_game_once_in_order(make_cabinet, size):
    cabinet = make_cabinet(lobby_of(size)).insert(1).choose("Games")
    assert list(games_within_reach(cabinet)) == list(cabinet.setup.games)


def test_the_lobby_that_is_drawn_ahead_is_the_one_that_opens(make_cabinet):
    cabinet = make_cabinet(game="sevens-wild").insert(5).press("deal", "draw")
    coming = [view.tiles for view in one_press_away(cabinet.setup, cabinet.view)]
    assert cabinet.choose("Games").view.tiles in coming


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


def presses_to_each_game(cabinet, presses=1):
    """From the table, with Games as the first."""
    here, found = cabinet.state, {}
    for button in cabinet.shown["soft_keys"]:
        cabinet.state = here
        if cabinet.press(button).shown["mode"] == "lobby":
            found |= presses_to_each_game(cabinet, presses + 1)
        else:
            found[cabinet.shown["game"]] = presses + 1
    return found


def played(cabinet, *games):
    for game in games:
        cabinet.open(game).press("deal").finish_round()
    return cabinet


def test_a_family_opens_on_the_games_played_last_and_a_restart_keeps_them(make_cabinet, tmp_path):
    cabinet = make_cabinet(data=tmp_path).insert(50)
    played(cabinet, "bonus-poker", "joker-poker", "deuces-wild", "twenty-one-ace-low")
    cabinet.open("double-bonus").restart().press("deal").choose("Games", "Video Poker")
    assert [(tile.label, tile.last_played) for tile in cabinet.view.tiles[:2]] == [
        ("Deuces Wild", True),
        ("Joker Poker", False),
    ]
    assert cabinet.press("deal", "hold2", "hold1").shown["game"] == "twenty-one-ace-low"


def test_a_large_family_is_split_into_its_groups(cabinet):
    labels = list(cabinet.insert(1).choose("Games", "Video Poker").keys)
    assert labels[0] == "Jacks or Better"
    assert sorted(labels[2:]) == ["Bonus Games", "Classic Games", "Wild Cards"]


@pytest.mark.parametrize("seed", range(12))
def test_any_of_thirty_games_is_five_presses_away_whatever_was_played(make_cabinet, install, seed):
    install(Jackpot)
    rng = Random(seed)
    tables = {
        f"game-{n}": f'kind = "video-poker"\n{rng.choices(POKER, (seed, 1, 3))[0]}'
        for n in range(30)
    }
    others = [name for name in EVERY_GAME if setup_from().games[name].kind != "video-poker"]
    names = [*others[:: 1 + seed % 3], *["jackpot"] * (seed % 2), *tables][:30]
    toml = "".join(f"[games.{name}]\n{table}\n" for name, table in tables.items())
    cabinet = make_cabinet(f"[cabinet]\ngames = {names}\n{toml}{TABLE}").insert(200)
    played(cabinet, *rng.sample([name for name in names if name != "jackpot"], seed))
    presses = presses_to_each_game(cabinet.choose("Games"))
    assert (set(presses), max(presses.values()) <= 5) == (set(names), True)
