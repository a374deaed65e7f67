import io

import pytest

from kiosk import pin_code
from kiosk.cabinet.inputs import OpenMenu
from kiosk.cli import main
from tests.rig import FREE_PLAY, panel_with, query

PIN = f'[service]\npin_hash = "{pin_code.hashed("4251")}"\n'


def test_a_pin_set_from_the_buttons_is_stored_hashed_and_then_asked_for(operator, monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", bytes)  # a random salt could spell the PIN
    operator.go("Settings", "PIN").enter("315244").enter("315244")
    assert operator.page.message == "The PIN is set"
    stored = operator.config.read_text()
    assert "scrypt$" in stored and "315244" not in stored
    assert query(operator.data, "SELECT text FROM log WHERE kind = 'setting'") == [
        ("service.pin_hash: set",)
    ]
    assert operator.restart().press("service").enter("31524").page.message == "That is not the PIN."
    assert operator.enter("315244").page.title == "Service Menu"


def test_the_digits_are_never_shown(make_operator):
    operator = make_operator(PIN).press("service", "hold4", "hold2")
    assert operator.page.figure.text == "**"


@pytest.mark.parametrize("tries", [["123"], ["1234", "1235"]])
def test_a_short_or_mistyped_pin_is_not_set(operator, tries):
    operator.go("Settings", "PIN")
    for typed in tries:
        operator.enter(typed)
    assert "Start again" in operator.page.message
    assert operator.config.read_text() == ""


def test_wrong_tries_bring_a_growing_delay_that_a_power_cut_does_not_end(make_operator):
    operator = make_operator(PIN).press("service").enter("1111").enter("1111").enter("1111")
    assert "30 seconds" in operator.page.text[0]
    assert "30 seconds" in operator.restart().press("service").page.text[0]
    assert list(operator.keys) == ["Back"]
    operator.wait(31).press("service").enter("1111")
    assert "60 seconds" in operator.page.text[0]
    assert operator.wait(61).press("service").enter("4251").page.title == "Service Menu"
    assert operator.key("Exit").press("service").enter("1111").keys.keys() == set("12345")


def test_in_coin_mode_the_way_that_anyone_can_try_needs_a_pin(operator):
    assert "No PIN is set" in operator.give(OpenMenu()).page.text[0]
    assert list(operator.keys) == ["Back"]


def test_in_free_play_it_does_not(make_operator):
    assert make_operator(FREE_PLAY).give(OpenMenu()).page.title == "Service Menu"


def test_unless_there_is_a_hopper_to_empty(make_operator, coin_bus):
    assert "No PIN is set" in make_operator(FREE_PLAY + coin_bus[1]).give(OpenMenu()).page.text[0]


def test_with_no_service_button_the_operator_cannot_lock_themselves_out(make_operator):
    operator = make_operator(FREE_PLAY + panel_with()).give(OpenMenu()).go("Settings", "Free play")
    assert (operator.page.title, operator.view.free_play) == ("New PIN", True)
    assert not operator.enter("1234").enter("1234").view.free_play
    assert "To remove the PIN" in operator.go("PIN").key("Remove").page.message


def test_the_command_sets_and_removes_it(make_operator, monkeypatch, capfd):
    operator = make_operator(PIN).press("service").enter("1111").enter("1111").enter("1111")
    command = ["pin", "--config", str(operator.config), "--data", str(operator.data)]
    monkeypatch.setattr("sys.stdin", io.StringIO("1960\n5544\r\n"))
    assert main(command) == 2
    assert "digits 1 to 5" in capfd.readouterr().err
    assert main(command) == 0
    assert operator.restart().press("service").enter("5544").page.title == "Service Menu"
    assert main([*command, "--remove"]) == 0
    assert operator.restart().press("service").page.title == "Service Menu"


def test_nor_can_one_whose_service_button_is_only_in_the_config(make_operator):
    operator = make_operator(FREE_PLAY).give(OpenMenu()).go("Settings", "Free play")
    assert (operator.page.title, operator.view.free_play) == ("New PIN", True)
    assert (
        "To remove the PIN"
        in operator.enter("1234").enter("1234").go("PIN").key("Remove").page.message
    )
    operator.press("service", "service").enter("1234").go("Settings", "PIN").key("Remove")
    assert operator.page.message == "The PIN is removed"
