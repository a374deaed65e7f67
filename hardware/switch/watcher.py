"""Follows one switch on a thread of its own, wherever it is wired."""

import threading
import time
from abc import ABC, abstractmethod
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING

from hardware.acceptor import AcceptorDriver
from hardware.fault_reporter import Cause, FaultReporter
from hardware.pins import Level, has_pins, no_pins_here
from hardware.signals import Emit, SwitchChanged
from hardware.switch.settings import Switch

if TYPE_CHECKING:
    from hardware.pin_input import PinInput

RETRY_SECONDS = 3.0


class SwitchWatcher(AcceptorDriver, ABC):
    """It claims a pin itself. Keys and encoders, which the front end reads, are passed to it."""

    def __init__(self, name: str, switch: Switch, emit: Emit) -> None:
        self._name = name
        self._switch = switch
        self._emit = emit
        self._faults = FaultReporter(name, emit)
        self._changes: SimpleQueue[tuple[bool, bool, float] | None] = SimpleQueue()
        self._input: PinInput | None = None
        self._wanted_pin = switch.pins.get("pin") if has_pins() else None
        if switch.pins and not has_pins():
            self._faults.show(Cause.PORT, no_pins_here(self._faults.title))
        self._claim()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    @abstractmethod
    def _changed(self, active: bool, at_rest: bool, at: float) -> None:
        """`at_rest` is how it was found or was left as it was unplugged, and no movement."""

    @abstractmethod
    def _catch_up(self, now: float) -> float | None:
        """Acts on what is due. Returns when more will be, if the switch stays as it is."""

    def note_switch(self, change: SwitchChanged) -> None:
        if not self._switch.pins and self._switch.is_in(change):
            self._note(change.down, change.at_rest)

    def close(self) -> None:
        self._changes.put(None)
        self._thread.join()
        if self._input:
            self._input.watch(None)

    def _note(self, closed: bool, at_rest: bool = False) -> None:
        active = closed == (self._switch.active is Level.LOW)
        self._changes.put((active, at_rest, time.monotonic()))

    def _claim(self) -> None:
        if self._wanted_pin is None:
            return
        from hardware.pin_input import claim

        if line := claim(self._wanted_pin, True, self._faults):
            self._input, self._wanted_pin = line, None
            self._note(not line.high, at_rest=True)
            line.watch(lambda high, _: self._note(not high))

    def _run(self) -> None:
        due: float | None = None
        while True:
            wait = None if due is None else max(0.0, due - time.monotonic())
            try:
                change = self._changes.get(
                    timeout=wait if self._wanted_pin is None else RETRY_SECONDS
                )
            except Empty:
                self._claim()
                due = self._catch_up(time.monotonic())
                continue
            if change is None:
                return
            active, at_rest, at = change
            self._catch_up(at)  # by its own time, as this thread may have been kept waiting
            self._changed(active, at_rest, at)
            due = self._catch_up(at)
