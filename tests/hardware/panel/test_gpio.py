"""The real driver, on gpiozero's mock pins."""

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory

from hardware.panel import DEFAULT_WIRING, Wire, gpio
from hardware.panel.gpio import GpioPanel
from hardware.signals import Fault, Mended, Pressed, Released


class Header(MockFactory):
    """Refuses the pins in `busy` as lgpio does: without saying which."""

    def __init__(self):
        super().__init__()
        self.reset()
        self.busy = set()
        self.refusals = 0

    def pin(self, name, *arguments, **options):
        if name in self.busy:
            self.refusals += 1
            raise RuntimeError("'GPIO busy'")
        return super().pin(name, *arguments, **options)

    def tap(self, button):
        self.pin(DEFAULT_WIRING[button].pin).drive_low()
        self.pin(DEFAULT_WIRING[button].pin).drive_high()

    def lit(self):
        lamps = {button: wire.lamp for button, wire in DEFAULT_WIRING.items() if wire.lamp}
        return {button for button, lamp in lamps.items() if self.pin(lamp).state}


@pytest.fixture
def header(monkeypatch):
    header = Header()
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", header)
    monkeypatch.setattr(gpio, "RETRY_SECONDS", 0.01)
    yield header
    header.reset()


@pytest.fixture
def open_panel(header, signals):
    panels = []

    def open_panel(wiring=DEFAULT_WIRING, debounce_ms=10, emit=signals.emit):
        panels.append(GpioPanel(wiring, debounce_ms, emit))
        return panels[-1]

    yield open_panel
    for panel in panels:
        panel.close()


def test_each_switch_presses_and_releases_its_own_button(open_panel, header, signals):
    open_panel()
    assert signals.so_far() == []
    for button, wire in DEFAULT_WIRING.items():
        header.pin(wire.pin).drive_low()
        assert signals.so_far() == [Pressed(button)]
        header.pin(wire.pin).drive_high()
        assert signals.so_far() == [Released(button)]


@pytest.mark.parametrize(("debounce_ms", "seconds"), [(10, 0.01), (0, None)])
def test_switches_are_pulled_up_and_debounced(open_panel, header, debounce_ms, seconds):
    open_panel({"deal": Wire(6)}, debounce_ms)
    assert (header.pin(6).pull, header.pin(6).bounce) == ("up", seconds)


def test_exactly_the_named_lamps_are_high(open_panel, header):
    panel = open_panel()
    assert header.lit() == set()
    panel.light(["bet", "deal"])
    assert header.lit() == {"bet", "deal"}
    panel.light(["deal", "hold1", "hold5"])
    assert header.lit() == {"deal", "hold1", "hold5"}


def test_a_button_with_no_lamp_or_no_wire_lights_nothing(open_panel, header, signals):
    open_panel().light(["service", "draw", "hit"])
    assert header.lit() == {"hit"}
    assert signals.so_far() == []


def test_closing_darkens_the_lamps_and_frees_the_pins(open_panel, header, signals):
    panel = open_panel()
    panel.light(["deal"])
    panel.close()
    assert header.lit() == set()
    open_panel()
    header.tap("deal")
    assert signals.so_far() == [Pressed("deal"), Released("deal")]


def test_a_press_that_raises_does_not_deafen_the_panel(open_panel, header):
    heard = []

    def emit(signal):
        if signal.button == "bet":
            raise RuntimeError("the queue broke")
        heard.append(signal)

    open_panel(emit=emit)
    header.tap("bet")
    header.tap("deal")
    assert heard == [Pressed("deal"), Released("deal")]


@pytest.mark.parametrize(("pin", "part"), [(10, "the hit switch"), (21, "the hit lamp")])
def test_a_busy_pin_is_named_and_the_panel_recovers(open_panel, header, signals, pin, part):
    header.busy = {pin}
    panel = open_panel()
    fault = signals.next()
    assert isinstance(fault, Fault)
    assert f"pin {pin}, {part}," in fault.text
    assert "GPIO busy" in fault.text

    panel.light(["deal"])
    header.busy = set()
    assert signals.next() == Mended("panel")
    assert header.lit() == {"deal"}
    header.tap("hit")
    assert signals.so_far() == [Pressed("hit"), Released("hit")]


def test_a_pin_held_by_another_device_is_taken_once_it_is_free(open_panel, header, signals):
    with LED(13):
        open_panel()
        assert "already in use" in signals.next().text
    assert signals.next() == Mended("panel")


def test_a_lasting_fault_is_reported_once(open_panel, header, signals, wait_until):
    header.busy = {6}
    open_panel()
    wait_until(lambda: header.refusals >= 3)
    assert [type(signal) for signal in signals.so_far()] == [Fault]


def test_a_lamp_that_fails_in_play_is_a_fault_and_is_lit_later(open_panel, header, signals):
    panel = open_panel()
    header.pin(13).function = "input"
    panel.light(["deal"])
    assert isinstance(signals.next(), Fault)
    assert signals.next() == Mended("panel")
    assert header.lit() == {"deal"}


def test_an_unknown_pin_factory_is_blamed_on_its_variable(open_panel, monkeypatch, signals):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mokc")
    monkeypatch.setattr(Device, "pin_factory", None)
    open_panel()
    text = signals.next().text
    assert "GPIOZERO_PIN_FACTORY" in text
    assert "[panel.buttons]" not in text


def test_the_default_panel_uses_each_free_pin_once_and_keeps_lamps_dark_at_boot():
    switches = [wire.pin for wire in DEFAULT_WIRING.values()]
    lamps = [wire.lamp for wire in DEFAULT_WIRING.values() if wire.lamp is not None]
    assert sorted(switches + lamps) == [*range(3, 14), *range(16, 28)]
    assert min(lamps) >= 9
