import pytest

from hardware.signals import Coin, Pressed, Released
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import Idle, OpenMenu, Press
from kiosk.cabinet.page_content import MOST_ROWS
from kiosk.ledger.audit import audit
from kiosk.loop.out_of_order import NoLedger
from kiosk.loop.worker import Tick
from kiosk.service.menu import Menu
from kiosk.service.menu_config import MenuConfig
from tests.rig import EVERY_GAME, panel_with, query, settings_of, tamper
from tests.service_rig import every_page, plain_words


@pytest.mark.parametrize("game", ["jacks-or-better", "blackjack", "five-card-draw"])
def test_opening_it_in_a_round_shows_no_card_and_loses_nothing(operator, game):
    before = operator.insert(20).stack("5s 9d 2c 7h Js", game).press("deal").view
    assert before.in_round
    shown = operator.press("service").shown
    assert (shown["mode"], shown["hands"], shown["dealer"]) == ("service", [], None)
    assert operator.go("Recall").page.text == ("No rounds have been played.",)
    assert operator.key("Back", "Exit").view == before


def test_every_page_is_reached_by_buttons_and_can_be_translated(make_operator, coin_bus):
    operator = make_operator('cabinet = { currency = "$", credit_value = "0.25" }\n' + coin_bus[1])
    operator.insert(1).press("cash_out", "deal").insert(50).press("deal", "draw")
    config = operator.config.read_text()
    views = list(every_page(operator))
    titles = {view.page.title for view in views}
    assert titles >= {
        *("Service Menu", "Pays and Cash", "Attendant Pay No. 1", "Service Credits", "Collection"),
        *("Hopper Refill", "Meters", "Totals", "By Game, lifetime", "Returns, since collection"),
        *("Round 1: Jacks or Better", "Log", "Tests", "Switch Test", "Lamp Test", "Coin Test"),
        *("Hopper Test", "Sound Test", "Screen Test", "Settings", "Games", "Pay Tables"),
        *("Jacks or Better", "Flush", "Volume", "Coin Values", "Credit limit", "Hopper limit"),
        *("New PIN", "System", "Date and Time", "Copy to USB Stick", "Restart", "Shut Down"),
    }
    for view in views:
        assert len(view.page.rows) <= MOST_ROWS
        if view.page.title != "Lamp Test":
            assert [b in view.lit for b in HOLDS] == [key.lit for key in view.keys]
    assert operator.untranslated() == plain_words(operator.proper_names)
    assert operator.config.read_text() == config
    assert audit(operator.data)["coin"].credits == operator.view.credits


def test_it_keeps_its_own_jobs_and_leaves_signals_to_be_booked(operator):
    menu_config = MenuConfig(settings_of(), operator.config, operator.data)
    menu = Menu(menu_config, operator.peripherals, NoLedger(), None)
    jobs = Press(Button.HOLD3), Coin("coin acceptor", 1), Idle(), None
    assert [menu.handle(job) for job in jobs] == [False] * 4
    assert menu.handle(Press(Button.SERVICE)) and menu.opened
    assert [menu.handle(job) for job in jobs] == [True, False, False, False]
    assert menu.over(operator.view).page.selected == 1
    assert menu.handle(OpenMenu()) and not menu.opened


def test_it_closes_by_itself_and_attract_mode_waits(operator):
    operator.insert(5).go("Meters", "Totals").give(Idle())
    assert operator.wait(299).page.title == "Totals"
    assert operator.wait(2).shown["mode"] == "play"


def test_a_press_meant_for_another_page_does_nothing(operator):
    seen = operator.insert(5).press("service").view.focus
    operator.give(Press(Button.HOLD1, seen), Press(Button.DEAL, seen), Press(Button.HOLD1, seen))
    assert (operator.shown["mode"], operator.shown["in_round"]) == ("play", False)


def test_a_key_held_down_repeats_until_it_is_let_go(operator):
    operator.go("Pays and cash", "Service credits").give(Pressed("hold3")).press("hold3")
    assert operator.wait(0.5).wait(0.11).page.figure.text == "3 credits"
    before = operator.give(Released("hold3")).page
    assert operator.wait(1).page == before


def test_a_coin_that_comes_while_it_is_open_is_credited(operator):
    assert operator.press("service").insert(3).shown["mode"] == "service"
    assert operator.key("Exit").shown["credits"] == 3


def test_it_opens_while_play_has_stopped_but_books_nothing(operator):
    refusal = "BEGIN SELECT RAISE(FAIL, 'jammed'); END"
    query(operator.data, f"CREATE TRIGGER jam BEFORE INSERT ON money {refusal}")
    operator.insert(1).go("Pays and cash", "Service credits").key("More 1", "Add")
    assert "nothing can be saved" in operator.page.message
    query(operator.data, "DROP TRIGGER jam")
    assert operator.press("service").give(Tick()).shown["credits"] == 1


@pytest.mark.parametrize("game", EVERY_GAME)
def test_recall_shows_each_game_as_it_ended(operator, game):
    operator.insert(100).stack("", game).press("deal")
    while operator.view.in_round:
        operator.press(next(b for b in ("stay", "deal", "hold1") if b in operator.view.lit))
    table = operator.view.table
    assert operator.go("Recall").page.figure.hands == table


def test_recall_goes_back_over_a_hundred_rounds_with_their_holds(operator):
    operator.insert(500).stack("Js Jd 2c 7h 9s  3d 4d Kc").press("deal", "hold1", "hold2", "draw")
    operator.press(*["deal"] * 200).go("Recall").key(*["10 older"] * 10)
    page = operator.page
    assert (page.title, page.position) == ("Round 1: Jacks or Better", "101 of 101")
    assert "Staked 1 credit, won 1 credit" in page.message
    [dealt], [final] = page.figure.dealt.hands, page.figure.hands.hands
    assert (dealt.held, str(dealt.cards[4].card), str(final.cards[4].card)) == ({0, 1}, "9s", "Kc")


def test_going_idle_makes_the_daily_backup(operator):
    operator.insert(5).give(Idle(), Idle())
    assert len(list(operator.data.glob("backups/*.db"))) == 1


def test_a_draw_button_of_its_own_is_lit_with_deal(make_operator):
    operator = make_operator(panel_with("draw", "service")).press("service")
    assert operator.shown["lit"][-2:] == ["deal", "draw"]


def test_damage_that_the_daily_backup_finds_is_a_tilt(operator):
    operator.insert(5)
    tamper(operator.data, "UPDATE meters SET value = value + 1")
    assert "damaged" in operator.give(Idle()).view.faults[0]


@pytest.mark.parametrize(("row", "in_use"), [("Language", "Polski"), ("Theme", "Saloon")])
def test_a_list_of_choices_opens_at_the_one_in_use(make_operator, row, in_use):
    operator = make_operator('cabinet.language = "pl"\nscreen.theme = "saloon"')
    assert operator.go("Settings", row).shown["page"]["selected"] == in_use
