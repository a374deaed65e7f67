"""One request, and the search for its reply among echoes, noise and other replies."""

from collections.abc import Container, Iterator

from msgspec import Struct

from hardware.cctalk.codes import HOST, Header
from hardware.cctalk.frames import GAP_SECONDS, LONGEST_FRAME, OVERHEAD, Frame, decode, encode
from hardware.cctalk.settings import Checksum

REPLY_SECONDS = 0.2
QUIET_SECONDS = GAP_SECONDS + 0.02  # a USB adapter may hold bytes back for 16 ms
LONGEST_SECONDS = 0.6  # a line that never falls quiet must not stop the bus


class Request(Struct, frozen=True):
    address: int
    checksum: Checksum
    header: int
    data: bytes = b""
    lengths: Container[int] = (0,)  # of the data that its reply may have


class Exchange:
    """Finds one request's reply. No length byte is waited on, so a damaged one costs only this."""

    def __init__(self, request: Request, now: float) -> None:
        self._request = request
        self._sent_at = now
        self._heard = b""
        self._echoed = False
        frame = Frame(request.address, HOST, request.header, request.data)
        self.wire = encode(frame, request.checksum)
        self.deadline = now + REPLY_SECONDS

    def feed(self, data: bytes, now: float) -> Frame | None:
        """The reply, once it is whole."""
        if not data:
            return None
        self._heard = (self._heard + data)[-2 * LONGEST_FRAME :]
        if not self._echoed and self.wire in self._heard:
            # Whatever came before the echo answers an earlier request.
            self._echoed, self._heard = True, self._heard.partition(self.wire)[2]
        frames = list(self._frames_for_host())
        # A damaged reply will not come again, but ours may still follow another's sound one.
        damaged = not frames and len(self._heard) >= OVERHEAD + (
            0 if self._echoed else len(self.wire)
        )
        # Giving up only on a quiet line lets every device drop its partial frame first.
        wait_until = max(now + QUIET_SECONDS, 0 if damaged else self._sent_at + REPLY_SECONDS)
        self.deadline = min(wait_until, self._sent_at + LONGEST_SECONDS)
        return next(filter(self._answers, frames), None)

    def _frames_for_host(self) -> Iterator[Frame]:
        heard = self._heard
        for start in range(len(heard) - OVERHEAD + 1):
            if heard[start] == HOST:
                end = start + OVERHEAD + heard[start + 1]
                if frame := decode(heard[start:end], self._request.checksum):
                    yield frame

    def _answers(self, frame: Frame) -> bool:
        if frame.sender not in (None, self._request.address):
            return False
        if frame.header == Header.ACK:
            return len(frame.data) in self._request.lengths
        return frame.header in (Header.NAK, Header.BUSY) and not frame.data
