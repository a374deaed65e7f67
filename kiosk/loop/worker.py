"""The thread that owns the cabinet and the ledger, so a slow disk never freezes the picture."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from random import Random

from hardware.signals import Fault, Lost, Mended, Paying
from kiosk.cabinet import intake
from kiosk.cabinet.machine import step
from kiosk.cabinet.messages import (
    BatchDoubtful,
    BatchPaid,
    Event,
    HopperRequest,
    Input,
    Insert,
    Mark,
    Notice,
    Outcome,
    Start,
)
from kiosk.cabinet.state import Book, Setup, State
from kiosk.cabinet.view import Update, view_of
from kiosk.errors import InputError
from kiosk.ledger.ledger import CommitFailed, Ledger
from kiosk.loop.coin_door import CoinDoor, carry_out

RETRY_SECONDS = 1.0
STALLED_SECONDS = 10.0
LEDGER = "ledger"

Job = Input | Fault | Mended | Lost | Paying | None  # None only waits its turn
Owed = Insert | Mark | BatchPaid | BatchDoubtful  # these have happened, so they are never dropped


class Worker:
    def __init__(
        self,
        setup: Setup,
        ledger: Ledger,
        start: State,
        chance: Random,
        publish: Callable[[Update | Exception], None],
        door: CoinDoor,
    ) -> None:
        self._setup = setup
        self._ledger = ledger
        self._state = start
        self._chance = chance
        self._publish = publish
        self._door = door
        self._falling = Paying(0, 0)
        self._faults: dict[str, str] = {}
        self._unrecorded: deque[Owed] = deque()
        self._refused = start, Outcome(start)  # the commit that last failed, and its starting point
        self._jobs: SimpleQueue[tuple[Job, Future[None]] | None] = SimpleQueue()
        self._busy_since: float | None = None
        self._begin()
        self._thread = threading.Thread(target=self._run, name="cabinet", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> Future[None]:
        """Done once the job's outcome is committed and published, or play has stopped."""
        done: Future[None] = Future()
        self._jobs.put((job, done))
        return done

    @property
    def answering(self) -> bool:
        since = self._busy_since
        return self._thread.is_alive() and not (
            since and time.monotonic() - since > STALLED_SECONDS
        )

    @property
    def halted(self) -> bool:
        return LEDGER in self._faults

    @property
    def paying(self) -> bool:
        return self._state.of(Book.COIN).paying and self.answering and not self.halted

    def close(self) -> int:
        """Finishes the queue. Returns the money that was taken and is recorded nowhere.

        A coin with a bookmark is not counted, as the next start finds it in its acceptor.
        """
        self._jobs.put(None)
        self._thread.join()
        while not self._jobs.empty():  # left behind if the thread died
            if (queued := self._jobs.get()) and isinstance(queued[0], Insert):
                self._unrecorded.append(queued[0])
        coins = (owed for owed in self._unrecorded if isinstance(owed, Insert))
        return sum(coin.amount for coin in coins if not coin.bookmark)

    def _begin(self) -> None:
        before = self._state
        self._apply(Start())
        if self._state is before:
            self._show()

    def _run(self) -> None:
        try:
            self._log("start", "cabinet")
            self._limit_intake()
            while self._work():
                self._busy_since = None
            if self.halted:
                self._recover()
        except Exception as error:
            self._door.accept(0)
            self._publish(error)

    def _work(self) -> bool:
        try:
            queued = self._jobs.get(timeout=RETRY_SECONDS if self.halted else None)
        except Empty:
            queued = None, Future()
        if queued is None:
            return False
        self._busy_since = time.monotonic()
        job, done = queued
        was_halted = self.halted
        if was_halted:
            self._recover()
        try:
            self._do(job, was_halted)
        except InputError as error:
            done.set_exception(error)
        else:
            done.set_result(None)
        return True

    def _do(self, job: Job, was_halted: bool) -> None:
        if isinstance(job, Fault | Mended | Lost):
            self._note(job)
        elif isinstance(job, Paying):
            self._falling = job
            self._show((Notice.COIN_OUT,))
        elif isinstance(job, Owed) and self.halted:
            self._unrecorded.append(job)
        elif job and (isinstance(job, Owed) or not was_halted):  # else the lamps were dark
            self._apply(job)
        self._limit_intake()

    def _limit_intake(self) -> None:
        self._door.accept(0 if self.halted else intake.room(self._setup, self._state))

    def _apply(self, given: Input) -> None:
        outcome = step(self._setup, self._state, given, self._chance)
        try:
            self._commit(outcome)
        except CommitFailed as error:
            self._refused = self._state, outcome
            if isinstance(given, Owed):
                self._unrecorded.append(given)
            text = (
                f"Play has stopped, as nothing can be saved ({error}). Please call the attendant."
            )
            self._note(Fault(LEDGER, text))

    def _commit(self, outcome: Outcome) -> None:
        if outcome.state != self._state:
            self._ledger.commit(outcome)
            self._state = outcome.state
            self._show(outcome.events)
        for request in outcome.requests:
            if isinstance(request, HopperRequest):
                carry_out(request, self._door)

    def _recover(self) -> None:
        with suppress(CommitFailed):
            while self._unrecorded:
                self._commit(step(self._setup, self._state, self._unrecorded[0], self._chance))
                self._unrecorded.popleft()
            self._ledger.prove_writable(*self._refused)
            self._ledger.log("mended", LEDGER, self._faults[LEDGER])
            del self._faults[LEDGER]
            self._begin()

    def _note(self, signal: Fault | Mended | Lost) -> None:
        if isinstance(signal, Mended):
            if text := self._faults.pop(signal.device, None):
                self._log("mended", signal.device, text)
        else:
            self._faults[signal.device] = signal.text
            with suppress(OSError):  # the disk that is full may be the one that takes stderr
                print(f"kiosk: {signal.text}", file=sys.stderr)
            self._log("lost" if isinstance(signal, Lost) else "fault", signal.device, signal.text)
        self._show()

    def _log(self, kind: str, source: str, text: str = "") -> None:
        with suppress(CommitFailed):  # the next input that needs the disk reports it
            self._ledger.log(kind, source, text)

    def _show(self, events: tuple[Event, ...] = ()) -> None:
        faults, latest = tuple(self._faults.values()), self._state.batches_begun
        falling = self._falling.paid if self._falling.number == latest else 0
        view = view_of(self._setup, self._state, faults, self.halted, falling)
        self._publish(Update(view, events))
