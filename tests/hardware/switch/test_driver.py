"""Switches on gpiozero's mock pins, and on keys and encoders as the front end reports them."""

from contextlib import closing

import pytest

from hardware.pins import Level
from hardware.signals import Coin, DoorMoved, Fault, Mended, SwitchChanged, Wiring
from hardware.switch import counter, door
from hardware.switch.driver import CoinSwitchDriver
from hardware.switch.settings import Switch, SwitchSettings
from tests.hardware.mock_header import pretend_to_be_a_pi

NAME, PIN = "coin acceptor", Switch(Wiring.PIN, "9")


@pytest.fixture
def header(monkeypatch):
    return pretend_to_be_a_pi(monkeypatch)


def driver(switch, signals, amount=500):
    return closing(CoinSwitchDriver(NAME, SwitchSettings(switch, amount), signals.emit))


def test_a_coin_may_be_half_a_credit(header, signals):
    with driver(PIN, signals, amount=50):
        header.ground(9)
        header.release(9)
        assert signals.next() == Coin(NAME, 0, hundredths=50)


def test_a_normally_closed_switch_credits_as_it_opens_and_shuts(header, signals):
    header.grounded.add(9)
    with driver(Switch(Wiring.PIN, "9", Level.HIGH), signals):
        header.release(9)
        header.ground(9)
    assert signals.so_far() == [Coin(NAME, 5)]  # though it was closed at once


def test_a_switch_that_is_jammed_at_the_start_tilts_until_it_is_free(header, signals, monkeypatch):
    monkeypatch.setattr(counter, "STUCK_SECONDS", 0.01)
    monkeypatch.setattr(counter, "RECOVERY_SECONDS", 0.01)
    header.grounded.add(9)
    with driver(PIN, signals):
        assert signals.next().text == "Coin acceptor has a stuck switch. Clear the coin path."
        header.release(9)
        assert signals.next() == Mended(NAME)
    assert signals.so_far() == []


def test_with_no_pins_it_says_so(signals, monkeypatch):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with driver(PIN, signals):
        assert isinstance(signals.next(), Fault)


@pytest.mark.parametrize(
    ("wiring", "named", "moved", "encoder", "coins"),
    [
        (Wiring.KEY, "5", (Wiring.KEY, "5"), 0, 1),
        (Wiring.KEY, "5", (Wiring.KEY, "6"), 0, 0),
        (Wiring.KEY, "5", (Wiring.PIN, "5"), 0, 0),
        (Wiring.JOYSTICK, "button 8", (Wiring.JOYSTICK, "button 8"), 2, 1),
        (Wiring.JOYSTICK, "encoder 2 button 8", (Wiring.JOYSTICK, "button 8"), 2, 1),
        (Wiring.JOYSTICK, "encoder 2 button 8", (Wiring.JOYSTICK, "button 8"), 1, 0),
        (Wiring.JOYSTICK, "encoder 1 button 8", (Wiring.JOYSTICK, "button 8"), 0, 0),
    ],
)
def test_only_the_named_control_gives_credit(signals, wiring, named, moved, encoder, coins):
    with driver(Switch(wiring, named), signals) as switch:
        for down in (True, False):
            switch.note_switch(SwitchChanged(*moved, down, encoder=encoder))
    assert signals.so_far() == [Coin(NAME, 5)] * coins


def test_a_door_is_reported_once_it_has_settled(header, signals, monkeypatch):
    monkeypatch.setattr(door, "SETTLE_SECONDS", 0.02)
    header.grounded.add(9)
    with closing(door.DoorWatcher(Switch(Wiring.PIN, "9", Level.HIGH), signals.emit)):
        assert signals.next() == DoorMoved(open=False)
        header.release(9)
        assert signals.next() == DoorMoved(open=True)
