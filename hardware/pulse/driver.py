"""Counts the pulses on a GPIO pin."""

import threading
import time
from queue import Empty, SimpleQueue

from hardware.acceptor import AcceptorDriver
from hardware.fault_reporter import Cause, FaultReporter
from hardware.panel.gpio import RETRY_SECONDS
from hardware.pin_input import PinInput, claim
from hardware.pins import Level
from hardware.pulse.settings import PulseSettings
from hardware.pulse.timer import PulseTimer
from hardware.signals import Coin, Emit
from kiosk.text import tr

POWER_UP_SECONDS = 1.0
HELD_SECONDS = 1.0
TRAIN_GAP_SECONDS = 0.3
LONGEST_TRAIN_SECONDS = 3.0

Edge = tuple[bool, float]


class PulseDriver(AcceptorDriver):
    def __init__(self, name: str, acceptor: PulseSettings, emit: Emit) -> None:
        self._name = name
        self._acceptor = acceptor
        self._emit = emit
        self._faults = FaultReporter(name, emit)
        self._edges: SimpleQueue[Edge | None] = SimpleQueue()
        self._input: PinInput | None = None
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
            self._input.watch(None)

    def _claim(self) -> None:
        rests_high = self._acceptor.active is Level.LOW
        if line := claim(self._acceptor.pin, rests_high, self._faults):
            self._input, self._active = line, line.high != rests_high
            self._deaf_until = time.monotonic() + POWER_UP_SECONDS
            line.watch(lambda high, at: self._on_edge((high != rests_high, at)))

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
