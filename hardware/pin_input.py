"""A GPIO input whose edges are timed, for a coin line or a switch.

A pin is claimed once and kept until the process ends. Under lgpio, closing an input can deafen
the buttons.
"""

import contextlib
from collections.abc import Callable
from typing import Any

from gpiozero import InputDevice

from hardware.fault_reporter import Cause, FaultReporter
from hardware.panel.gpio import pin_unusable, shared_factory

BOUNCE_SECONDS = 0.003  # lgpio drops anything shorter, so the buttons' 10 ms is too near 20


class PinInput:
    def __init__(self, pin: int, pull_up: bool) -> None:
        self._factory = shared_factory()
        self._origin = self._factory.ticks()
        self._on_edge: Callable[[bool, float], None] | None = None
        self.device = InputDevice(pin, pull_up=pull_up, pin_factory=self._factory)
        self.device.pin.bounce = BOUNCE_SECONDS
        self.device.pin.edges = "both"

    @property
    def high(self) -> bool:
        return bool(self.device.pin.state)

    def watch(self, on_edge: Callable[[bool, float], None] | None) -> None:
        """`on_edge` is told whether the pin went high, and when. None stops that."""
        self._on_edge = on_edge

    def arm(self) -> None:
        """Sets its callback afresh, since closing the panel may have deafened it."""
        self.device.pin.when_changed = None
        # The pin's own callback has the kernel's time for the edge, however late it runs.
        self.device.pin.when_changed = self._changed

    def _changed(self, ticks: Any, state: int) -> None:
        with contextlib.suppress(Exception):  # one exception would end lgpio's only thread
            if on_edge := self._on_edge:
                on_edge(bool(state), self._factory.ticks_diff(ticks, self._origin))


_inputs: dict[tuple[int, bool], PinInput] = {}


def claim(pin: int, pull_up: bool, faults: FaultReporter) -> PinInput | None:
    """The pin, or None with a fault shown."""
    try:
        if (pin, pull_up) not in _inputs:
            _inputs[pin, pull_up] = PinInput(pin, pull_up)
        _inputs[pin, pull_up].arm()
    except Exception as error:  # each pin library has errors of its own
        faults.show(Cause.PORT, pin_unusable(faults.title, pin, error))
        return None
    faults.clear(Cause.PORT)
    return _inputs[pin, pull_up]
