"""gpiozero's mock pins, with something wired to them."""

from collections import Counter

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

from hardware import board


class WiredPin(MockPin):
    """A closed switch, or a lamp driver's input, holds its pin low against the pull-up."""

    def _set_pull(self, value):
        super()._set_pull(value)
        self.factory.pulled.add(self._bcm)
        if self._bcm in self.factory.grounded:
            self.drive_low()

    def _set_function(self, value):
        super()._set_function(value)
        if value == "output":
            self.factory.driven.append(self._bcm)

    def _get_state(self):
        self.factory.reads[self._bcm] += 1
        return super()._get_state()

    @property
    def _bcm(self):
        return int(self.info.name.removeprefix("GPIO"))


class Header(MockFactory):
    def __init__(self):
        super().__init__(pin_class=WiredPin)
        self.reset()
        self.grounded, self.pulled, self.driven = set(), set(), []
        self.reads = Counter()

    def ground(self, *pins):
        self.grounded.update(pins)
        for pin in pins:
            self.pin(pin).drive_low()

    def release(self, *pins):
        self.grounded.difference_update(pins)
        for pin in pins:
            self.pin(pin).drive_high()

    def lit(self):
        pins = {number: self.pin(number) for number in set(self.driven)}
        return {number for number, pin in pins.items() if pin.function == "output" and pin.state}


def pretend_to_be_a_pi(monkeypatch):
    header = Header()
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", header)
    monkeypatch.setattr(board, "is_raspberry_pi", lambda: True)
    monkeypatch.setattr(board, "forgets_at_reboot", lambda folder: False)
    monkeypatch.setattr("hardware.pin_input._inputs", {})
    monkeypatch.setattr("hardware.inhibit_line._outputs", {})
    return header
