"""The config is edited while a round is open."""

import pytest

from kiosk.cabinet.state import Book
from kiosk.ledger.audit import audit
from tests.rig import EVERY_GAME, HOME_MADE, HOME_MADE_GAMES

STRAIGHT, KEEP_ALL = "5c 6d 7h 8s 9c", ["hold1", "hold2", "hold3", "hold4", "hold5", "draw"]
DEAR_BLACKJACK = '[cabinet]\ngames = ["blackjack"]\n[games.blackjack]\nmin_bet = 10'


@pytest.mark.parametrize("game", EVERY_GAME + HOME_MADE_GAMES)
def test_a_removed_game_finishes_as_it_would_have(make_cabinet, tmp_path, game):
    steady, edited = (make_cabinet(HOME_MADE, game=game, data=data) for data in (None, tmp_path))
    for cabinet in (steady, edited):
        while not cabinet.insert(50).press("deal").shown["in_round"]:
            pass
    other = "five-card-draw" if game == "bonus-poker" else "bonus-poker"
    assert edited.restart(f'[cabinet]\ngames = ["{other}"]').shown == steady.shown
    assert edited.finish_round().view.table == steady.finish_round().view.table
    assert audit(tmp_path)[Book.COIN].credits == steady.state.credits
    assert edited.press("deal").shown["game"] == other


@pytest.mark.parametrize(
    ("game", "change", "cards", "presses", "old_win", "new_win"),
    [
        ("triple-play", "hands = 5", STRAIGHT, KEEP_ALL, 12, 20),
        ("blackjack", 'ties = "dealer"', "Tc Td 8c 8h", ["stay"], 1, 0),
        ("blackjack", 'natural_pays = "6:5"', "5c Ad Ac Kh", ["stay"], 2.5, 2.2),
        ("higher-or-lower", "calls = 2\nprize = 9", "1 2 3 4 5 6", ["hit"] * 5, 4, 9),
    ],
)
def test_a_changed_game_pays_by_the_old_rules_and_then_the_new(
    make_cabinet, tmp_path, game, change, cards, presses, old_win, new_win
):
    cabinet = make_cabinet(game=game, data=tmp_path).insert(20).stack(cards).press("deal")
    assert cabinet.restart(f"[games.{game}]\n{change}").press(*presses).shown["win"] == old_win
    assert cabinet.stack(cards).press("deal", *presses).shown["win"] == new_win
    assert audit(tmp_path)[Book.COIN].total("games_played") == 2


@pytest.mark.parametrize("toml", ["[cabinet]\ndouble_up = false", DEAR_BLACKJACK])
def test_an_open_double_up_outlasts_its_setting_and_its_game(make_cabinet, tmp_path, toml):
    cabinet = make_cabinet(data=tmp_path).insert(1).stack(STRAIGHT).press("deal", *KEEP_ALL)
    cabinet.stack("2c 3c").choose("Double up").restart(toml).press("hold2")
    assert audit(tmp_path)[Book.COIN].credits == 800


class TestWhileTheOldRoundIsStillOnTheTable:
    @pytest.fixture
    def cabinet(self, make_cabinet):
        cabinet = make_cabinet(game="triple-play").insert(50).press("deal")
        return cabinet.restart(DEAR_BLACKJACK).press("draw")

    def test_the_stake_on_show_is_what_deal_will_take(self, cabinet):
        assert cabinet.view.stake == cabinet.press("deal").view.table.staked == 1000

    def test_the_bet_is_one_that_the_pay_table_on_show_has(self, cabinet):
        assert (cabinet.shown["game"], cabinet.shown["bet"]) == ("triple-play", 1)

    @pytest.mark.parametrize(("button", "bet"), [("bet", 11), ("max_bet", 25)])
    def test_a_new_bet_brings_up_the_game_that_it_is_for(self, cabinet, button, bet):
        assert (cabinet.press(button).shown["game"], cabinet.shown["bet"]) == ("blackjack", bet)
