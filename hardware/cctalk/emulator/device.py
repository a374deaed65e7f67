"""What every emulated device does: say who it is, reset, and lose power."""

import threading
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from typing import ClassVar

from hardware.cctalk.codes import Header

Answer = bytes | Header | None  # a reply's data, a bare NAK, or silence
ACK = b""
NEAR_WRAP = 254


class EmulatedDevice(ABC):
    """One device, safe from any thread. Hold `lock` to read several of its totals at once."""

    CATEGORY: ClassVar[bytes]

    def __init__(self, address: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.address = address
        self.serial = 0x0AD700 + address
        self.lock = threading.RLock()
        self.powered = True
        self.jammed = False
        self.counter = 0
        self.deaf_seconds = 0.6  # after a reset
        self.lacks: set[int] = set()  # headers that this model ignores
        self.heard: Counter[int] = Counter()  # how often it has acted on each header
        self._clock = clock
        self._deaf_until = 0.0
        self._forget()

    def answer(self, header: int, data: bytes) -> Answer:
        with self.lock:
            self.advance()
            if not self.awake or header in self.lacks:
                return None
            self.heard[header] += 1
            match header:
                case Header.PING:
                    return ACK
                case Header.RESET:
                    self.reset()
                    return ACK
                case Header.SERIAL:
                    return self.serial.to_bytes(3, "little")
                case Header.CATEGORY:
                    return self.CATEGORY
                case Header.MAKER:
                    return b"Card Cabinet"
                case Header.PRODUCT:
                    return b"Emulator"
                case Header.REVISION:
                    return bytes([1, 4, 7])
            return self._answer(header, data)

    @property
    def awake(self) -> bool:
        return self.powered and self._clock() >= self._deaf_until

    def reset(self) -> None:
        with self.lock:
            self.advance()
            self._forget()
            self._deaf_until = self._clock() + self.deaf_seconds

    def power_off(self) -> None:
        with self.lock:
            self.reset()
            self.powered = False

    def power_on(self) -> None:
        with self.lock:
            if not self.powered:
                self.powered = True
                self._deaf_until = self._clock() + self.deaf_seconds

    def power_cut(self) -> None:
        """Off, and straight back on."""
        with self.lock:
            self.power_off()
            self.power_on()

    def swap(self) -> None:
        """Another unit takes its place. The books run on."""
        with self.lock:
            self.power_cut()
            self.serial = (self.serial + 0x100) % (1 << 24)

    def near_wrap(self) -> None:
        """As if events had gone by unseen, until the next but one takes the counter to 1."""
        with self.lock:
            self.counter = NEAR_WRAP

    def unjam(self) -> None:
        self.jammed = False

    @abstractmethod
    def jam(self) -> None: ...

    @abstractmethod
    def advance(self) -> None:
        """Does whatever time has brought."""

    @abstractmethod
    def _answer(self, header: int, data: bytes) -> Answer: ...

    @abstractmethod
    def _forget(self) -> None:
        """Puts all that a reset loses into its starting state."""
