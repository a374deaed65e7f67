"""The output pin that makes an acceptor refuse money.

A pin is claimed once and kept until the process ends, as a closed output floats.
"""

import threading
from typing import Any

from gpiozero import OutputDevice

from hardware.device_names import INHIBIT_LINE
from hardware.fault_reporter import Cause, FaultReporter
from hardware.panel.gpio import RETRY_SECONDS, pin_unusable, shared_factory
from hardware.pins import Inhibit, Level
from hardware.signals import Emit

_outputs: dict[Inhibit, Any] = {}


class InhibitLine:
    """Refuses until told otherwise. If the pin cannot be had it reports that, and keeps trying."""

    def __init__(self, name: str, inhibit: Inhibit, emit: Emit) -> None:
        self._inhibit = inhibit
        self._faults = FaultReporter(name + INHIBIT_LINE, emit)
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
            self._faults.show(
                Cause.PORT, pin_unusable(self._faults.title, self._inhibit.pin, error)
            )
            self._retry = threading.Timer(RETRY_SECONDS, self._try_again)
            self._retry.daemon = True
            self._retry.start()
        else:
            self._faults.clear(Cause.PORT)
