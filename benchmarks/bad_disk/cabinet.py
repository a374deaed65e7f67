"""The real cabinet in this process, one step at a time, with its devices on a simulated clock."""

import io
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

from benchmarks.jackpot_table import JACKPOT_TABLE
from hardware.acceptor import AcceptorSettings
from hardware.cctalk.bill_validator import BillValidatorDriver
from hardware.cctalk.bus import Bus
from hardware.cctalk.coin_acceptor import CoinAcceptorDriver
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.simulation import SimulatedClock, Simulation
from hardware.cctalk.hopper import HopperDriver
from hardware.cctalk.settings import CoinAcceptorSettings, Hopper
from hardware.signals import Coin, Emit, Pressed, Released
from kiosk import cli
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Input, Press
from kiosk.cabinet.view import Update, View
from kiosk.loop import out_of_order, peripherals, session
from kiosk.loop.main_loop import Inbox
from kiosk.loop.worker import Tick, Worker
from kiosk.settings.document import Document
from kiosk.settings.load import settings_from
from kiosk.settings.model import Settings

COIN, BILL, BYTE_COIN, HOPPER_COIN = 5, 20, 2, 5
SETTINGS = settings_from(
    Document(
        "cabinet.toml",
        f"""
        [[acceptor]]
        protocol = "cctalk"
        port = "bus"
        coins = {{ 1 = {COIN} }}
        [[acceptor]]
        protocol = "cctalk-bill"
        port = "bus"
        coins = {{ 1 = {BILL} }}
        [hopper]
        port = "bus"
        credits_per_coin = {HOPPER_COIN}
        count_survives_power_cut = true
        {JACKPOT_TABLE}
        """,
    )
)
SEED = 3

Steps = Iterator[None]  # each `yield` waits until the cabinet has nothing left to do


class Drivers:
    """Stands for `Devices`: the same ccTalk drivers, with no port and no thread."""

    def __init__(
        self,
        cabinet: "Cabinet",
        acceptors: Sequence[AcceptorSettings],
        hopper: Hopper | None,
        bookmarks: Mapping[str, str],
        emit: Emit,
    ) -> None:
        clock = cabinet.clock
        self._acceptors = [
            (BillValidatorDriver if acceptor.takes_bills else CoinAcceptorDriver)(
                "acceptor", acceptor, bookmarks, emit, clock
            )
            for acceptor in acceptors
            if isinstance(acceptor, CoinAcceptorSettings)
        ]
        if hopper:
            driver = HopperDriver(hopper, emit, clock)
            self.read_hopper, self.dispense = driver.read, driver.dispense
            self.settle = driver.settle
            cabinet.line = Simulation(Bus([*self._acceptors, driver], clock), cabinet.bus, clock)

    def accept(self, room: int | None) -> None:
        for acceptor in self._acceptors:
            acceptor.accept_amount(room)

    def note_saved(self, bookmarks: Mapping[str, str]) -> None:
        pass

    def learn(self, learning: bool) -> None:
        """No coin is learnt here."""

    def close(self) -> None:
        """Nothing is in flight between steps, so there is nothing to wait for."""


class Cabinet:
    """A data folder and the devices, which outlive each run. It is also the run's front end."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self.clock = SimulatedClock()
        self.bus = EmulatedBus(clock=self.clock)
        self.bus.hopper.coins_per_second, self.bus.hopper.give_up_seconds = 40, 0.1
        self.line: Simulation
        self.views: list[View] = []
        self.on_show: View | None = None
        self._byte_coins = 0
        self._rng = Random(SEED)

    @property
    def view(self) -> View:
        return self.views[-1]

    @property
    def taken(self) -> int:
        """The credits that have really gone in, by the devices' own books."""
        coins, bills = len(self.bus.coins.taken), len(self.bus.bills.taken)
        return coins * COIN + bills * BILL + self._byte_coins * BYTE_COIN

    def run(self, steps: Callable[[], Steps], unattended: bool = True) -> str:
        """Starts the cabinet, takes the steps and stops it. Returns its standard error."""
        cabinet = self

        class SeenWorker(Worker):
            def __init__(self, crashed: Callable[[Exception], None]) -> None:
                super().__init__(crashed)
                cabinet._worker = self

        self._steps = steps()
        self._worker: Worker
        with (
            patch.multiple(
                session,
                Worker=SeenWorker,
                SystemRandom=lambda: self._rng,
                _stop_on_signals=self._note_inbox,
            ),
            patch.multiple(out_of_order, Worker=SeenWorker, RETRY_SECONDS=0),
            patch.object(peripherals, "Devices", lambda *given: Drivers(self, *given)),
            redirect_stderr(io.StringIO()) as errors,
        ):
            config = self.data.with_name("cabinet.toml")
            run = session.Session(SETTINGS, config, self.data, mock=True, unattended=unattended)
            run.run(self._open)
        return errors.getvalue()

    def wait(self, seconds: float) -> Steps:
        self.line.run(seconds)
        yield

    def press(self, button: Button) -> Steps:
        self._emit(Pressed(button))
        self._emit(Released(button))
        yield

    def give(self, given: Input) -> Steps:
        self._worker.submit(given)
        yield

    def insert_byte_coin(self) -> Steps:
        """As an acceptor with no inhibit line would: whatever the cabinet wants."""
        self._byte_coins += 1
        self._emit(Coin("byte acceptor", BYTE_COIN))
        yield

    def verify(self) -> tuple[int, str]:
        """The exit status of `kiosk verify`, and what it says."""
        # The command freezes the garbage collector, which would keep every run in memory.
        with patch("gc.freeze"), redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
            return cli.main(["verify", "--data", str(self.data)]), said.getvalue().strip()

    def query(self, sql: str) -> list[Any]:
        """The first column."""
        with closing(sqlite3.connect(self.data / "ledger.db")) as db:
            return [row[0] for row in db.execute(sql)]

    def _note_inbox(self, inbox: Inbox) -> None:
        self._inbox = inbox

    def _open(self, emit: Emit) -> "Cabinet":
        self._emit = emit
        return self

    def poll(self) -> bool:
        tick = Tick()
        done = self._worker.submit(tick)
        while not done.done() and self._inbox.empty():  # a crash arrives in the inbox
            try:
                done.result(timeout=0.05)
            except TimeoutError:
                continue
        return not self._inbox.empty() or next(self._steps, False) is None

    def show(self, update: Update, now: float) -> None:
        self.views.append(update.view)

    def admit(self, button: Button, at: float) -> Press:
        return Press(button)

    def draw(self, now: float, idle: float, waiting: object = None) -> float:
        return now

    def configure(self, settings: Settings) -> None:
        """The menu is never opened."""

    def finish(self, now: float) -> None:
        """Nothing is animated."""

    def screenshot(self, path: Path) -> None:
        """Nothing is drawn."""

    def close(self) -> None:
        """Nothing was opened."""
