"""The main thread: it sleeps on one queue, routes signals, and keeps the front end drawn."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from queue import Empty, SimpleQueue

from msgspec import Struct, field

from hardware.signals import (
    Fault,
    FoundDown,
    Lost,
    Mended,
    Pressed,
    Released,
    Signal,
    SwitchChanged,
)
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Idle, Typed
from kiosk.cabinet.state import Asking
from kiosk.cabinet.view import COUNTDOWN_SECONDS, Update, View
from kiosk.errors import InputError
from kiosk.loop import bad_signals
from kiosk.loop.button_presses import ButtonPresses
from kiosk.loop.front_end import FrontEnd
from kiosk.loop.money_signals import MoneySignal
from kiosk.loop.watchdog import Watchdog
from kiosk.loop.worker import Worker
from kiosk.settings.model import Settings

# SDL cannot wake our queue, so its keys and clicks are fetched this often.
POLL_SECONDS = 0.02
RESTS_AFTER_SECONDS, RESTING_POLL_SECONDS = 5.0, 0.04  # pins and coins wake it at once even then
REPORT_SECONDS = 60.0  # on screen, for a loss; the ledger keeps it for good


class Call(Struct, frozen=True):
    """A function to run on the main thread, once everything before it has been shown in full."""

    function: Callable[[FrontEnd, View], None]
    done: Future[None] = field(default_factory=Future)


class Stop(Struct, frozen=True):
    pass


_OWN = Update | Settings | Typed | Call | Stop | Exception  # the rest come from drivers
Message = Signal | _OWN
Listener = Callable[[View], None]  # given each view as the front end comes to show it
Inbox = SimpleQueue[Message]


class MainLoop:
    def __init__(
        self,
        inbox: Inbox,
        worker: Worker,
        front: FrontEnd,
        watchdog: Watchdog,
        settings: Settings,
        listeners: Sequence[Listener] = (),
        held_buttons: dict[str, float] | None = None,
    ) -> None:
        self._inbox = inbox
        self._worker = worker
        self._front = front
        self._watchdog = watchdog
        self._listeners = listeners
        self._on_show: View | None = None
        self._idle_after = settings.cabinet.attract_after
        self._view: View | None = None
        self._touched_at = time.monotonic()
        self._idle_sent = False
        self._reports_end_at: dict[str, float] = {}
        self._button_presses = ButtonPresses(
            {} if held_buttons is None else held_buttons,
            self._press,
            worker.submit,
            _needs_the_chord(settings),
        )

    def run(self) -> None:
        """Runs until it is asked to stop. Raises whatever ended the worker or the script."""
        due = time.monotonic()
        while self._front.poll() and self._receive(due):
            now = time.monotonic()
            self._keep_time(now)
            idle = now - self._touched_at
            poll = POLL_SECONDS if idle < RESTS_AFTER_SECONDS else RESTING_POLL_SECONDS
            due = min(self._draw(now, idle), now + poll)

    def report(self, fault: Fault | Lost) -> None:
        """Shows it for a while. A part's next Fault is dropped meanwhile, to spare the log."""
        if isinstance(fault, Lost) or fault.device not in self._reports_end_at:
            self._reports_end_at[fault.device] = time.monotonic() + REPORT_SECONDS
            self._worker.submit(fault)

    def finish(self) -> None:
        """Passes on the money that the drivers reported last. Call it once they are closed."""
        while not self._inbox.empty():
            if isinstance(message := self._inbox.get(), MoneySignal | Lost):
                self._handle(message)

    def _receive(self, due: float) -> bool:
        try:
            message = self._inbox.get(timeout=max(0.0, due - time.monotonic()))
        except Empty:
            return True
        for _ in range(self._inbox.qsize()):  # only those here now, so a flood cannot stop drawing
            if not self._handle(message):
                return False
            message = self._inbox.get()
        return self._handle(message)

    def _handle(self, message: Message) -> bool:
        now = time.monotonic()
        if not isinstance(message, _OWN) and (bad := bad_signals.report_of(message)):
            if isinstance(bad, Fault):
                self.report(bad)
                return True
            message = bad
        match message:
            case Pressed() | FoundDown() | Released():
                self._button_presses.take(message, self._view, now)
            case SwitchChanged() if self._view and not self._view.page:
                pass  # only the wizard wants these
            case Settings():
                self._idle_after = message.cabinet.attract_after
                self._button_presses.chord = _needs_the_chord(message)
                self._front.configure(message)
            case Lost(device, text):
                self.report(Lost(f"{device}'s count", text))
            case Update(view, events):
                if events:
                    self._touch(now)
                self._view = view
                self._front.show(message, now)
            case Typed():
                self._touch(now)
                self._worker.submit(message)
            case Call():
                self._call(message, now)
            case Stop():
                return False
            case Exception():
                raise message
            case _:
                self._worker.submit(message)
        return True

    def _press(self, button: Button, at: float) -> bool:
        self._touch(at)
        if press := self._front.admit(button, at):
            self._worker.submit(press)
        return press is not None

    def _call(self, call: Call, now: float) -> None:
        assert self._view
        self._front.finish(now)
        self._draw(now, now - self._touched_at)
        try:
            call.function(self._front, self._view)
        except InputError as error:
            call.done.set_exception(error)
        else:
            call.done.set_result(None)

    def _draw(self, now: float, idle: float) -> float:
        due = self._front.draw(now, idle, lambda: not self._inbox.empty())
        if (view := self._front.on_show) and view is not self._on_show:
            self._on_show = view
            for listener in self._listeners:
                listener(view)
        return due

    def _touch(self, now: float) -> None:
        self._touched_at, self._idle_sent = now, False

    def _keep_time(self, now: float) -> None:
        if self._view:
            self._button_presses.keep_time(self._view, now)
        counting_down = self._view and self._view.asking is Asking.STILL_THERE
        wait = COUNTDOWN_SECONDS if counting_down else self._idle_after
        if not self._idle_sent and now - self._touched_at >= wait:
            self._idle_sent = True
            self._worker.submit(Idle())
        for report in [r for r, end in self._reports_end_at.items() if now >= end]:
            del self._reports_end_at[report]
            self._worker.submit(Mended(report))
        if self._worker.answering:
            self._watchdog.feed(now)


def _needs_the_chord(settings: Settings) -> bool:
    return Button.SERVICE not in settings.setup.wired
