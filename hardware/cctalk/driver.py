"""What every device's driver shares.

A driver is a generator. It yields a Request and is sent the reply, or None if there was none;
or it yields a Rest. So it reads as a dialogue, yet has no port and never sleeps.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Generator
from dataclasses import dataclass
from typing import TypeVar

from hardware.cctalk.codes import Header
from hardware.cctalk.exchange import Request
from hardware.cctalk.frames import Frame
from hardware.coins import CcTalkAcceptor, Hopper
from hardware.signals import Emit
from hardware.tilt import Cause, Tilt

TRIES = 3
SILENT_SECONDS = 2.0
ABSENT_POLL_SECONDS = 1.0
SILENT = "is not answering. Check its power, cable, address and checksum."


@dataclass(frozen=True)
class Rest:
    seconds: float
    unless: Callable[[], bool] = lambda: False  # ends it early


T = TypeVar("T")
Talk = Generator[Request | Rest, Frame | None, T]
Clock = Callable[[], float]


class Driver(ABC):
    def __init__(self, name: str, seat: CcTalkAcceptor | Hopper, emit: Emit, clock: Clock) -> None:
        self._name = name
        self._seat = seat
        self._emit = emit
        self._clock = clock
        self._heard_at = clock()
        self.tilt = Tilt(name, emit)
        self.closing = False

    @abstractmethod
    def talk(self) -> Talk[None]:
        """Ends soon after `closing` is set."""

    @property
    def _absent(self) -> bool:
        return Cause.SILENCE in self.tilt

    def _send(
        self, header: Header, data: bytes = b"", lengths: Container[int] = (0,)
    ) -> Talk[Frame | None]:
        """Exactly once."""
        reply = yield Request(self._seat.address, self._seat.checksum, header, data, lengths)
        if reply and reply.header == Header.ACK:
            self._heard_at = self._clock()
            self.tilt.clear(Cause.SILENCE)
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
        """For when a question that every such device answers went unanswered."""
        if self._clock() - self._heard_at >= SILENT_SECONDS:
            self.tilt.show(Cause.SILENCE, SILENT)
