"""Finds coins' codes among the bytes that arrive."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext

from hardware.byte.settings import HEADER, HIGHEST_CODE, LOWEST_CODE, ByteFraming, ByteSettings
from hardware.serial_port.reader import SerialReader

# A frame takes a few milliseconds, so its first bytes mean nothing after this long.
STALE_SECONDS = 1.0


def encode(code: int, frame: ByteFraming) -> bytes:
    match frame:
        case ByteFraming.PLAIN:
            return bytes([code])
        case ByteFraming.HEADER:
            return bytes([HEADER, code])
        case ByteFraming.CHECKED:
            return bytes([HEADER, code, HEADER ^ code])


class ByteDecoder:
    def __init__(
        self,
        coins: Mapping[int, int],
        frame: ByteFraming,
        unlisted: Callable[[int], None] = lambda code: None,
    ) -> None:
        self._codes = {encode(code, frame): code for code in range(LOWEST_CODE, HIGHEST_CODE + 1)}
        self._unlisted = unlisted
        self._amounts = {encode(code, frame): amount for code, amount in coins.items()}
        self._length = len(encode(LOWEST_CODE, frame))
        self._recent = b""
        self._heard_at = 0.0

    def feed(self, data: bytes, now: float) -> list[int]:
        if now - self._heard_at > STALE_SECONDS:
            self._recent = b""
        self._heard_at = now
        found = []
        for byte in data:
            self._recent = (self._recent + bytes([byte]))[-self._length :]
            if self._recent in self._amounts:
                found.append(self._amounts[self._recent])
                self._recent = b""
            elif self._recent in self._codes:
                self._unlisted(self._codes[self._recent])
        return found


class ByteDriver(SerialReader[ByteSettings]):
    def _open_decoder(self) -> nullcontext[ByteDecoder]:
        acceptor = self._acceptor
        return nullcontext(ByteDecoder(acceptor.coins, acceptor.frame, self._report_unlisted))
