"""A value that an acceptor stores: its mask, its master inhibit or its bill mode.

It may be in memory that wears out, so it is read back, and written only when it differs.
"""

from collections.abc import Callable, Container

from hardware.cctalk.codes import Header
from hardware.cctalk.driver_base import TRIES, Talk

Ask = Callable[[Header, bytes, Container[int], int], Talk[bytes | None]]
MOST_PROBES = 3  # a device that has never answered this many reads lacks the header


class StoredValue:
    def __init__(self, ask: Ask, read: Header, write: Header, bits: int) -> None:
        self._ask = ask
        self._read = read
        self._write = write
        self._bits = bits
        self._length = (bits + 7) // 8
        self.forget()

    def forget(self) -> None:
        """Starts afresh, for another device."""
        self._held: int | None = None  # as last read, or written and acknowledged
        self._doubted = self._readable = self._write_ignored = False
        self._probes = 0

    def doubt(self) -> None:
        """The device may have lost it: unless it can be read back, the next `keep` writes it."""
        self._doubted = True

    def keep(self, value: int) -> Talk[bool]:
        """Makes the device hold this value. False if it would not take it."""
        if self._held in (None, value) and (held := (yield from self._read_back())) is not None:
            self._held, self._doubted = held, False
        if self._held == value and not self._doubted:
            return True
        # A device that lacks a header is silent, so it gets one try the next time.
        data, tries = value.to_bytes(self._length, "little"), 1 if self._write_ignored else TRIES
        taken = (yield from self._ask(self._write, data, (0,), tries)) is not None
        self._doubted = self._write_ignored = not taken
        if taken:
            self._held = value
        return taken

    def _read_back(self) -> Talk[int | None]:
        if not self._readable and self._probes >= MOST_PROBES:
            return None  # waiting on it holds up the whole bus
        self._probes += 1
        data = yield from self._ask(
            self._read, b"", (self._length,), TRIES if self._readable else 1
        )
        if data is None:
            return None
        self._readable = True
        return int.from_bytes(data, "little") % (1 << self._bits)
