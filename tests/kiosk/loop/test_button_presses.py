from types import SimpleNamespace

import pytest

from hardware.signals import Fault, FoundDown, Mended, Movement, Pressed, Released
from kiosk.buttons import Button
from kiosk.cabinet.inputs import OpenMenu, Press
from kiosk.cabinet.page_content import Page
from kiosk.loop.button_presses import ButtonPresses
from kiosk.service.page_overlay import with_page


class Fingers:
    def __init__(self, cabinet, chord=True):
        self.cabinet, self.now, self.jobs = cabinet, 100.0, []
        self.switches = ButtonPresses({}, self._press, self._submit, chord)

    def _press(self, button, at):
        self.cabinet.press(button)
        return True

    def _submit(self, job):
        if isinstance(job, Press) and job.button is not Button.SERVICE:
            self.cabinet.give(job)
        elif not isinstance(job, Movement):
            self.jobs.append(job)

    def take(self, signal):
        self.switches.take(signal, self.cabinet.view, self.now)
        return self

    def down(self, button):
        return self.take(Pressed(button, self.now)).wait(0.04)

    def up(self, button):
        return self.take(Released(button))

    def wait(self, seconds):
        for _ in range(round(seconds / 0.02)):
            self.now += 0.02
            self.switches.keep_time(self.cabinet.view, self.now)
        return self


@pytest.fixture
def poker(cabinet):
    return cabinet.insert(9).press("deal", "hold1", "hold2")


@pytest.fixture
def blackjack(cabinet):
    return cabinet.insert(9).open("blackjack").stack("9d 2c 9h 3c 4c 5c").press("deal")


@pytest.mark.parametrize("game", ["poker", "blackjack"])
def test_two_holds_kept_down_ask_for_the_menu_once_and_leave_the_round_as_it_was(game, request):
    cabinet = request.getfixturevalue(game)
    before = cabinet.view.table
    fingers = Fingers(cabinet).down("hold1").down("hold5").wait(1.9)
    assert not fingers.jobs
    fingers.wait(5).up("hold1").up("hold5")
    assert (fingers.jobs, cabinet.view.table) == ([OpenMenu()], before)


def test_a_player_may_hold_the_first_and_last_cards_at_once(poker):
    fingers = Fingers(poker).down("hold1").down("hold5")
    assert poker.shown["hands"][0]["held"] == [2, 5]
    assert not fingers.up("hold1").up("hold5").wait(3).jobs


@pytest.mark.parametrize("let_go", [True, False])
def test_one_of_them_alone_still_hits(blackjack, let_go):
    fingers = Fingers(blackjack).down("hold1")
    fingers.up("hold1") if let_go else fingers.wait(0.1)
    assert blackjack.hands == ["2c 3c 4c"]


def test_with_a_service_button_there_is_no_chord_and_no_wait(blackjack):
    fingers = Fingers(blackjack, chord=False).take(Pressed("hold1", 100))
    assert blackjack.hands == ["2c 3c 4c"]
    assert not fingers.down("hold5").wait(3).jobs


def test_a_keyboards_service_key_only_asks_for_the_menu(cabinet):
    fingers = Fingers(cabinet).take(Pressed("service", by_keyboard=True)).down("service")
    assert fingers.wait(30).jobs == [OpenMenu(), Press(Button.SERVICE)]


def test_a_stuck_button_is_named_and_stops_repeating(cabinet):
    fingers = Fingers(cabinet.insert(9)).take(FoundDown("max_bet")).down("bet").wait(21)
    assert fingers.jobs == [
        Fault("Max bet button", "The Max bet button is stuck down."),
        Fault("Bet button", "The Bet button is stuck down."),
    ]
    bet = cabinet.view.bet
    assert fingers.wait(0.3).cabinet.view.bet == bet
    assert fingers.up("bet").jobs[-1] == Mended("Bet button")


def test_the_chord_works_on_a_page_that_has_no_keys(cabinet):
    out_of_order = SimpleNamespace(view=with_page(cabinet.view, Page("Out of Order")))
    assert Fingers(out_of_order).down("hold1").down("hold5").wait(2.1).jobs == [OpenMenu()]


def test_it_is_no_chord_once_another_button_is_pressed(poker):
    fingers = Fingers(poker).down("hold1").down("hold5").down("deal").up("deal").wait(3)
    assert (fingers.jobs, poker.shown["mode"], poker.view.in_round) == ([], "play", False)


def test_one_of_them_left_down_does_not_deafen_the_other(blackjack):
    fingers = Fingers(blackjack).down("hold5").wait(1)
    fingers.down("hold1").up("hold1").down("hold1").up("hold1")
    assert blackjack.hands == ["2c 3c 4c 5c"]


def test_a_second_finger_that_comes_late_still_asks_for_the_menu_and_takes_no_card(blackjack):
    fingers = Fingers(blackjack).down("hold5").wait(1).down("hold1").wait(2.1).up("hold1")
    assert (fingers.jobs, blackjack.hands) == ([OpenMenu()], ["2c 3c"])


def test_both_let_go_too_soon_do_nothing(blackjack):
    fingers = Fingers(blackjack).down("hold1").down("hold5").wait(1).up("hold5").up("hold1")
    assert (fingers.wait(3).jobs, blackjack.hands) == ([], ["2c 3c"])
