"""Stands in for the game while the config or the ledger cannot be opened, and says why."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from hardware.signals import Bookmark, Coin, Lost
from kiosk.cabinet.inputs import Input
from kiosk.cabinet.page_content import Page, Tone
from kiosk.cabinet.state import State
from kiosk.cabinet.view import Update, View, view_of
from kiosk.errors import InputError
from kiosk.ledger import unsaved_coins
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.ledger import Ledger
from kiosk.loop.front_end import FrontEnd
from kiosk.loop.main_loop import Inbox, MainLoop, Stop
from kiosk.loop.money_signals import MoneySignal
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.watchdog import Watchdog
from kiosk.loop.worker import Job, Task, Worker
from kiosk.money import credits_phrase
from kiosk.service.menu import TICK_SECONDS, Menu
from kiosk.service.menu_config import MenuConfig
from kiosk.service.page_overlay import with_page
from kiosk.settings.model import Settings
from kiosk.text import ngettext, sentence, tr

RETRY_SECONDS = 3.0
MOST_FAULTS_SHOWN = 3


def until_mended(
    settings: Settings,
    fault: InputError,
    retry: Callable[[], object],
    front: FrontEnd,
    inbox: Inbox,
    remarks: Sequence[str],
) -> bool:
    """Shows the fault until `retry` succeeds. False if it was told to stop first."""
    standstill = OutOfOrder(settings, fault, retry, None, inbox.put, remarks, [])
    worker = Worker(inbox.put)
    worker.start(standstill)
    MainLoop(inbox, worker, front, Watchdog(), settings).run()
    worker.close()
    return standstill.over


def until_repaired(
    menu_config: MenuConfig,
    fault: LedgerError,
    open_ledger: Callable[[], Ledger],
    peripherals: Peripherals,
    front: FrontEnd,
    inbox: Inbox,
    remarks: Sequence[str],
    money_signals: list[MoneySignal | Lost],
) -> Ledger | None:
    """Shows the fault until the ledger opens, and returns that. Coins join `money_signals`."""
    from kiosk.service.repair import Repair

    opened: list[Ledger] = []
    peripherals.open({})  # for the buttons, and to make the acceptors refuse
    worker = Worker(inbox.put)
    menu = Menu(menu_config, peripherals, NoLedger(), worker.later, partial(Repair, fault))
    standstill = OutOfOrder(
        menu_config.settings,
        fault,
        lambda: opened.append(open_ledger()),
        menu,
        inbox.put,
        remarks,
        money_signals,
    )
    loop = MainLoop(
        inbox,
        worker,
        front,
        Watchdog(),
        menu_config.settings,
        [peripherals.light_lamps],
        menu_config.held_buttons,
    )
    worker.start(standstill)
    try:
        loop.run()
    finally:
        peripherals.close()
        loop.finish()
        worker.close()
    return opened[0] if opened else None


def pass_on(money_signals: list[MoneySignal | Lost], ledger: Ledger, inbox: Inbox) -> None:
    """Moves to the inbox what came in while there was no ledger."""
    # The acceptors were read with no bookmark. One that the ledger has a bookmark for goes back to
    # that, and so finds these coins again, with any that came before them.
    known = ledger.bookmarks
    for signal in money_signals:
        if not (isinstance(signal, Coin | Bookmark) and signal.bookmark and signal.device in known):
            inbox.put(signal)
    money_signals.clear()


def _notice_on_screen(kept: int, money_signals: Sequence[MoneySignal | Lost]) -> list[str]:
    notices = [unsaved_coins.kept_notice(kept)] if kept else []
    if amount := sum(signal.amount for signal in money_signals if isinstance(signal, Coin)):
        notices.append(
            tr(
                "{credits} went in just now, and will be credited when play resumes."
                " A restart before then may lose them: refund them only if it does.",
                credits=credits_phrase(amount),
            )
        )
    return notices


def notice_at_exit(money_signals: Sequence[MoneySignal | Lost]) -> str:
    coins = [signal for signal in money_signals if isinstance(signal, Coin)]
    forgotten = sum(coin.amount for coin in coins if not coin.bookmark)
    repeatable = sum(coin.amount for coin in coins if coin.bookmark)
    notices = [unsaved_coins.owed_notice(forgotten)] if forgotten else []
    if repeatable:
        phrase = credits_phrase(repeatable)
        notices.append(f"A ccTalk acceptor took {phrase}, owed unless the next start credits that.")
    return " ".join(notices)


class NoLedger:
    """What the menu records with while the ledger is closed: it refuses everything."""

    state = State()

    def apply(self, given: Input) -> None:
        raise InputError(tr("Not done, as the ledger is not open."))

    def log(self, kind: str, source: str, text: str = "") -> bool:
        return False

    @property
    def paying(self) -> bool:
        return False


class OutOfOrder:
    """The worker's job handler while there is no game to play."""

    timeout = TICK_SECONDS

    def __init__(
        self,
        settings: Settings,
        fault: InputError,
        retry: Callable[[], object],
        menu: Menu | None,
        publish: Callable[[Update | Stop], None],
        remarks: Sequence[str],
        money_signals: list[MoneySignal | Lost],
    ) -> None:
        """`retry` raises InputError for as long as the fault lasts."""
        setup = settings.setup
        game = next(iter(setup.games.values()))
        self.over = False
        self.money_signals = money_signals  # for the ledger, once there is one
        self._remarks = remarks
        self._blank = view_of(setup, State(game=game.name, bet=game.bets[0]))
        self._kept = unsaved_coins.amount_kept(menu.data) if menu else 0
        self._fault = fault
        self._retry = retry
        self._menu = menu
        self._publish = publish
        self._retry_at = time.monotonic() + RETRY_SECONDS
        self._shown: View | None = None

    def do(self, job: Job) -> None:
        if isinstance(job, MoneySignal | Lost):
            self.money_signals.append(job)
        elif isinstance(job, Task):
            job.do()
        elif self._menu:
            self._menu.handle(job)
            self._menu.tick()
        if not self.over and not (self._menu and self._menu.opened):
            self._try_again()
        self._show()

    def _try_again(self) -> None:
        if time.monotonic() < self._retry_at:
            return
        try:
            self._retry()
        except InputError as fault:
            self._fault, self._retry_at = fault, time.monotonic() + RETRY_SECONDS
        else:
            self.over = True
            self._publish(Stop())

    def _show(self) -> None:
        text = self._fault.text
        faults: list[str] = list(map(sentence, text.split("\n") if "\n" in text else [text]))
        if more := faults[MOST_FAULTS_SHOWN:]:
            faults[MOST_FAULTS_SHOWN:] = [ngettext("...and {n} more", "...and {n} more", len(more))]
        faults += [*self._remarks, *_notice_on_screen(self._kept, self.money_signals)]
        message = tr("Do not insert money. Attendant: play starts once the file is mended.")
        if self._menu:
            message = tr("Do not insert money. Attendant: open the service menu.")
        page = Page(tr("Out of Order"), tuple(faults), message=message, tone=Tone.BAD)
        view = with_page(self._blank, page)
        if self._menu:
            view = self._menu.over(view)
        if view != self._shown:
            self._shown = view
            self._publish(Update(view))
