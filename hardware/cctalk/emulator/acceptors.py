"""An emulated coin acceptor and bill validator."""

import math
import time
from collections.abc import Callable
from typing import ClassVar

from hardware.cctalk.codes import BillMode, Header, Route, next_counter
from hardware.cctalk.emulator.device import ACK, NEAR_WRAP, Answer, EmulatedDevice
from hardware.cctalk.settings import BILL_ADDRESS, CHANNELS, COIN_ADDRESS

COIN_NAMES = (b"EU005A", b"EU010A", b"EU020A", b"EU050A", b"EU100A", b"EU200A")
BILL_NAMES = (b"EU0005A", b"EU0010A", b"EU0020A", b"EU0050A", b"EU0100A")
COIN_REJECTED, COIN_INHIBITED, SENSOR_BLOCKED = 1, 2, 14
MASTER_OFF, BILL_RETURNED, BILL_INVALID, BILL_INHIBITED, BILL_JAMMED = 0, 1, 2, 4, 6
ESCROW_EMPTY, ROUTE_FAILED = b"\xfe", b"\xff"


class _EmulatedAcceptor(EmulatedDevice):
    POLL: ClassVar[Header]
    JAM_EVENT: ClassVar[int]
    JAM_FAULT: ClassVar[int]
    _events: bytes

    def __init__(self, address: int, clock: Callable[[], float], watchdog: float) -> None:
        super().__init__(address, clock)
        self.taken: list[int] = []  # the channel of everything that it really kept
        self.watchdog_seconds = watchdog

    def log(self, channel: int, code: int) -> None:
        """Adds an event to the buffer, and nothing to the books."""
        with self.lock:
            self.counter = next_counter(self.counter)
            self._events = bytes([channel, code]) + self._events[:-2]

    def jam(self) -> None:
        with self.lock:
            self.jammed = True
            self.log(0, self.JAM_EVENT)

    def near_wrap(self) -> None:
        """By null events, so that old coins do not seem to be among the new ones."""
        with self.lock:
            while self.counter != NEAR_WRAP:
                self.log(0, 0)

    def accepts(self, channel: int) -> bool:
        """Whether it would take that now."""
        with self.lock:
            self.advance()
            enabled = self.master and channel >= 1 and bool(self.mask & (1 << (channel - 1)))
            return self.awake and enabled and not self.jammed and not self._neglected

    @property
    def _neglected(self) -> bool:
        return self._clock() - self._polled_at > self.watchdog_seconds

    def _forget(self) -> None:
        self.counter = 0
        self._events = bytes(10)
        self.mask, self.master = 0, True
        self._polled_at = self._clock()

    def _answer(self, header: int, data: bytes) -> Answer:
        match header, len(data):
            case self.POLL, 0:
                self._polled_at = self._clock()
                return bytes([self.counter]) + self._events
            case Header.SET_MASK, 2:
                self.mask = int.from_bytes(data, "little")
                return ACK
            case Header.SET_MASTER, 1:
                self.master = bool(data[0] & 1)
                return ACK
            case Header.SET_MASK | Header.SET_MASTER, _:
                return Header.NAK  # some hosts probe for these by sending them with no data
            case Header.READ_MASK, 0:
                return self.mask.to_bytes(2, "little")
            case Header.READ_MASTER, 0:
                return bytes([self.master])
            case Header.SELF_CHECK, 0:
                return bytes([self.JAM_FAULT * self.jammed])
        return None


class EmulatedCoinAcceptor(_EmulatedAcceptor):
    CATEGORY = b"Coin Acceptor"
    POLL = Header.COIN_EVENTS
    JAM_EVENT, JAM_FAULT = SENSOR_BLOCKED, 3

    def __init__(
        self, address: int = COIN_ADDRESS, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__(address, clock, watchdog=1.0)

    def insert(self, channel: int, path: int = 1) -> bool:
        """Whether it kept the coin, which its sorter then sends down that path."""
        with self.lock:
            if kept := self.accepts(channel):
                self.taken.append(channel)
                self.log(channel, path)
            elif self.awake:
                self.log(0, COIN_INHIBITED if 1 <= channel <= CHANNELS else COIN_REJECTED)
            return kept

    def advance(self) -> None:
        """A coin is in or out at once, so time brings nothing."""

    def _answer(self, header: int, data: bytes) -> Answer:
        if header == Header.COIN_ID and len(data) == 1:
            return _name(COIN_NAMES, data[0])
        return super()._answer(header, data)


class EmulatedBillValidator(_EmulatedAcceptor):
    CATEGORY = b"Bill Validator"
    POLL = Header.BILL_EVENTS
    JAM_EVENT, JAM_FAULT = BILL_JAMMED, 40

    def __init__(
        self, address: int = BILL_ADDRESS, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.returned: list[int] = []  # from escrow
        self.held = 0  # the type of the bill inside, in escrow or on its way to the stacker
        self.escrow_seconds = 30.0
        self.stack_seconds = 0.3
        self.failing_routes: set[int] = set()  # the routing commands that it cannot carry out
        super().__init__(address, clock, watchdog=5.0)

    def insert(self, bill: int) -> bool:
        """Whether it drew the bill in. It is money only once it is in `taken`."""
        with self.lock:
            if not self.accepts(bill) or self.held:
                if self.awake and not self.held:
                    self.log(0, BILL_INHIBITED if 1 <= bill <= CHANNELS else BILL_INVALID)
                return False
            self.held = bill
            if self._mode & BillMode.ESCROW:
                self._return_at = self._clock() + self.escrow_seconds
                self.log(bill, 1)
            else:
                self._route(Route.STACK)
            return True

    def advance(self) -> None:
        with self.lock:
            if self._clock() >= self._stack_at:
                self.taken.append(self.held)
                self.log(self.held, 0)
                self._let_go()
            elif self._clock() >= self._return_at:
                self._route(Route.RETURN)
            if self.awake and self.master and self._neglected:
                self.master = False
                self.log(0, MASTER_OFF)

    def _let_go(self) -> None:
        self.held = 0
        self._stack_at = self._return_at = math.inf

    def _forget(self) -> None:
        super()._forget()
        if self.held:
            self.returned.append(self.held)
        self._let_go()
        self._mode, self.master = int(BillMode.STACKER), False

    def _route(self, route: int) -> Answer:
        match route:
            case Route.STACK if not self.jammed:
                self._stack_at, self._return_at = self._clock() + self.stack_seconds, math.inf
            case Route.RETURN:
                self.returned.append(self.held)
                self.log(0, BILL_RETURNED)
                self._let_go()
            case Route.HOLD:
                self._return_at = self._clock() + self.escrow_seconds
            case _:
                return ROUTE_FAILED
        return ACK

    def _answer(self, header: int, data: bytes) -> Answer:
        match header, len(data):
            case Header.ROUTE_BILL, 1 if self.held and data[0] in self.failing_routes:
                return ROUTE_FAILED
            case Header.ROUTE_BILL, 1:
                return ESCROW_EMPTY if self._return_at == math.inf else self._route(data[0])
            case Header.SET_BILL_MODE, 1:
                self._mode = data[0]
                return ACK
            case Header.READ_BILL_MODE, 0:
                return bytes([self._mode])
            case Header.BILL_ID, 1:
                return _name(BILL_NAMES, data[0])
            case Header.BILL_SCALE, 2:
                return bytes([100, 0, 2]) if data == b"EU" else bytes(3)
        return super()._answer(header, data)


def _name(names: tuple[bytes, ...], channel: int) -> bytes:
    return names[channel - 1] if 1 <= channel <= len(names) else b"." * len(names[0])
