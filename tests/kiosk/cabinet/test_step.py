import pytest

from kiosk.cabinet.coins_in import credit_headroom
from kiosk.cabinet.inputs import ClearPay
from kiosk.cabinet.outcome import Meter, MoneyMoved
from kiosk.cabinet.state import AttendantPay, Speed
from kiosk.cabinet.state_line import state_line
from kiosk.errors import InputError
from tests.rig import EVERY_GAME, panel_with

HOLDS = ["hold1", "hold2", "hold3", "hold4", "hold5"]
LOSER = "2c 3c 4c 5c 6c  2d 4h 7s 9d Jc"
PAIR = "2c 3c 4c 5c 6c  Js Jd 2d 7h 9s"


def shown(cabinet, *keys):
    return tuple(cabinet.shown[key] for key in keys)


def test_the_state_line_is_exactly_as_published(cabinet):
    cabinet.insert(100).stack("Js Jd 2c 7h 9s").press("max_bet", "hold2", "hold1")
    assert state_line(cabinet.view) == (
        '{"mode": "play", "game": "jacks-or-better", "credits": 95, "bet": 5, "win": 0,'
        ' "in_round": true, "lit": ["hold1", "hold2", "hold3", "hold4", "hold5", "deal"],'
        ' "soft_keys": {"hold1": "Hold", "hold2": "Hold", "hold3": "Hold", "hold4": "Hold",'
        ' "hold5": "Hold"},'
        ' "hands": [{"cards": ["Js", "Jd", "2c", "7h", "9s"], "held": [1, 2], "result": null}],'
        ' "dealer": null, "faults": []}'
    )


class TestAttract:
    def test_a_new_cabinet_lights_nothing(self, cabinet):
        assert shown(cabinet, "mode", "lit", "soft_keys", "hands") == ("attract", [], {}, [])

    def test_a_coin_opens_the_first_game_listed(self, make_cabinet):
        cabinet = make_cabinet('[cabinet]\ngames = ["joker-poker", "bonus-poker"]').insert(2)
        assert shown(cabinet, "mode", "game", "credits") == ("play", "joker-poker", 2)

    @pytest.mark.parametrize("button", ["deal", "max_bet", "bet", "cash_out", "hold1"])
    def test_the_waking_press_opens_the_last_game_and_does_no_more(self, cabinet, button):
        before = cabinet.insert(5).open("deuces-wild").shown
        assert shown(cabinet.idle(), "mode", "credits") == ("attract", 5)
        assert cabinet.press(button).shown == before

    def test_an_open_round_outlasts_idling(self, cabinet):
        before = cabinet.insert(1).press("deal").shown
        assert cabinet.idle().shown == before

    def test_the_next_player_gets_the_usual_speed(self, cabinet):
        assert cabinet.insert(1).choose("Hands / Speed", "Speed").view.speed is Speed.FAST
        assert cabinet.idle().view.speed is Speed.NORMAL


class TestBoot:
    def test_between_rounds_it_starts_in_attract_or_in_the_game_asked_for(self, cabinet):
        assert shown(cabinet.insert(5).restart(), "mode", "credits") == ("attract", 5)
        assert shown(cabinet.restart(game="joker-poker"), "mode", "game") == ("play", "joker-poker")

    def test_an_open_round_wins_over_the_game_asked_for(self, cabinet):
        before = cabinet.insert(5).press("deal", "hold2").shown
        assert cabinet.restart(game="joker-poker").shown == before

    def test_stacked_cards_do_not_wait_for_the_next_run(self, cabinet):
        assert cabinet.stack("As Ks").restart().state.stacked == ()


class TestBets:
    @pytest.mark.parametrize(("credits", "bets"), [(9, [2, 3, 4, 5, 1]), (3, [2, 3, 1])])
    def test_bet_wraps_past_the_limit_or_the_credits(self, cabinet, credits, bets):
        cabinet.insert(credits)
        assert [cabinet.press("bet").shown["bet"] for _ in bets] == bets

    def test_bet_down_stops_at_the_smallest(self, cabinet):
        assert cabinet.insert(5).press("bet").choose("Bet down").shown["bet"] == 1
        assert "Bet down" not in cabinet.keys

    def test_the_bet_persists_then_drops_to_what_is_affordable(self, cabinet):
        assert cabinet.insert(12).stack(LOSER).press("max_bet", "draw").shown["bet"] == 5
        assert shown(cabinet.stack(LOSER).press("deal", "draw"), "credits", "bet") == (2, 2)

    @pytest.mark.parametrize(("credits", "bet"), [(9, 5), (3, 3)])
    def test_max_bet_deals_the_largest_affordable(self, cabinet, credits, bet):
        cabinet.insert(credits).press("max_bet")
        assert shown(cabinet, "bet", "credits", "in_round") == (bet, credits - bet, True)

    def test_nothing_is_dealt_without_credit(self, cabinet):
        cabinet.open("jacks-or-better").press("deal", "max_bet", "bet", "cash_out")
        assert shown(cabinet, "mode", "hands", "bet") == ("play", [], 1)
        assert (cabinet.entries, cabinet.view.prompt) == ([], "Insert coin")

    def test_the_win_stays_until_the_next_deal(self, cabinet):
        assert cabinet.insert(5).stack(PAIR).press("deal", "draw", "bet").shown["win"] == 1
        assert cabinet.press("deal").shown["win"] == 0


class TestCashOut:
    def test_the_whole_balance_becomes_a_numbered_attendant_pay(self, cabinet):
        cabinet.insert(7).press("cash_out").insert(2).press("cash_out")
        assert shown(cabinet, "mode", "credits") == ("cash-out", 0)
        assert [entry for entry in cabinet.entries if entry.meter is Meter.CASH_OUT] == [
            MoneyMoved(Meter.CASH_OUT, 700, "attendant", 1),
            MoneyMoved(Meter.CASH_OUT, 200, "attendant", 2),
        ]

    def test_the_pay_stays_on_show_until_a_press(self, cabinet):
        cabinet.insert(7).press("cash_out")
        assert cabinet.idle().restart().state.pay == AttendantPay(1, 700)
        assert cabinet.press("deal").view.receipt is None

    def test_a_coin_clears_the_pay(self, cabinet):
        cabinet.insert(7).press("cash_out").insert(1)
        assert (cabinet.view.receipt, *shown(cabinet, "mode", "credits")) == (None, "play", 1)

    def test_it_waits_for_the_round_to_end(self, cabinet):
        assert cabinet.insert(7).press("deal", "cash_out").credits == 6


class TestPanel:
    def test_help_turns_its_pages_and_deal_only_goes_back(self, cabinet):
        before = cabinet.insert(5).shown
        assert cabinet.choose("Help").view.help_page == 0
        assert cabinet.choose("Pays").view.help_page == 1
        assert set(cabinet.keys) == {"Back", "How to play", "Strategy"}
        assert cabinet.press("max_bet", "deal").shown == before

    def test_soft_keys_stand_in_for_unwired_buttons(self, make_cabinet):
        cabinet = make_cabinet(panel_with()).insert(9)
        assert cabinet.choose("Bet up").shown["bet"] == 2
        assert cabinet.stack(LOSER).choose("Max bet").press("deal").credits == 4
        assert cabinet.choose("Cash out").state.pay == AttendantPay(1, 400)

    def test_wired_buttons_get_no_soft_key(self, make_cabinet):
        cabinet = make_cabinet(panel_with("bet", "max_bet", "cash_out")).insert(9).press("bet")
        assert list(cabinet.keys) == ["Games", "Help", "Bet down", "Hands / Speed"]

    def test_the_last_key_turns_the_page_and_comes_round_again(self, make_cabinet):
        cabinet = make_cabinet(panel_with()).insert(9)
        first = cabinet.keys
        assert cabinet.press("hold5").keys == {
            "Bet up": "hold1",
            "Hands / Speed": "hold3",
            "More": "hold5",
        }
        assert cabinet.press("hold5").keys == first

    def test_deal_and_draw_are_one_button_by_default(self, cabinet):
        assert cabinet.insert(1).press("draw").shown["in_round"]
        assert not cabinet.press("deal").shown["in_round"]

    def test_a_draw_pin_makes_them_two(self, make_cabinet):
        cabinet = make_cabinet(panel_with("draw")).insert(5)
        assert not cabinet.press("draw").shown["in_round"]
        assert cabinet.press("deal", "deal").shown["lit"] == [*HOLDS, "draw"]
        assert not cabinet.press("draw").shown["in_round"]


class TestStalePresses:
    def test_a_double_tap_never_draws_away_a_dealt_royal(self, cabinet):
        cabinet.insert(5).stack("Ts Js Qs Ks As")
        assert cabinet.press("deal", "deal", seen=cabinet.view.focus).shown["in_round"]

    def test_a_double_tap_on_draw_places_no_new_bet(self, cabinet):
        cabinet.insert(5).stack(LOSER).press("deal")
        assert cabinet.press("draw", "draw", seen=cabinet.view.focus).credits == 4

    def test_a_late_hold_is_not_taken_for_a_soft_key(self, cabinet):
        cabinet.insert(5).press("deal")
        assert cabinet.press("draw", "hold1", seen=cabinet.view.focus).shown["mode"] == "play"

    def test_a_double_tap_in_attract_only_wakes(self, cabinet):
        cabinet.insert(5).idle()
        assert cabinet.press("deal", "deal", seen=cabinet.view.focus).credits == 5

    def test_quick_bets_coins_and_holds_all_count(self, cabinet):
        seen = cabinet.insert(5).view.focus
        cabinet.press("bet", seen=seen).insert(1).press("bet", "deal", seen=seen)
        cabinet.press("hold1", "hold2", "draw", seen=cabinet.view.focus)
        assert cabinet.shown["hands"][0]["held"] == [1, 2]
        assert (cabinet.view.table.bet, cabinet.view.in_round) == (300, False)


class TestScriptInputs:
    def test_opening_a_game_resets_bet_win_and_hands(self, cabinet):
        cabinet.insert(5).stack(PAIR).press("max_bet", "draw").open("jacks-or-better")
        assert shown(cabinet, "credits", "bet", "win", "hands") == (5, 1, 0, [])

    def test_no_game_opens_during_a_round(self, cabinet):
        with pytest.raises(InputError, match="a round is open"):
            cabinet.insert(1).press("deal").open(EVERY_GAME[1])

    def test_a_misspelt_game_is_corrected(self, cabinet):
        with pytest.raises(InputError, match='did you mean "deuces-wild"'):
            cabinet.open("duces-wild")

    def test_a_stack_that_the_deck_cannot_supply_is_refused(self, cabinet):
        with pytest.raises(InputError, match="has no Jk"):
            cabinet.stack("Jk")

    def test_a_stack_serves_one_round(self, cabinet):
        assert cabinet.insert(5).stack(LOSER).press("deal").state.play_was_stacked
        assert not cabinet.press("draw", "deal").state.play_was_stacked


def test_as_a_setting_an_attendant_pay_stays_until_it_is_cleared(make_cabinet, tmp_path):
    cabinet = make_cabinet("[cabinet]\nlock_for_attendant = true", data=tmp_path)
    cabinet.insert(7).press("cash_out", "deal").insert(1).idle().restart(game="blackjack")
    shown = cabinet.press("deal").shown
    assert (shown["mode"], shown["lit"], shown["credits"]) == ("cash-out", [], 1)
    assert (cabinet.view.receipt.amount, credit_headroom(cabinet.setup, cabinet.state)) == (700, 0)
    with pytest.raises(InputError, match="being paid"):
        cabinet.open("blackjack")
    assert cabinet.give(ClearPay(1)).press("deal", "deal").shown["in_round"]
