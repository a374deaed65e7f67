"""An EBDS bill acceptor and its wire, with no I/O."""

import math
import threading
import time
from collections.abc import Callable

from hardware.ebds import frames
from hardware.ebds.frames import BillReport, BillStatus, EscrowOrder

UNPOLLED_SECONDS = 5.0  # after which it refuses bills
ESCROW_SECONDS = 30.0  # after which it returns one
NOTHING = BillStatus(0)


class EmulatedEbdsAcceptor:
    """Keeps its own books, in `taken` and `returned`. Any thread may call it."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.taken: list[int] = []
        self.returned: list[int] = []
        self.move_seconds = 0.3
        self.lose = self.damage = self.delay = 0  # so many of the next replies
        self.repeats = True  # its last reply, until the ack bit is toggled
        self._clock = clock
        self._lock = threading.RLock()
        self._polls = frames.FrameFinder(frames.POLL_KIND, frames.POLL_LENGTH)
        self._powered = True
        self._state, self._bill, self._due = BillStatus.IDLING, 0, math.inf
        self._faults = NOTHING
        self._events = BillStatus.POWER_UP  # not yet reported
        self._stacked = 0  # the type to report with STACKED
        self._mask, self._polled_at = 0, -math.inf
        self._ack: int | None = None
        self._reply = self._late = b""

    @property
    def ready(self) -> bool:
        """Whether it is idle, and enabled for some bill."""
        with self._lock:
            self.advance()
            polled = self._clock() - self._polled_at < UNPOLLED_SECONDS
            idle = self._state is BillStatus.IDLING and not self._events and not self._faults
            return idle and polled and bool(self._mask)

    def insert(self, bill: int) -> bool:
        """Offers a bill. False if it is refused."""
        with self._lock:
            if not self.ready or not self._mask & 1 << bill - 1:
                return False
            self._bill = bill
            self._enter(BillStatus.ESCROWED, ESCROW_SECONDS)
            return True

    def fail(self, fault: BillStatus) -> None:
        """Raises a fault, which stops any bill where it is. HAS_CASSETTE takes the cassette out."""
        with self._lock:
            self.advance()
            if fault is BillStatus.CHEATED:
                self._events |= fault
            else:
                self._faults |= fault

    def mend(self) -> None:
        with self._lock:
            self._faults = NOTHING

    def power_off(self) -> None:
        """A bill in escrow stays there. One past it is stacked, and its value is forgotten."""
        with self._lock:
            self.advance()
            self._events = NOTHING
            if self._state in (BillStatus.STACKING, BillStatus.RETURNING):
                self._finish_moving()
            self._powered, self._ack, self._mask, self._stacked = False, None, 0, 0
            self._events |= BillStatus.POWER_UP

    def power_on(self) -> None:
        self._powered = True

    def power_cut(self) -> None:
        self.power_off()
        self.power_on()

    def advance(self) -> None:
        with self._lock:
            if self._powered and not self._faults and self._clock() >= self._due:
                self._finish_moving()

    def feed(self, data: bytes) -> bytes:
        """What the host hears after sending this."""
        with self._lock:
            self.advance()
            heard = b""
            for ack, body in self._polls.feed(data) if self._powered else ():
                late, self._late = self._late, b""
                heard += late + self._spoil(self._answer(ack, body))
            return heard

    def _answer(self, ack: int, poll: bytes) -> bytes:
        self._polled_at = self._clock()
        if ack == self._ack and self.repeats:
            return self._reply
        self._ack, self._mask = ack, poll[0]
        if self._state is BillStatus.ESCROWED and not self._faults:
            if poll[1] & EscrowOrder.RETURN:
                self._enter(BillStatus.RETURNING, self.move_seconds)
            elif poll[1] & EscrowOrder.STACK:
                self._enter(BillStatus.STACKING, self.move_seconds)
        status = self._events | self._faults ^ BillStatus.HAS_CASSETTE
        status |= NOTHING if self._faults else self._state
        bill = self._bill if BillStatus.ESCROWED in status else self._stacked
        self._events, self._stacked = NOTHING, 0
        self._reply = frames.encode_reply(ack, BillReport(status, bill))
        return self._reply

    def _enter(self, state: BillStatus, seconds: float) -> None:
        self._state, self._due = state, self._clock() + seconds

    def _finish_moving(self) -> None:
        if self._state is BillStatus.STACKING:
            self.taken.append(self._bill)
            self._events, self._stacked = self._events | BillStatus.STACKED, self._bill
        else:
            self.returned.append(self._bill)
            self._events |= BillStatus.RETURNED
        self._enter(BillStatus.IDLING, math.inf)

    def _spoil(self, reply: bytes) -> bytes:
        if self.lose:
            self.lose -= 1
            return b""
        if self.delay:  # until the next poll
            self.delay, self._late = self.delay - 1, reply
            return b""
        if self.damage:
            self.damage -= 1
            spoilt = bytearray(reply)
            spoilt[self.damage % len(reply)] ^= 0x14
            return bytes(spoilt)
        return reply
