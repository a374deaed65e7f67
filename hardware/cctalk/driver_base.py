"""What every device's driver shares.

A driver is a generator. It yields a Request and is sent the reply, or None if there was none;
or it yields a Pause. So it reads as a dialogue, yet has no port and never sleeps.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Generator
from typing import TypeVar

from msgspec import Struct

from hardware.cctalk.codes import Header
from hardware.cctalk.exchange import Request
from hardware.cctalk.frames import Frame
from hardware.cctalk.settings import CoinAcceptorSettings, Hopper
from hardware.fault_reporter import Cause, FaultReporter
from hardware.signals import Emit
from kiosk.text import tr

TRIES = 3
SILENT_SECONDS = 2.0
ABSENT_POLL_SECONDS = 1.0


class Pause(Struct, frozen=True):
    seconds: float
    unless: Callable[[], bool] = lambda: False  # ends it early


T = TypeVar("T")
Talk = Generator[Request | Pause, Frame | None, T]
Clock = Callable[[], float]


class BusDriver(ABC):
    def __init__(
        self, name: str, settings: CoinAcceptorSettings | Hopper, emit: Emit, clock: Clock
    ) -> None:
        self._name = name
        self._device_settings = settings
        self._emit = emit
        self._clock = clock
        self._heard_at = clock()
        self.faults = FaultReporter(name, emit)
        self.closing = False

    @abstractmethod
    def talk(self) -> Talk[None]:
        """The driver's whole dialogue, which ends soon after `closing` is set."""

    @property
    def _absent(self) -> bool:
        return Cause.SILENCE in self.faults

    def _send(
        self, header: Header, data: bytes = b"", lengths: Container[int] = (0,)
    ) -> Talk[Frame | None]:
        """Sends a request exactly once, and returns the reply."""
        reply = yield Request(
            self._device_settings.address, self._device_settings.checksum, header, data, lengths
        )
        if reply and reply.header == Header.ACK:
            self._heard_at = self._clock()
            self.faults.clear(Cause.SILENCE)
        return reply

    def _ask(
        self, header: Header, data: bytes = b"", lengths: Container[int] = (0,), tries: int = TRIES
    ) -> Talk[bytes | None]:
        """The reply's data, or None for silence or a refusal."""
        for _ in range(1 if self._absent else tries):  # waiting on it holds up the whole bus
            reply = yield from self._send(header, data, lengths)
            if reply and reply.header != Header.BUSY:
                return reply.data if reply.header == Header.ACK else None
        return None

    def _note_silence(self) -> None:
        """Shows a fault if it has long ignored a question that every such device answers."""
        if self._clock() - self._heard_at >= SILENT_SECONDS:
            self.faults.show(Cause.SILENCE, self._not_answering())

    def _not_answering(self) -> str:
        return tr(
            "{device} is not answering. Check its power, cable, address and checksum.",
            device=self.faults.title,
        )
