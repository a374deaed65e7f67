"""One run of the cabinet: opens the parts in a safe order, and closes them in the reverse."""

import os
import re
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import SystemRandom

from hardware import board
from hardware.devices import Devices
from hardware.panel import Panel
from hardware.panel.mock import MockPanel
from hardware.signals import Emit, Fault
from kiosk.cabinet.machine import boot
from kiosk.cabinet.state import Book
from kiosk.errors import pick
from kiosk.ledger.ledger import Ledger
from kiosk.loop import typed_lines
from kiosk.loop.front_end import FrontEnd
from kiosk.loop.main_loop import Inbox, MainLoop, Stop
from kiosk.loop.script_runner import Script, ScriptRunner
from kiosk.loop.watchdog import Watchdog
from kiosk.loop.worker import Worker
from kiosk.money import credits_phrase
from kiosk.settings import places
from kiosk.settings.model import Backend, Settings

FORGETFUL = "The data folder is wiped at each reboot. Turn off the overlay file system."


@dataclass(frozen=True)
class Session:
    settings: Settings
    data: Path
    mock: bool = False
    game: str | None = None
    script: str | None = None
    typed_lines: bool = False  # a person's lines come on standard input

    @property
    def mock_panel(self) -> bool:
        backend = self.settings.panel.backend
        automatic = backend is Backend.AUTO and not board.is_raspberry_pi()
        return self.mock or automatic or backend is Backend.MOCK

    @property
    def no_mock_money(self) -> str:
        """Why scripts and the coin key may not make credit here. Empty if they may."""
        if not self.mock_panel:
            return "work only with the mock panel; add --mock"
        if places.is_installed_data(self.data):
            return "are refused on an installed cabinet's books; give another folder with --data"
        if (hopper := self.settings.hopper) and not _is_a_pty(hopper.port.path):
            return "are refused while a real hopper could pay them out; use kiosk emulate cctalk"
        return ""

    def run(self, open_front_end: Callable[[Panel, Emit], FrontEnd]) -> int:
        """Returns the exit status: 1 if it ended unable to save."""
        setup = self.settings.setup
        game = None if self.game is None else pick("game", self.game, setup.games)
        script = None if self.script is None else Script.open(self.script)
        if self.typed_lines:
            script = Script(
                "standard input", 0, partial(typed_lines.parse, self.settings.keys), True
            )
        inbox, watchdog = Inbox(), Watchdog()
        _stop_on_signals(inbox)
        with ExitStack() as parts:
            ledger = parts.enter_context(closing(Ledger(self.data)))
            watchdog.ready()
            panel = parts.enter_context(closing(self._open_panel(inbox.put)))
            front = parts.enter_context(closing(open_front_end(panel, inbox.put)))
            bookmarks = dict(ledger.state.of(Book.COIN).bookmarks)
            devices = Devices(self.settings.acceptors, self.settings.hopper, bookmarks, inbox.put)
            parts.callback(devices.close)
            start = boot(setup, ledger.state, game)
            worker = Worker(setup, ledger, start, SystemRandom(), inbox.put, devices)
            loop = MainLoop(inbox, worker, front, watchdog, self.settings.cabinet.attract_after)
            parts.callback(_close_the_books, devices, loop, worker)
            if board.is_raspberry_pi() and board.forgets_at_reboot(self.data):
                inbox.put(Fault("data folder", FORGETFUL))
            if script:
                ScriptRunner(script, inbox, worker, self.no_mock_money).start()
            loop.run()
        return 1 if worker.halted else 0

    def _open_panel(self, emit: Emit) -> Panel:
        if self.mock_panel:
            return MockPanel()
        from hardware.panel.gpio import GpioPanel

        return GpioPanel(self.settings.panel.buttons, self.settings.panel.debounce_ms, emit)


def _stop_on_signals(inbox: Inbox) -> None:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if os.name == "posix" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: inbox.put(Stop()))


def _is_a_pty(port: str) -> bool:
    return re.fullmatch(r"/dev/(pts/|ttys)[0-9]+", os.path.realpath(port)) is not None


def _close_the_books(devices: Devices, loop: MainLoop, worker: Worker) -> None:
    devices.close()
    loop.finish()
    if owed := worker.close():
        lost = f"{credits_phrase(owed)} went in but could not be saved"
        print(f"kiosk: {lost}; pay the player by hand.", file=sys.stderr)
