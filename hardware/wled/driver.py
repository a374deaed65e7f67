"""Keeps a WLED controller showing the latest look."""

import math
import time
from collections.abc import Callable

from hardware.device_names import LIGHTS
from hardware.fault_reporter import Cause, FaultReporter
from hardware.serial_port.polled_port import PolledPort
from hardware.signals import Emit
from hardware.wled.looks import LightSettings, Look, encode_look

CHANGE_SECONDS = 0.5  # the least between two looks, so that quick play cannot make them flash
REPEAT_SECONDS = 2.0
CLOSING_SECONDS = 2.0


class WledDriver:
    """The dialogue with one controller. It asks `wanted` for the look, on its own thread.

    A controller may be booting, and some cannot answer at all. So nothing that it says is read,
    and the look is simply sent again and again.
    """

    def __init__(
        self,
        settings: LightSettings,
        still: bool,
        wanted: Callable[[], Look | None],
        emit: Emit,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.settings = settings
        self.still = still
        self.faults = FaultReporter(LIGHTS, emit)
        self.closing = False
        self._wanted = wanted
        self._clock = clock
        self._sent: Look | None = None
        self._sent_at = self._changed_at = -math.inf
        self._said_last = False

    def start(self) -> None:
        self._port = PolledPort(self.settings.port, self)
        self._port.start()

    def close(self) -> None:
        """Puts the lights out."""
        self._port.close(CLOSING_SECONDS)
        self.faults.clear(Cause.PORT)

    def connected(self) -> None:
        self._sent_at = -math.inf

    def say(self) -> bytes | None:
        look, now = self._wanted(), self._clock()
        if self._said_last:
            return None
        if self.closing:
            look, self._said_last = Look.DARK, True
        elif look is not self._sent:
            if now < self._changed_at + CHANGE_SECONDS:
                return b""
            self._changed_at = now
        elif now < self._sent_at + REPEAT_SECONDS:
            return b""
        self._sent, self._sent_at = look, now
        return encode_look(look, self.settings, self.still) if look else b""

    def hear(self, data: bytes) -> None:
        pass
