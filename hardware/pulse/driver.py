"""Counts the pulses on a GPIO pin.

A pin is claimed once and kept until the process ends. Under lgpio, closing an input can deafen
the buttons.
"""

import contextlib
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

from gpiozero import InputDevice

from hardware.acceptor import AcceptorDriver
from hardware.fault_reporter import Cause, FaultReporter
from hardware.panel.gpio import RETRY_SECONDS, pin_unusable, shared_factory
from hardware.pins import Level
from hardware.pulse.settings import PulseSettings
from hardware.pulse.timer import PulseTimer
from hardware.signals import Coin, Emit
from kiosk.text import tr

BOUNCE_SECONDS = 0.003  # lgpio drops anything shorter, so the buttons' 10 ms is too near 20
POWER_UP_SECONDS = 1.0
HELD_SECONDS = 1.0
TRAIN_GAP_SECONDS = 0.3
LONGEST_TRAIN_SECONDS = 3.0

Edge = tuple[bool, float]


class _Input:
    def __init__(self, pin: int, active: Level) -> None:
        self._factory = shared_factory()
        self._active_state = active is Level.HIGH
        self._origin = self._factory.ticks()
        self.on_edge: Callable[[Edge], None] = lambda edge: None
        self.device = InputDevice(pin, pull_up=active is Level.LOW, pin_factory=self._factory)
        self.device.pin.bounce = BOUNCE_SECONDS
        self.device.pin.edges = "both"

    def arm(self) -> None:
        """Sets its callback afresh, since closing the panel may have deafened it."""
        self.device.pin.when_changed = None
        # The pin's own callback has the kernel's time for the edge, however late it runs.
        self.device.pin.when_changed = self._changed

    def _changed(self, ticks: Any, state: int) -> None:
        with contextlib.suppress(Exception):  # one exception would end lgpio's only thread
            at = self._factory.ticks_diff(ticks, self._origin)
            self.on_edge((bool(state) == self._active_state, at))


_inputs: dict[tuple[int, Level], _Input] = {}


class PulseDriver(AcceptorDriver):
    def __init__(self, name: str, acceptor: PulseSettings, emit: Emit) -> None:
        self._name = name
        self._acceptor = acceptor
        self._emit = emit
        self._faults = FaultReporter(name, emit)
        self._edges: SimpleQueue[Edge | None] = SimpleQueue()
        self._input: _Input | None = None
        self._active = False
        self._deaf_until = self._pulsed_at = -TRAIN_GAP_SECONDS
        self._claim()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Stops counting, once any coin whose pulses have begun has finished."""
        deadline = time.monotonic() + LONGEST_TRAIN_SECONDS
        while time.monotonic() < min(deadline, self._pulsed_at + TRAIN_GAP_SECONDS):
            time.sleep(TRAIN_GAP_SECONDS / 10)
        self._edges.put(None)
        self._thread.join()
        if self._input:
            self._input.on_edge = lambda edge: None

    def _claim(self) -> None:
        key = self._acceptor.pin, self._acceptor.active
        try:
            if key not in _inputs:
                _inputs[key] = _Input(*key)
            _inputs[key].arm()
            self._active = _inputs[key].device.is_active
        except Exception as error:  # each pin library has errors of its own
            self._faults.show(
                Cause.PORT, pin_unusable(self._faults.title, self._acceptor.pin, error)
            )
            return
        self._deaf_until = time.monotonic() + POWER_UP_SECONDS
        self._input = _inputs[key]
        self._input.on_edge = self._on_edge
        self._faults.clear(Cause.PORT)

    def _on_edge(self, edge: Edge) -> None:
        self._pulsed_at = time.monotonic()
        self._edges.put(edge)

    def _show_held(self) -> None:
        text = tr(
            "{device} is holding its coin line active. Check its power, its wiring and its "
            "NO/NC switch.",
            device=self._faults.title,
        )
        self._faults.show(Cause.MECHANISM, text)

    def _run(self) -> None:
        timer = PulseTimer()
        while True:
            timeout = HELD_SECONDS if self._active else None
            try:
                edge = self._edges.get(timeout=timeout if self._input else RETRY_SECONDS)
            except Empty:
                if self._input:
                    self._show_held()
                else:
                    self._claim()
                continue
            if edge is None:
                return
            self._active, at = edge
            if not self._active:
                self._faults.clear(Cause.MECHANISM)
            if timer.edge(self._active, at) and time.monotonic() >= self._deaf_until:
                self._emit(Coin.worth(self._name, self._acceptor.amount))
