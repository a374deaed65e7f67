"""Watches pins whose wiring is unknown, and lights one at a time, for the wiring wizard."""

import contextlib
import threading
import time
from collections.abc import Collection
from typing import Any

from msgspec import Struct

from hardware.fault_reporter import reason
from hardware.panel import NEVER_DRIVEN, PROBE_DEVICE, gpio
from hardware.signals import Emit, Fault, Mended, SwitchChanged, Wiring
from kiosk.text import tr

POLL_SECONDS = 0.004
SETTLE_SECONDS = 0.002  # for a pull-up to charge a long wire


class _Watch(Struct, eq=False):
    device: Any
    down: bool
    differs_since: float | None = None


class WizardPins:
    """Reports each pin that moves. It polls: under lgpio, closing a callback harms other pins.

    A pin that is low from the start is reported `at_rest`. It does not count as a switch until
    it moves, since a lamp driver's input is low against a pull-up too.
    """

    def __init__(self, pins: Collection[int], debounce_ms: int, emit: Emit) -> None:
        self._debounce = debounce_ms / 1000
        self._emit = emit
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._watches: dict[int, _Watch] = {}
        self._switches: set[int] = set()
        self._driven: tuple[int, Any] | None = None
        self._factory: Any = None
        try:
            self._factory = gpio.shared_factory()
        except Exception as error:  # each pin library has errors of its own
            emit(Fault(PROBE_DEVICE, tr("The pins cannot be read: {cause}.", cause=reason(error))))
        else:
            for pin in sorted(pins):
                self._watch(pin)
        self._thread = threading.Thread(target=self._run, name=PROBE_DEVICE, daemon=True)
        self._thread.start()

    def drive(self, pin: int | None) -> None:
        """Drives this pin high, and no other. One that is unwatched, reserved or a switch stays."""
        with self._lock:
            if (released := self._release()) is not None:
                self._watch(released)
            if pin is None or pin not in self._watches or pin in NEVER_DRIVEN:
                return
            watch = self._watches[pin]
            with contextlib.suppress(Exception):
                if pin not in self._switches and watch.device.is_active == watch.down:
                    self._watches.pop(pin).device.close()
                    self._driven = pin, gpio.high_output(pin, self._factory)

    def close(self) -> None:
        self._closing.set()
        self._thread.join()
        with self._lock:
            self._release()
            while self._watches:
                with contextlib.suppress(Exception):
                    self._watches.popitem()[1].device.close()
        if not self._factory:
            self._emit(Mended(PROBE_DEVICE))

    def _watch(self, pin: int) -> None:
        with contextlib.suppress(Exception):  # SPI or another program has it, so no button does
            device = gpio.polled_input(pin, self._factory)
            time.sleep(SETTLE_SECONDS)
            self._watches[pin] = _Watch(device, device.is_active)
            if self._watches[pin].down:
                self._emit(SwitchChanged(Wiring.PIN, str(pin), True, at_rest=True))

    def _release(self) -> int | None:
        if not self._driven:
            return None
        (pin, lamp), self._driven = self._driven, None
        for undo in (lamp.off, lamp.close):
            with contextlib.suppress(Exception):
                undo()
        return pin

    def _run(self) -> None:
        while not self._closing.wait(POLL_SECONDS):
            with self._lock:
                for pin, watch in self._watches.items():
                    with contextlib.suppress(Exception):
                        self._poll(pin, watch, time.monotonic())

    def _poll(self, pin: int, watch: _Watch, now: float) -> None:
        if watch.device.is_active == watch.down:
            watch.differs_since = None
            return
        watch.differs_since = watch.differs_since or now
        if now - watch.differs_since >= self._debounce:
            watch.down, watch.differs_since = not watch.down, None
            self._switches.add(pin)
            self._emit(SwitchChanged(Wiring.PIN, str(pin), watch.down))
