"""Learning a coin switch, through the real menu, probe, config and driver."""

import pytest

from hardware.pins import Level
from hardware.signals import SwitchChanged, Wiring
from hardware.switch.settings import Switch, SwitchSettings
from kiosk.settings.load import load
from tests.rig import query

PANEL = "panel.buttons.service.pin = 3\npanel.joystick.bet = 1\npanel.keyboard.deal = 'x'\n"


def learning(builder):
    return builder.go("Settings", "Learn a coin switch").pass_on_signals()


def test_two_coins_on_a_learnt_pin_make_one_credit(make_builder, header):
    builder = learning(make_builder(PANEL))
    assert builder.peripherals._on_pins == ("service",)  # the panel goes on working
    builder.tap(9).key("Less 1", "Save")
    assert builder.page.message.startswith("The value must be above 0")
    builder.key("Step", "Step", "Step", "More 0.5", "Save")
    assert load(builder.config).acceptors == (SwitchSettings(Switch(Wiring.PIN, "9"), 50),)
    builder.press("service")
    for credits in (50, 100):
        header.ground(9)
        header.release(9)
        builder.until(lambda wanted=credits: builder.view.credits == wanted)
    assert header.driven == []


def test_a_switch_that_rests_closed_is_saved_as_normally_closed(make_builder, header):
    header.grounded.add(9)
    builder = learning(make_builder(PANEL)).move(9, False).move(9, True).key("Save")
    assert load(builder.config).acceptors[0].switch == Switch(Wiring.PIN, "9", Level.HIGH)


@pytest.mark.parametrize(("encoder", "saved"), [(1, "button 8"), (2, "encoder 2 button 8")])
def test_an_encoder_is_numbered_only_if_it_must_be(make_builder, encoder, saved):
    builder = learning(make_builder(PANEL)).tap("button 8", encoder=encoder).key("Save")
    assert load(builder.config).acceptors[0].switch.control == saved


@pytest.mark.parametrize(
    ("control", "why"),
    [
        ("button 1", "That is joystick button 1, which is already in use."),
        ("x", "That is key x, which is already in use."),
        ("caps lock", "The cabinet cannot use key caps lock."),
    ],
)
def test_it_says_why_it_ignores_a_control(make_builder, control, why):
    assert learning(make_builder(PANEL)).tap(control).page.message.startswith(why)


def test_each_movement_of_the_door_is_logged_once(make_builder, monkeypatch):
    monkeypatch.setattr("hardware.switch.door.SETTLE_SECONDS", 0)
    builder = make_builder("door.joystick = 9")
    for down in (True, False, False, True):
        builder.peripherals.hear(SwitchChanged(Wiring.JOYSTICK, "button 9", down))

    def logged():
        return query(builder.data, "SELECT text FROM log WHERE kind = 'door'")

    builder.until(lambda: len(logged()) >= 2)
    assert logged() == [("The door was opened",), ("The door was shut",)]
