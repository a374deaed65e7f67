"""Every coin device of one cabinet, behind one small interface."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from hardware.acceptor import AcceptorDriver, AcceptorSettings, DriverContext, SharedPort
from hardware.cctalk.settings import Hopper
from hardware.device_names import BILL_VALIDATOR, COIN_ACCEPTOR, HOPPER, device_title
from hardware.fault_reporter import reason
from hardware.pins import has_pins
from hardware.serial_port.settings import Port
from hardware.signals import (
    Batch,
    Coin,
    Doubtful,
    Emit,
    Fault,
    HopperUnready,
    Mended,
    Signal,
    SwitchChanged,
    Unlisted,
)
from kiosk.errors import printable
from kiosk.text import tr

if TYPE_CHECKING:
    from hardware.cctalk.hopper import HopperDriver
    from hardware.inhibit_line import InhibitLine

MOST_BATCH_COINS = 255  # a payout command has one byte for them
NO_HOPPER = tr("There is no hopper in the config.")


class Devices:
    """Opens the acceptors and the hopper, and passes on what the cabinet tells them.

    A missing device or a failing driver is a Fault, never an exception. Money is refused until
    `accept`. Any thread may call any method, and only `close` waits. Results come through `emit`.
    """

    def __init__(
        self,
        acceptors: Sequence[AcceptorSettings],
        hopper: Hopper | None,
        bookmarks: Mapping[str, str],
        emit: Emit,
    ) -> None:
        self._emit = emit
        self._lock = threading.RLock()
        self._headroom: int | None = 0
        self._closed = self._learning = False
        self._faulty: set[str] = set()
        self._inhibits: list[tuple[str, AcceptorSettings, InhibitLine]] = []
        self._drivers: list[tuple[int, str, AcceptorDriver]] = []
        self._ports: list[SharedPort] = []
        self._hopper: HopperDriver | None = None
        ports: dict[Port, SharedPort] = {}
        for place, name in enumerate(acceptor_names(acceptors)):
            acceptor = acceptors[place]
            if acceptor.inhibit and has_pins():
                from hardware import inhibit_line

                line = inhibit_line.InhibitLine(name, acceptor.inhibit, emit)
                self._inhibits.append((name, acceptor, line))
            with self._reporting_failure(name):
                context = DriverContext(name, self._on_signal, bookmarks, acceptors, ports)
                driver = acceptor.open(context)
                self._drivers.append((place, name, driver))
                driver.accept_amount(0)
        if hopper:
            self._hopper = hopper.open(DriverContext(HOPPER, emit, shared_ports=ports))
        for port in ports.values():
            self._ports.append(port)
            port.start()

    def accept(self, headroom: int | None) -> None:
        """Sets the amount that may still come in, or None for any. Each Coin uses up its share.

        It must be 0 until every batch's outcome is committed: any more lets the hopper be reset.
        """
        with self._lock:
            headroom = 0 if self._closed else headroom
            if headroom != self._headroom:
                self._headroom = headroom
                self._tell_acceptors(lambda driver: driver.accept_amount(self._headroom))
                if self._hopper:
                    self._hopper.allow_reset(self._headroom != 0)
                self._set_inhibits_and_wake()

    def learn(self, learning: bool) -> None:
        """While there is any headroom, coins that the config does not list come in as Unlisted."""
        with self._lock:
            self._learning = learning
            for place, name, driver in self._drivers:
                with self._reporting_failure(name):
                    driver.learn(partial(self._report_unlisted, place) if learning else None)
            self._set_inhibits_and_wake()

    def note_switch(self, change: SwitchChanged) -> None:
        """Passes on a key or an encoder's control, which may be a coin switch."""
        self._tell_acceptors(lambda driver: driver.note_switch(change))

    def note_saved(self, bookmarks: Mapping[str, str]) -> None:
        """Tells the drivers which bookmarks are on disk."""
        self._tell_acceptors(lambda driver: driver.note_saved(bookmarks))

    def read_hopper(self) -> None:
        """Answered by HopperReady or HopperUnready. No batch may be waiting to be settled."""
        self._tell_hopper(lambda hopper: hopper.read(), HopperUnready(NO_HOPPER))

    def dispense(self, batch: Batch) -> None:
        """Pays a batch. Answered by any number of Paying, then Paid or Doubtful."""
        if not 1 <= batch.coins <= MOST_BATCH_COINS:
            raise ValueError(f"a batch is 1 to {MOST_BATCH_COINS} coins, not {batch.coins}")
        self._tell_hopper(lambda hopper: hopper.dispense(batch), Doubtful(batch.number, NO_HOPPER))

    def settle(self, batch: Batch) -> None:
        """Finds out what a batch paid. Answered like `dispense`, but it never pays."""
        self._tell_hopper(lambda hopper: hopper.settle(batch), Doubtful(batch.number, NO_HOPPER))

    def close(self) -> None:
        """Refuses money, then emits what was taken and how any payout ended."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
            self.accept(0)
        for port in self._ports:
            port.stop()
        for *_, line in self._inhibits:
            line.close()
        self._tell_acceptors(lambda driver: driver.close())
        for port in self._ports:
            port.join()

    @contextmanager
    def _reporting_failure(self, name: str) -> Iterator[None]:
        """A plug-in's driver may raise anything, and the other devices must go on."""
        try:
            yield
        except (Exception, SystemExit) as error:
            text = tr(
                "{device} has stopped, as its driver failed ({error}). Mend that, and restart.",
                device=device_title(name),
                error=printable(f"{type(error).__name__}: {reason(error)}", longest=120),
            )
            self._on_signal(Fault(name, text))

    def _tell_acceptors(self, order: Callable[[AcceptorDriver], None]) -> None:
        for _, name, driver in self._drivers:
            with self._reporting_failure(name):
                order(driver)

    def _tell_hopper(self, order: Callable[["HopperDriver"], None], without: Signal) -> None:
        if self._hopper:
            order(self._hopper)
            self._wake()
        else:
            self._emit(without)

    def _on_signal(self, signal: Signal) -> None:
        with self._lock:
            match signal:  # one that makes no sense matches no case, and the loop reports it
                case Coin(credits=int(), hundredths=int()) if self._headroom and signal.amount > 0:
                    self.accept(max(0, self._headroom - signal.amount))  # the commit may be slow
                case Fault(str(device)):
                    self._faulty.add(device)
                    self._set_inhibits_and_wake()
                case Mended(str(device)):
                    self._faulty.discard(device)
                    self._set_inhibits_and_wake()
            self._emit(signal)

    def _report_unlisted(self, place: int, code: int | str) -> None:
        self._emit(Unlisted(place, code))

    def _set_inhibits_and_wake(self) -> None:
        for name, acceptor, line in self._inhibits:
            needed = 1 if self._learning else acceptor.headroom_needed()
            fits = self._headroom is None or self._headroom >= needed
            wanted = self._learning or acceptor.can_credit()
            line.refuse(not (wanted and fits) or name in self._faulty)
        self._wake()

    def _wake(self) -> None:
        for port in self._ports:
            port.wake()


def acceptor_names(acceptors: Sequence[AcceptorSettings]) -> list[str]:
    """Each one's name in signals and in the ledger, numbered where there are two of a kind."""
    kinds = [BILL_VALIDATOR if one.takes_bills else COIN_ACCEPTOR for one in acceptors]
    return [
        f"{kind} {kinds[: index + 1].count(kind)}" if kinds.count(kind) > 1 else kind
        for index, kind in enumerate(kinds)
    ]
