"""USB encoders, as SDL's virtual joysticks."""

import pytest

from hardware.signals import Fault, FoundDown, Mended, Pressed, Released, SwitchChanged, Wiring
from kiosk.screen.joysticks import DEVICE, UNPLUGGED
from tests.virtual_encoder import Encoder, needs_proc

WIRING = {"deal": "button 3", "hold1": "hat 0 up", "hold2": "axis 1 -"}
HAT_UP, HAT_RIGHT, FULL_TRAVEL = 1, 2, 32767

pytestmark = needs_proc


def touched(control, down, at_rest=False):
    return SwitchChanged(Wiring.JOYSTICK, control, down, at_rest, encoder=1)


@pytest.fixture
def cabinet(make_rig):
    rig = make_rig(size="320x240", game="jacks-or-better", mock=False)
    rig.screen.configure(rig.settings_with(panel={"joystick": WIRING}))
    assert rig.poll() == [Fault(DEVICE, UNPLUGGED)]
    return rig


@pytest.fixture
def encoder(cabinet):
    encoder = Encoder()
    assert cabinet.poll() == [Mended(DEVICE)]
    return encoder


def test_a_button_is_named_and_then_pressed(cabinet, encoder):
    encoder.set("Button", 3, 1)
    assert cabinet.poll() == [touched("button 3", True), Pressed("deal")]
    encoder.set("Button", 3, 0)
    encoder.set("Button", 7, 1)
    assert cabinet.poll() == [
        touched("button 3", False),
        Released("deal"),
        touched("button 7", True),
    ]


def test_each_way_of_a_hat_is_a_control(cabinet, encoder):
    encoder.set("Hat", 0, HAT_UP | HAT_RIGHT)
    assert cabinet.poll() == [
        touched("hat 0 up", True),
        Pressed("hold1"),
        touched("hat 0 right", True),
    ]
    encoder.set("Hat", 0, HAT_RIGHT)
    assert cabinet.poll() == [touched("hat 0 up", False), Released("hold1")]


def test_an_axis_that_trembles_presses_once(cabinet, encoder):
    heard = []
    for travel in (-0.3, -0.65, -0.55, -0.65, -0.45, -1, 1):
        encoder.set("Axis", 1, round(travel * FULL_TRAVEL))
        heard += cabinet.poll()
    assert heard == [
        *(touched("axis 1 -", True), Pressed("hold2")),
        *(touched("axis 1 -", False), Released("hold2"), touched("axis 1 +", True)),
    ]


def test_unplugging_lets_go_and_tilts_until_it_is_back(cabinet, encoder):
    encoder.set("Button", 3, 1)
    cabinet.poll()
    encoder.unplug()
    assert cabinet.poll()[1:] == [Released("deal"), Fault(DEVICE, UNPLUGGED)]
    again = Encoder()
    assert cabinet.poll() == [Mended(DEVICE)]
    again.set("Button", 3, 1)
    assert Pressed("deal") in cabinet.poll()


def test_a_button_that_is_jammed_when_it_is_plugged_in_is_no_press(cabinet):
    Encoder().set("Button", 3, 1)
    found = touched("button 3", True, at_rest=True)
    assert cabinet.poll() + cabinet.poll() == [found, FoundDown("deal"), Mended(DEVICE)]


def test_a_button_that_is_remapped_while_down_releases_what_it_pressed(cabinet, encoder):
    encoder.set("Button", 3, 1)
    cabinet.poll()
    cabinet.screen.configure(cabinet.settings_with(panel={"joystick": {"bet": "button 3"}}))
    encoder.set("Button", 3, 0)
    assert cabinet.poll()[1:] == [Released("deal")]
    encoder.set("Button", 3, 1)
    assert cabinet.poll()[1:] == [Pressed("bet")]


def test_with_no_joystick_panel_a_gamepad_may_come_and_go(rig):
    assert rig.poll() == []
    encoder = Encoder()
    assert rig.poll() == []
    encoder.unplug()
    assert rig.poll() == []


def test_a_trigger_that_rests_at_one_end_is_only_ever_pressed_at_the_other(cabinet):
    cabinet.screen.configure(cabinet.settings_with(panel={"joystick": {"deal": "axis 0 +"}}))
    encoder = Encoder()
    encoder.set("Axis", 0, -FULL_TRAVEL)
    heard = cabinet.poll()
    for travel in (-0.9, 0, 1, 0, -1):
        encoder.set("Axis", 0, round(travel * FULL_TRAVEL))
        heard += cabinet.poll()
    pull = touched("axis 0 +", True), Pressed("deal"), touched("axis 0 +", False), Released("deal")
    assert heard == [Mended(DEVICE), *pull]


def test_twins_are_told_apart_but_only_once_both_have_been_seen(cabinet):
    wiring = {"deal": "encoder 1 button 3", "bet": "encoder 2 button 3"}
    cabinet.screen.configure(cabinet.settings_with(panel={"joystick": wiring}))

    def pressed_on(encoder):
        encoder.set("Button", 3, 1)
        heard = cabinet.poll()
        encoder.set("Button", 3, 0)
        return [signal.button for signal in heard + cabinet.poll() if isinstance(signal, Pressed)]

    first = Encoder()
    assert (cabinet.poll(), pressed_on(first)) == ([], [])
    second = Encoder()
    assert cabinet.poll() == [Mended(DEVICE)]
    assert (pressed_on(first), pressed_on(second)) == (["deal"], ["bet"])
    first.unplug()
    assert (cabinet.poll(), pressed_on(second)) == ([Fault(DEVICE, UNPLUGGED)], ["bet"])
    again = Encoder()
    assert (cabinet.poll(), pressed_on(again)) == ([Mended(DEVICE)], ["deal"])
