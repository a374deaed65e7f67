"""Several hands, and a jackpot, as the screen shows them."""

import pytest

from kiosk.cabinet.inputs import SetHands
from kiosk.engine.table import face_up
from kiosk.games.video_poker import extra_hands_grid
from kiosk.screen.playback import WinTier
from kiosk.screen.scenes import attract
from kiosk.screen.widgets import dealing, tiny_hands
from tests.kiosk.screen.test_playback import HOLD_ALL, ROYAL, Player
from tests.tour import NO_PANEL

GAME = "jacks-or-better"
JACKPOT = f'[games.{GAME}.progressive]\nhand = "royal-flush"\nrate = 50\n'
TRIPS = "9s 9d 9h 2c 7h"


def with_hands(rig, hands, credits=1000):
    rig.insert(credits).cabinet.give(SetHands(hands))
    return rig.show()


@pytest.mark.parametrize("size", ["640x384", "640x360", "512x384", "360x640"])
@pytest.mark.parametrize("hands", [3, 5, 10])
def test_no_win_label_covers_a_card_and_three_hands_are_stacked(make_rig, monkeypatch, size, hands):
    rig = with_hands(make_rig(JACKPOT, size, GAME), hands).stack(TRIPS).play("deal", *HOLD_ALL)
    cards, labels = [], []
    monkeypatch.setattr(dealing, "lay", lambda _, spot: cards.append(spot.box))
    monkeypatch.setattr(extra_hands_grid, "mark_win", lambda _, hand, box: labels.append(box))
    rig.play("draw")
    assert (len(labels), len(cards)) == (hands, 5 * hands)
    assert not any(label.collidelistall(cards) for label in labels)
    assert len({card.centery for card in cards}) >= 3


@pytest.mark.parametrize("hands", [3, 100])
def test_the_pay_table_counts_the_hits_until_other_hands_are_chosen(proofreader, make_rig, hands):
    rig = with_hands(make_rig(game=GAME, screen=NO_PANEL), hands).stack(TRIPS)
    rig.play("deal", *HOLD_ALL)
    assert f"×{hands}" not in proofreader.read()
    rig.play("draw")
    assert f"×{hands}" in proofreader.read()
    with_hands(rig, 50)
    words = proofreader.read()
    assert ("50 HANDS × BET 1 = 50" in words, f"×{hands}" in words) == (True, False)


def test_hands_that_took_the_last_credits_stay_on_show(proofreader, make_rig):
    rig = with_hands(make_rig(game=GAME, screen=NO_PANEL), 50, credits=50)
    rig.stack("2c 4d 6h 8s Jc  Jd").play("deal", *HOLD_ALL[1:]).begin("draw").settle()
    assert rig.cabinet.view.hands < 50
    words = proofreader.read()
    assert f"×{rig.cabinet.results.count(GAME)}" in words and "50 HANDS × BET 1 = 50" in words


def test_hands_are_chosen_at_the_poker_table_after_a_double_up(proofreader, make_rig):
    rig = make_rig(game=GAME, screen=NO_PANEL).insert(50)
    rig.stack("Ks Kd Kc 4h 4s").play("deal", *HOLD_ALL, "draw").choose("Double up")
    rig.cabinet.finish_round()
    rig.show(()).choose("Hands / Speed", "More hands")
    assert "3 HANDS × BET 1 = 3" in proofreader.read()


def test_every_card_and_pay_of_a_hundred_hands_is_drawn(make_rig, monkeypatch):
    rig = with_hands(make_rig(game=GAME), 100).stack(TRIPS).play("deal", "hold1")
    drawn, make = [], tiny_hands._hand
    monkeypatch.setattr(tiny_hands, "_hand", lambda *given: drawn.append(given) or make(*given))
    hands = rig.play("draw").cabinet.view.table.hands
    assert [(faces, won) for _, _, faces, _, won in drawn] == [
        (face_up(h), h.won) for h in hands[1:]
    ]


def test_a_hundred_hands_waiting_for_the_draw_ask_for_no_frame(make_rig):
    rig = with_hands(make_rig(JACKPOT, game=GAME), 100).stack(TRIPS).press("deal").settle()
    assert rig.due > rig.now + 10


def test_the_pool_rises_with_the_deal_and_stands_until_its_win_is_counted(make_cabinet):
    player = Player(make_cabinet(JACKPOT, game=GAME).insert(5).stack(ROYAL)).tap("max_bet")
    rising = [player.wait(0.3).shown.view.pool for _ in range(6)]
    assert rising == sorted(rising) and 0 < rising[0] < rising[1] < rising[-1] == 250
    player.wait(2).tap("draw")  # it is held already
    assert (player.cabinet.view.pool, player.shown.view.table.pool_won) == (0, 0)
    assert {player.wait(1).shown.view.pool for _ in range(11)} | {player.shown.view.pool} == {250}
    assert (player.shown.win_tier, player.wait(3).shown.view.pool) == (WinTier.JACKPOT, 0)


def test_attract_mode_shows_the_real_pool_in_its_title_and_its_demo(proofreader, make_rig):
    rig = make_rig(f'cabinet.games = ["{GAME}"]\n{JACKPOT}', game=GAME, screen=NO_PANEL).insert(5)
    rig.stack(TRIPS).play("max_bet", "draw").cabinet.idle()
    rig.show(()).skip(attract.PLAN_DEMOS_AFTER)
    assert "2.50" in proofreader.read()
    rig.skip(attract.TITLE_SECONDS).skip(1).skip(3)
    assert {"2.50", "ROYAL FLUSH AT BET 5"} <= set(proofreader.read())


def test_the_title_page_lists_more_than_four_games(proofreader, make_rig):
    games = '["jacks-or-better", "bonus-poker", "double-bonus", "deuces-wild", "joker-poker"]'
    make_rig(f"cabinet.games = {games}", screen=NO_PANEL)
    assert {"JACKS OR BETTER", "JOKER POKER"} <= set(proofreader.read())
    assert not proofreader.faults
