"""Pulse inputs and inhibit outputs on GPIO pins.

A pin is claimed once and kept until the process ends. Under lgpio, closing an input can deafen
the buttons, and a closed output floats.
"""

import contextlib
import threading
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any

from gpiozero import InputDevice, OutputDevice

from hardware.coins import Inhibit, Level, PulseAcceptor
from hardware.coins.pulse import PulseTimer
from hardware.panel.gpio import shared_factory
from hardware.signals import Coin, Emit
from hardware.tilt import Cause, Tilt

BOUNCE_SECONDS = 0.003  # lgpio drops anything shorter, so the buttons' 10 ms is too near 20
POWER_UP_SECONDS = 1.0
HELD_SECONDS = 1.0
TRAIN_GAP_SECONDS = 0.3
LONGEST_TRAIN_SECONDS = 3.0
RETRY_SECONDS = 3.0
HELD = "is holding its coin line active. Check its power, its wiring and its NO/NC switch."

Edge = tuple[bool, float]


class _Input:
    def __init__(self, pin: int, active: Level) -> None:
        self._factory = shared_factory()
        self._active_state = active is Level.HIGH
        self._origin = self._factory.ticks()
        self.hear: Callable[[Edge], None] = lambda edge: None
        self.device = InputDevice(pin, pull_up=active is Level.LOW, pin_factory=self._factory)
        self.device.pin.bounce = BOUNCE_SECONDS
        self.device.pin.edges = "both"

    def arm(self) -> None:
        """Afresh each time, since closing the panel may have deafened it."""
        self.device.pin.when_changed = None
        # The pin's own callback has the kernel's time for the edge, however late it runs.
        self.device.pin.when_changed = self._changed

    def _changed(self, ticks: Any, state: int) -> None:
        with contextlib.suppress(Exception):  # one exception would end lgpio's only thread
            at = self._factory.ticks_diff(ticks, self._origin)
            self.hear((bool(state) == self._active_state, at))


_inputs: dict[tuple[int, Level], _Input] = {}
_outputs: dict[Inhibit, Any] = {}


class PulseListener:
    def __init__(self, name: str, acceptor: PulseAcceptor, emit: Emit) -> None:
        self._name = name
        self._acceptor = acceptor
        self._emit = emit
        self._tilt = Tilt(name, emit)
        self._edges: SimpleQueue[Edge | None] = SimpleQueue()
        self._input: _Input | None = None
        self._active = False
        self._deaf_until = self._pulsed_at = -TRAIN_GAP_SECONDS
        self._claim()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """A coin whose pulses have begun gets to finish."""
        deadline = time.monotonic() + LONGEST_TRAIN_SECONDS
        while time.monotonic() < min(deadline, self._pulsed_at + TRAIN_GAP_SECONDS):
            time.sleep(TRAIN_GAP_SECONDS / 10)
        self._edges.put(None)
        self._thread.join()
        if self._input:
            self._input.hear = lambda edge: None

    def _claim(self) -> None:
        key = self._acceptor.pin, self._acceptor.active
        try:
            if key not in _inputs:
                _inputs[key] = _Input(*key)
            _inputs[key].arm()
            self._active = _inputs[key].device.is_active
        except Exception as error:  # each pin library has errors of its own
            self._tilt.show(Cause.PORT, _unusable(self._acceptor.pin, error))
            return
        self._deaf_until = time.monotonic() + POWER_UP_SECONDS
        self._input = _inputs[key]
        self._input.hear = self._hear
        self._tilt.clear(Cause.PORT)

    def _hear(self, edge: Edge) -> None:
        self._pulsed_at = time.monotonic()
        self._edges.put(edge)

    def _run(self) -> None:
        timer = PulseTimer()
        while True:
            timeout = HELD_SECONDS if self._active else None
            try:
                edge = self._edges.get(timeout=timeout if self._input else RETRY_SECONDS)
            except Empty:
                if self._input:
                    self._tilt.show(Cause.MECHANISM, HELD)
                else:
                    self._claim()
                continue
            if edge is None:
                return
            self._active, at = edge
            if not self._active:
                self._tilt.clear(Cause.MECHANISM)
            if timer.edge(self._active, at) and time.monotonic() >= self._deaf_until:
                self._emit(Coin(self._name, self._acceptor.credits_per_pulse))


class InhibitLine:
    """Refuses until told otherwise. If the pin cannot be had it reports that, and keeps trying."""

    def __init__(self, name: str, inhibit: Inhibit, emit: Emit) -> None:
        self._inhibit = inhibit
        self._tilt = Tilt(f"{name}'s inhibit line", emit)
        self._lock = threading.Lock()
        self._refusing = True
        self._closed = False
        self._retry: threading.Timer | None = None
        self.refuse(True)

    def refuse(self, refusing: bool) -> None:
        with self._lock:
            self._refusing = refusing
            if not self._closed and not self._retry:
                self._drive()

    def close(self) -> None:
        with self._lock:
            self._refusing = self._closed = True
            self._drive()

    def _try_again(self) -> None:
        with self._lock:
            self._retry = None
            if not self._closed:
                self._drive()

    def _drive(self) -> None:
        try:
            if self._inhibit not in _outputs:
                _outputs[self._inhibit] = OutputDevice(
                    self._inhibit.pin,
                    active_high=self._inhibit.active is Level.HIGH,
                    initial_value=True,
                    pin_factory=shared_factory(),
                )
            _outputs[self._inhibit].value = self._refusing
        except Exception as error:
            self._tilt.show(Cause.PORT, _unusable(self._inhibit.pin, error))
            self._retry = threading.Timer(RETRY_SECONDS, self._try_again)
            self._retry.daemon = True
            self._retry.start()
        else:
            self._tilt.clear(Cause.PORT)


def _unusable(pin: int, error: Exception) -> str:
    return f"cannot use pin {pin}: {str(error).rstrip('.')}."
