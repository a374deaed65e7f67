"""The real EBDS driver and its emulator on a simulated clock, with a stand-in for the ledger."""

from collections import deque
from collections.abc import Callable, Mapping

from hardware.acceptor import DriverContext
from hardware.cctalk.emulator.simulation import SimulatedClock
from hardware.ebds.driver import EbdsDriver
from hardware.ebds.emulator.device import EmulatedEbdsAcceptor
from hardware.serial_port.polled_port import TURN_SECONDS
from hardware.signals import Bookmark, Coin, Lost, Signal

NAME = "bill validator"


class BillLine:
    """A signal waits in `unsaved` until the disk takes it, and a restart forgets those."""

    def __init__(self, coins: Mapping[int, int]) -> None:
        self.coins = coins
        self.clock = SimulatedClock()
        self.device = EmulatedEbdsAcceptor(self.clock)
        self.saved: list[Signal] = []
        self.unsaved: deque[Signal] = deque()
        self.disk_works = True
        # What the line does to the bytes on their way.
        self.outward: Callable[[bytes], bytes] = bytes
        self.inward: Callable[[bytes], bytes] = bytes
        self.bookmarks: dict[str, str] = {}
        self.restart()

    @property
    def credited(self) -> list[int]:
        return [signal.amount for signal in self.saved if isinstance(signal, Coin)]

    @property
    def losses(self) -> list[str]:
        return [signal.text for signal in self.saved if isinstance(signal, Lost)]

    def restart(self) -> None:
        self.unsaved.clear()
        context = DriverContext(NAME, self.unsaved.append, dict(self.bookmarks))
        self.driver = EbdsDriver(self.coins, context, self.clock)
        self.driver.accept_amount(None)

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / TURN_SECONDS)):
            self.save()
            self.driver.hear(self.poll())

    def poll(self) -> bytes:
        """Sends one poll, and returns the reply, which the driver has yet to hear."""
        reply = self.inward(self.device.feed(self.outward(self.driver.say() or b"")))
        self.clock.now += TURN_SECONDS
        return reply

    def save(self) -> None:
        while self.unsaved and self.disk_works:
            self.saved.append(signal := self.unsaved.popleft())
            if isinstance(signal, Coin | Bookmark):
                self.bookmarks[signal.device] = signal.bookmark
        self.driver.note_saved(self.bookmarks)
