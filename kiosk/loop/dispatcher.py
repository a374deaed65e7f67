"""Sends each job to the game or the service menu, and publishes what comes of it."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hardware.device_names import DOOR
from hardware.signals import DoorMoved, Fault, Lost, Mended, Paying, Signal
from kiosk.buttons import Button
from kiosk.cabinet.coach_types import CoachAnswer, CoachRequest
from kiosk.cabinet.inputs import Idle, OpenMenu, Press, Start
from kiosk.cabinet.state import Book, Mode, State
from kiosk.cabinet.view import Update, View
from kiosk.errors import InputError
from kiosk.ledger.errors import Damaged, words_of
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.log import FAULT, START
from kiosk.loop.lobby_returns import LobbyReturns
from kiosk.loop.money_signals import HopperStatus, MoneySignal, as_input, carry_out
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.recorded_cabinet import RecordedCabinet
from kiosk.loop.worker import Job, Task, Tick, Worker
from kiosk.service.menu import TICK_SECONDS, Menu
from kiosk.service.menu_config import MenuConfig
from kiosk.settings.model import Settings
from kiosk.text import tr

if TYPE_CHECKING:
    from kiosk.loop.room_link import RoomLink

RETRY_SECONDS = 1.0
COACH, BACKUP = "coach", "daily backup"
DAMAGE_FOUND = tr("The ledger has a damaged part. Attendant: run kiosk verify, then kiosk restore.")


class Dispatcher:
    """The worker's job handler while the cabinet is in play."""

    def __init__(
        self,
        menu_config: MenuConfig,
        ledger: Ledger,
        start: State,
        rng: Random,
        peripherals: Peripherals,
        worker: Worker,
        publish: Callable[[Update | Settings], None],
    ) -> None:
        self.cabinet = RecordedCabinet(menu_config.settings.setup, ledger, start, rng)
        self.menu = Menu(menu_config, peripherals, self.cabinet, worker.later)
        self._peripherals = peripherals
        self._worker = worker
        self._publish = publish
        self._returns = LobbyReturns(worker)
        self._shown: View | None = None
        self._announced = self._in_play = menu_config.settings
        self._retried_at = 0.0
        self._door_open = False
        self._room: RoomLink | None = None
        if menu_config.settings.room:
            from kiosk.loop import room_link

            self._room = room_link.RoomLink(self.menu, worker)

    def begin(self) -> None:
        self.cabinet.take(Start())
        self._publish_outcomes()
        self._worker.submit(Task(lambda: self.cabinet.log(START, "cabinet")))
        if self._room:
            self._room.open()

    def close(self) -> None:
        if self._room:
            self._room.close()

    @property
    def timeout(self) -> float | None:
        if self.menu.opened:
            return TICK_SECONDS
        return RETRY_SECONDS if self.cabinet.halted else None

    def do(self, job: Job) -> None:
        unlit = self.cabinet.halted and not self.menu.opened
        try:
            self._retry()
            if isinstance(job, Press | Idle):
                # A switch to free play that came from afar waits for a paying player to finish.
                paid_for = self._room and isinstance(job, Press) and self._has_paid_credits
                self._catch_up(may_clear_the_table=not paid_for)
            if not (unlit and isinstance(job, Press) and job.button is not Button.SERVICE):
                self._route(job)
            self.menu.tick()
            unwatched = self.menu.opened or self.cabinet.state.mode is Mode.ATTRACT
            self._catch_up(may_clear_the_table=unwatched)
        except InputError:
            self._publish_outcomes()  # of anything that was committed before the refusal
            raise
        self._publish_outcomes()
        self._peripherals.accept(self._credit_headroom())
        self._peripherals.note_saved(dict(self.cabinet.state.of(Book.COIN).bookmarks))

    def _route(self, job: Job) -> None:
        if self.menu.handle(job):
            return
        match job:
            case Tick() | OpenMenu():
                pass
            case Task(do):
                do()
            case Idle():
                if not self.menu.opened:
                    self.cabinet.take(job)
                    self._worker.later(self._back_up, self._backed_up)
            case _ if isinstance(job, Signal):
                self._take_signal(job)
            case _:
                self.cabinet.take(job)

    def _take_signal(self, signal: Signal) -> None:
        if isinstance(signal, Fault | Mended | Lost):
            self.cabinet.note(signal)
        elif isinstance(signal, Paying):
            self.cabinet.count_out(signal)
        elif isinstance(signal, MoneySignal | HopperStatus):
            self.cabinet.take(as_input(signal))
        elif isinstance(signal, DoorMoved) and signal.open != self._door_open:
            self._door_open = signal.open
            text = tr("The door was opened") if signal.open else tr("The door was shut")
            self.cabinet.log("door", DOOR, text)

    def _retry(self) -> None:
        now = time.monotonic()
        too_soon = self.menu.opened and now < self._retried_at + RETRY_SECONDS
        if self.cabinet.halted and not too_soon:
            self._retried_at = now
            self.cabinet.recover()

    def _catch_up(self, may_clear_the_table: bool) -> None:
        """Brings in saved settings: the screen's at once, and the game's between rounds."""
        saved, cabinet = self.menu.settings, self.cabinet
        if saved is not self._announced:
            self._announced = saved
            self._publish(saved)
        if cabinet.paying or saved is self._in_play:
            return
        self._peripherals.configure(saved)
        if cabinet.state.open_play or cabinet.halted:
            return
        setup = saved.setup
        to_cash_out = setup.locked and self._has_paid_credits
        if setup.book is cabinet.state.book or (may_clear_the_table and not to_cash_out):
            self._in_play = saved
        else:
            setup = replace(cabinet.setup, locked=setup.locked)  # a lock waits for nothing more
        if setup != cabinet.setup:  # else a new volume would close a player's page
            cabinet.change(setup)

    @property
    def _has_paid_credits(self) -> bool:
        return self.cabinet.state.book is Book.COIN and self.cabinet.state.credits > 0

    def _credit_headroom(self) -> int | None:
        if not self.menu.opened:
            return self.cabinet.credit_headroom
        return None if self.menu.takes_money and not self.cabinet.halted else 0

    def _publish_outcomes(self) -> None:
        """One update for all that a job has committed, and then the requests that came of it."""
        outcomes = self.cabinet.new_outcomes()
        events = (*(event for each in outcomes for event in each.events), *self.menu.sounds())
        view = self._returns.added_to(self.menu.over(self.cabinet.view()))
        if self._room:
            view = self._room.added_to(view)
        if events or view != self._shown:
            self._shown = view
            self._publish(Update(view, events))
        for request in (request for each in outcomes for request in each.requests):
            if isinstance(request, CoachRequest):
                from kiosk import coach

                work, then = partial(coach.answer, request), partial(self._take_answer, request)
                self._worker.later(work, then, on=coach.executor)
            else:
                carry_out(request, self._peripherals)

    def _take_answer(self, request: CoachRequest, answer: Future[CoachAnswer]) -> None:
        from kiosk import coach

        if error := answer.exception():
            self.cabinet.note(
                Fault(COACH, tr("The coach is not working ({cause}).", cause=str(error)))
            )
            if empty := coach.empty_answer(request):
                self.cabinet.take(empty)
        else:
            self.cabinet.note(Mended(COACH))
            self.cabinet.take(answer.result())

    def _back_up(self) -> None:
        from kiosk.ledger import backups

        backups.daily(self.menu.data, time.time())

    def _backed_up(self, result: Future[None]) -> None:
        error = result.exception()
        if isinstance(error, Damaged):  # nothing else reads every page of a large ledger
            self.cabinet.note(Fault(BACKUP, DAMAGE_FOUND))
        elif error:
            self.cabinet.log(
                FAULT, BACKUP, tr("No backup was made: {cause}", cause=words_of(error))
            )
