"""One run of the cabinet: opens the parts in a safe order, and closes them in the reverse."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import SystemRandom

from msgspec import Struct
from msgspec.structs import replace

from hardware import board
from hardware.signals import Fault, Lost
from kiosk.cabinet.step import boot
from kiosk.cards.misspellings import pick_game
from kiosk.errors import InputError
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.ledger import Ledger
from kiosk.loop import out_of_order, typed_lines
from kiosk.loop.dispatcher import Dispatcher
from kiosk.loop.front_end import EmitOrType, FrontEnd
from kiosk.loop.main_loop import Inbox, MainLoop, Stop
from kiosk.loop.money_signals import MoneySignal, device_inputs
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.recorded_cabinet import RecordedCabinet
from kiosk.loop.script_runner import Script, ScriptRunner
from kiosk.loop.watchdog import Watchdog
from kiosk.loop.worker import Tick, Worker
from kiosk.service.menu import Menu
from kiosk.service.menu_config import MenuConfig
from kiosk.settings import default_paths, mock_money
from kiosk.settings.model import Settings
from kiosk.text import tr

FORGETFUL = tr("The data folder is wiped at each reboot. Turn off the overlay file system.")

OpenFrontEnd = Callable[[EmitOrType], FrontEnd]


class RestoreIsDue(Exception):
    """A run has ended for the menu's restore. Finish that, and begin another."""

    def __init__(self, money_signals: tuple[MoneySignal | Lost, ...]) -> None:
        self.money_signals = money_signals  # that no ledger has taken


class Session(Struct, frozen=True):
    settings: Settings
    config: Path  # where the service menu saves
    data: Path
    mock: bool = False
    free_play: bool = False  # whatever the config says
    game: str | None = None
    script: str | None = None
    typed_lines: bool = False  # a person's lines come on standard input
    in_terminal: bool = False
    unattended: bool = False  # a fault goes on the screen, as nobody is there to read a message
    money_signals: tuple[MoneySignal | Lost, ...] = ()  # left by the run before

    @property
    def mock_panel(self) -> bool:
        return self.mock or mock_money.panel_is_mock(self.settings, board.is_raspberry_pi())

    @property
    def no_mock_money(self) -> str:
        """Why scripts and the coin key may not make credit here. Empty if they may."""
        return mock_money.refusal(self.settings, self.data, self.mock_panel)

    def run(self, open_front_end: OpenFrontEnd) -> int:
        """Runs the cabinet. Returns the exit status, which is 1 if it ended unable to save."""
        inbox, money_signals, again = Inbox(), list(self.money_signals), False
        told_to_stop = _stop_on_signals(inbox)
        try:
            status = self._run(open_front_end, inbox, money_signals)
            again = default_paths.restore_is_due(self.data) and not told_to_stop.is_set()
        finally:
            if not again and (notice := out_of_order.notice_at_exit(money_signals)):
                print(f"kiosk: {notice}", file=sys.stderr)
        if again:
            for number in _stop_signals():  # this run's handler would swallow them
                signal.signal(number, signal.SIG_DFL)
            raise RestoreIsDue(tuple(money_signals))
        return status

    def _run(
        self, open_front_end: OpenFrontEnd, inbox: Inbox, money_signals: list[MoneySignal | Lost]
    ) -> int:
        setup = self.settings.setup
        game = None if self.game is None else pick_game(self.game, setup.games)
        script = self._script()
        watchdog, end_run = Watchdog(), partial(inbox.put, Stop())
        menu_config = MenuConfig(
            self.settings, self.config, self.data, self._with_flags, end_run=end_run
        )
        with ExitStack() as parts:
            ledger = self._ledger_or_fault()
            if isinstance(ledger, Ledger):
                parts.callback(ledger.close)
            watchdog.ready()
            peripherals = Peripherals(
                self.settings, inbox.put, self.mock_panel, self._offers_to_learn
            )
            parts.callback(peripherals.shut_down)
            front = parts.enter_context(closing(open_front_end(peripherals.hear)))
            if isinstance(ledger, LedgerError):
                repaired = out_of_order.until_repaired(
                    menu_config,
                    ledger,
                    self._open_ledger,
                    peripherals,
                    front,
                    inbox,
                    self._bad_news,
                    money_signals,
                )
                if repaired is None:
                    return 1
                ledger = parts.enter_context(closing(repaired))
            out_of_order.pass_on(money_signals, ledger, inbox)
            peripherals.open(ledger.bookmarks)
            worker = Worker(partial(_crashed, peripherals, inbox))
            start = boot(setup, ledger.state, game, by_person=script is None)
            dispatcher = Dispatcher(
                menu_config, ledger, start, SystemRandom(), peripherals, worker, inbox.put
            )
            self._open_first_pages(dispatcher.menu, bool(start.open_play))
            dispatcher.begin()
            worker.start(dispatcher)
            listeners, held = [peripherals.light_lamps], menu_config.held_buttons
            loop = MainLoop(inbox, worker, front, watchdog, self.settings, listeners, held)
            parts.callback(_save_last_signals, peripherals, loop, worker, dispatcher.cabinet)
            parts.callback(dispatcher.close)
            if ledger.report:
                loop.report(Fault("start", ledger.report))
            if board.is_raspberry_pi() and board.forgets_at_reboot(self.data):
                inbox.put(Fault("data folder", FORGETFUL))
            if script:
                paying = partial(_still_paying, dispatcher.cabinet)
                ScriptRunner(script, inbox, worker, paying, self.no_mock_money).start()
            loop.run()
        return 1 if dispatcher.cabinet.halted else 0

    def show_fault(
        self, fault: InputError, retry: Callable[[], object], open_front_end: OpenFrontEnd
    ) -> bool:
        """Shows a fault, with no hardware, until `retry` succeeds. False if stopped first."""
        inbox = Inbox()
        _stop_on_signals(inbox)
        Watchdog().ready()
        with closing(open_front_end(inbox.put)) as front:
            return out_of_order.until_mended(
                self.settings, fault, retry, front, inbox, self._bad_news
            )

    def _open_first_pages(self, menu: Menu, in_a_round: bool) -> None:
        """Says what happened before this start, and offers to set up a new cabinet."""
        in_use = in_a_round or menu.cabinet.paying
        offers = self._offers_to_learn and not self.settings.panel.saved and not in_use
        if offers or self._has_notices:
            from kiosk.service import first_pages

            watched = self.script is None and not self.typed_lines
            first_pages.begin(menu, offers, watched)

    @property
    def _has_notices(self) -> bool:
        return os.path.lexists(self.data / default_paths.NOTICES_NAME)

    @property
    def _bad_news(self) -> list[str]:
        """Why an attempt to mend the cabinet failed, for the Out of Order page."""
        if not self._has_notices:
            return []
        from kiosk.recovery import notices

        return [line for n in notices.waiting(self.data) if not n.good for line in n.lines[:2]]

    @property
    def _offers_to_learn(self) -> bool:
        return board.is_raspberry_pi() and not (self.mock_panel or self.script or self.in_terminal)

    def _with_flags(self, saved: Settings) -> Settings:
        """Saved settings with this run's flags, window and hopper, which decided on mock money."""
        cabinet = replace(saved.cabinet, free_play=saved.cabinet.free_play or self.free_play)
        hopper = self.settings.hopper
        if hopper and saved.hopper:
            hopper = replace(hopper, max_payout=saved.hopper.max_payout)
        window = self.settings.screen
        screen = replace(saved.screen, size=window.size, fullscreen=window.fullscreen)
        return replace(saved, cabinet=cabinet, screen=screen, hopper=hopper)

    def _script(self) -> Script | None:
        if self.typed_lines:
            return Script("standard input", 0, partial(typed_lines.parse, self.settings.keys), True)
        return None if self.script is None else Script.open(self.script)

    def _open_ledger(self) -> Ledger:
        return Ledger(self.data, self.settings.cabinet.name)

    def _ledger_or_fault(self) -> Ledger | LedgerError:
        try:
            return self._open_ledger()
        except LedgerError as fault:
            if not self.unattended:
                raise
            return fault


def _stop_on_signals(inbox: Inbox) -> threading.Event:
    """Returns what is set once a signal has come."""
    came = threading.Event()

    def stop(*_: object) -> None:
        came.set()
        inbox.put(Stop())

    for number in _stop_signals():
        signal.signal(number, stop)
    return came


def _stop_signals() -> list[signal.Signals]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if os.name == "posix" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        numbers.append(signal.SIGHUP)
    return numbers


def _still_paying(cabinet: RecordedCabinet) -> bool:
    return cabinet.paying and not cabinet.halted


def _crashed(peripherals: Peripherals, inbox: Inbox, error: Exception) -> None:
    peripherals.accept(0)
    inbox.put(error)


def _save_last_signals(
    peripherals: Peripherals, loop: MainLoop, worker: Worker, cabinet: RecordedCabinet
) -> None:
    peripherals.shut_down()
    loop.finish()
    worker.submit(Tick())  # a halted cabinet tries the disk once more
    cabinet.keep_unsaved(*device_inputs(worker.close()))
    if notice := cabinet.unsaved_notice:
        print(f"kiosk: {notice}", file=sys.stderr)
