"""Takes turns among the drivers that share one wire."""

from collections import deque
from collections.abc import Callable, Iterable

from msgspec import Struct

from hardware.cctalk.driver_base import BusDriver, Clock, Pause, Talk
from hardware.cctalk.exchange import Exchange, Request
from hardware.cctalk.frames import Frame
from hardware.fault_reporter import Cause


class _Turn(Struct, eq=False):
    talk: Talk[None]
    wants: Request | Pause
    due: float = 0.0
    keeps_wire: bool = False


class Bus:
    """The host's side of a wire. Call `step` with what was heard, and again by `due`."""

    def __init__(self, drivers: Iterable[BusDriver], clock: Clock) -> None:
        self._drivers = tuple(drivers)
        self._clock = clock
        self._turns = deque(_Turn(driver.talk(), Pause(0)) for driver in self._drivers)
        self._waiting: tuple[_Turn, Exchange] | None = None
        self._connected = True

    @property
    def finished(self) -> bool:
        return not self._turns and not self._waiting

    @property
    def due(self) -> float:
        if self._waiting:
            return self._waiting[1].deadline
        return min((turn.due for turn in self._turns), default=0.0)

    def close(self) -> None:
        """Tells the drivers to end their dialogues, after which it is `finished`."""
        for driver in self._drivers:
            driver.closing = True

    def report_port(self, trouble: Callable[[str], str] | None) -> None:
        """Shows why there is no port, as a message made from each device's title. None clears."""
        self._connected = not trouble
        for driver in self._drivers:
            driver.faults.show(Cause.PORT, trouble(driver.faults.title) if trouble else "")

    def step(self, heard: bytes = b"") -> bytes:
        """Returns the bytes to send next. Any that are heard with no request out are dropped."""
        now = self._clock()
        if self._waiting:
            turn, exchange = self._waiting
            reply = exchange.feed(heard, now)
            if not reply and now < exchange.deadline:
                return b""
            self._waiting = None
            self._resume(turn, reply, now)
        while ready := self._next_turn(now):
            if isinstance(ready.wants, Request) and self._connected:
                self._waiting = ready, Exchange(ready.wants, now)
                return self._waiting[1].wire
            self._resume(ready, None, now)
        return b""

    def _next_turn(self, now: float) -> _Turn | None:
        for turn in self._turns:
            if turn.due <= now or (isinstance(turn.wants, Pause) and turn.wants.unless()):
                self._turns.remove(turn)
                return turn
        return None

    def _resume(self, turn: _Turn, reply: Frame | None, now: float) -> None:
        try:
            turn.wants = turn.talk.send(reply)
        except StopIteration:
            return
        turn.due = now + (turn.wants.seconds if isinstance(turn.wants, Pause) else 0)
        # Once answered, a driver goes on until it pauses. A CRC reply names no sender, so two
        # that took turns could swap late replies in step; and a dead device's turn is a long wait.
        answered = turn.keeps_wire or reply is not None
        turn.keeps_wire = answered and isinstance(turn.wants, Request)
        if turn.keeps_wire:
            self._turns.appendleft(turn)
        else:
            self._turns.append(turn)
