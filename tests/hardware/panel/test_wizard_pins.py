"""The wizard's probe, on gpiozero's mock pins."""

from contextlib import closing

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory

from hardware.panel import Wire, chip
from hardware.panel.gpio import GpioPanel
from hardware.panel.wizard_pins import WizardPins
from hardware.signals import Fault, FoundDown, Mended, Released, SwitchChanged, Wiring
from tests.hardware.mock_header import pretend_to_be_a_pi


@pytest.fixture
def header(monkeypatch):
    return pretend_to_be_a_pi(monkeypatch)


def test_it_reports_each_edge_and_drives_nothing_unasked(header, signals):
    with closing(WizardPins({5, 17}, 1, signals.emit)):
        header.ground(17)
        assert signals.next() == SwitchChanged(Wiring.PIN, "17", True)
        header.release(17)
        assert signals.next() == SwitchChanged(Wiring.PIN, "17", False)
    assert (header.pulled, header.driven) == ({5, 17}, [])


def test_one_pin_is_high_at_a_time_and_none_afterwards(header, signals):
    with closing(WizardPins({12, 13}, 0, signals.emit)) as probe:
        for pin in (12, 13, None, 12):
            probe.drive(pin)
            assert header.lit() == {pin} - {None}
    assert (header.lit(), signals.so_far()) == (set(), [])


def test_it_will_not_drive_a_reserved_pin_a_switch_or_a_pin_it_was_not_given(header, signals):
    with closing(WizardPins({0, 1, 2, 3, 14, 15, 17}, 0, signals.emit)) as probe:
        header.ground(17)
        signals.next()
        header.release(17)
        signals.next()
        for pin in range(28):
            probe.drive(pin)
    assert header.driven == []


def test_it_will_not_drive_a_switch_that_is_still_bouncing(header, signals):
    with closing(WizardPins({17}, 100_000, signals.emit)) as probe:
        header.ground(17)
        probe.drive(17)
    assert header.driven == []


def test_a_lamp_driver_reads_low_and_is_no_press(header, signals):
    header.grounded.add(12)
    with closing(WizardPins({12}, 0, signals.emit)) as probe:
        assert signals.so_far() == [SwitchChanged(Wiring.PIN, "12", True, at_rest=True)]
        probe.drive(12)
        assert header.lit() == {12}


def test_a_busy_pin_is_passed_over(header, signals):
    with LED(7), closing(WizardPins({7, 8}, 0, signals.emit)):
        header.ground(8)
        assert signals.next().control == "8"


def test_with_no_chip_it_says_why(monkeypatch, signals):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "nonsense")
    monkeypatch.setattr(Device, "pin_factory", None)
    WizardPins({17}, 0, signals.emit).close()
    fault, mended = signals.so_far()
    assert (type(fault), type(mended)) == (Fault, Mended)
    assert "GPIOZERO_PIN_FACTORY" in fault.text


def test_the_probe_and_each_panel_share_one_handle_on_the_chip(monkeypatch, signals):
    opened = []
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(chip, "pin_factory", lambda: opened.append(MockFactory()) or opened[-1])
    GpioPanel({"deal": Wire(6)}, 0, signals.emit).close()
    WizardPins({6}, 0, signals.emit).close()
    GpioPanel({"deal": Wire(6)}, 0, signals.emit).close()
    assert (len(opened), signals.so_far()) == (1, [])


def test_a_switch_that_is_closed_as_the_panel_opens_is_found_down(header, signals):
    header.grounded.add(6)
    with closing(GpioPanel({"deal": Wire(6), "bet": Wire(7)}, 0, signals.emit)):
        header.release(6)
    assert signals.so_far() == [FoundDown("deal"), Released("deal")]
