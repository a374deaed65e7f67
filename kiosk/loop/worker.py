"""The thread that owns the cabinet and the ledger, so a slow disk never freezes the picture."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Protocol, TypeVar

from hardware.signals import Signal
from kiosk.cabinet.messages import Input
from kiosk.errors import InputError

T = TypeVar("T")

STALLED_SECONDS = 10.0


@dataclass(frozen=True)
class Knock:
    """Asks for the service menu, by a way that is open to any player."""


@dataclass(frozen=True)
class Task:
    do: Callable[[], object]


Job = Input | Signal | Knock | Task | None  # None only waits its turn


class Clerk(Protocol):
    @property
    def patience(self) -> float | None:
        """With no job for this many seconds, it is given None."""

    def do(self, job: Job) -> None: ...


class Worker:
    def __init__(self, crashed: Callable[[Exception], None]) -> None:
        self._crashed = crashed
        self._jobs: SimpleQueue[tuple[Job, Future[None]] | None] = SimpleQueue()
        self._errands: set[object] = set()
        self._busy_since: float | None = None
        self._thread: threading.Thread | None = None

    def start(self, clerk: Clerk) -> None:
        self._thread = threading.Thread(target=self._run, args=[clerk], name="cabinet", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> Future[None]:
        """Done once the job's outcome is committed and published, or play has stopped."""
        done: Future[None] = Future()
        self._jobs.put((job, done))
        return done

    def later(
        self, work: Callable[[], T], then: Callable[[Future[T]], object], on: Executor | None = None
    ) -> None:
        """`work` runs on another thread, and `then` as a job."""
        result: Future[T] = Future()

        def errand() -> None:
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)
            done = self.submit(Task(lambda: then(result)))
            done.add_done_callback(lambda _: self._errands.discard(result))

        self._errands.add(result)
        if on:
            on.submit(errand)
        else:
            threading.Thread(target=errand, name="errand", daemon=True).start()

    @property
    def answering(self) -> bool:
        since = self._busy_since
        stalled = since is not None and time.monotonic() - since > STALLED_SECONDS
        return self._thread is not None and self._thread.is_alive() and not stalled

    @property
    def on_an_errand(self) -> bool:
        return bool(self._errands) and self.answering

    def close(self) -> list[Job]:
        """Finishes the queue. Returns the jobs that were left, if the thread had died."""
        self._jobs.put(None)
        if self._thread:
            self._thread.join()
        left = (self._jobs.get() for _ in range(self._jobs.qsize()))
        return [queued[0] for queued in left if queued]

    def _run(self, clerk: Clerk) -> None:
        try:
            while self._work(clerk):
                self._busy_since = None
        except Exception as error:
            self._crashed(error)

    def _work(self, clerk: Clerk) -> bool:
        try:
            queued = self._jobs.get(timeout=clerk.patience)
        except Empty:
            queued = None, Future()
        if queued is None:
            return False
        self._busy_since = time.monotonic()
        job, done = queued
        try:
            clerk.do(job)
        except InputError as error:
            done.set_exception(error)
        else:
            done.set_result(None)
        return True
