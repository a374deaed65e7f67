"""Acceptors that send a coin's code as one byte, alone or in a short frame (the DG600F)."""

from collections.abc import Callable, Mapping

from hardware.coins import Frame

HEADER = 0xAA
LOWEST_CODE, HIGHEST_CODE = 1, 254  # a floating or broken line reads as 0 or 255
# A frame takes a few milliseconds, so its first bytes mean nothing after this long.
STALE_SECONDS = 1.0


def encode(code: int, frame: Frame) -> bytes:
    match frame:
        case Frame.PLAIN:
            return bytes([code])
        case Frame.HEADER:
            return bytes([HEADER, code])
        case Frame.CHECKED:
            return bytes([HEADER, code, HEADER ^ code])


class ByteDecoder:
    def __init__(
        self,
        coins: Mapping[int, int],
        frame: Frame,
        unlisted: Callable[[int], None] = lambda code: None,
    ) -> None:
        self._codes = {encode(code, frame): code for code in range(LOWEST_CODE, HIGHEST_CODE + 1)}
        self._unlisted = unlisted
        self._credits = {encode(code, frame): credits for code, credits in coins.items()}
        self._length = len(encode(LOWEST_CODE, frame))
        self._recent = b""
        self._heard_at = 0.0

    def feed(self, data: bytes, now: float) -> list[int]:
        """The credits of each coin that these bytes complete."""
        if now - self._heard_at > STALE_SECONDS:
            self._recent = b""
        self._heard_at = now
        found = []
        for byte in data:
            self._recent = (self._recent + bytes([byte]))[-self._length :]
            if self._recent in self._credits:
                found.append(self._credits[self._recent])
                self._recent = b""
            elif self._recent in self._codes:
                self._unlisted(self._codes[self._recent])
        return found
