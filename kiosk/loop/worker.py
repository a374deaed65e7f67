"""The thread that owns the cabinet and the ledger, so a slow disk never freezes the picture."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from queue import Empty, SimpleQueue
from typing import Protocol, TypeVar

from msgspec import Struct

from hardware.signals import Signal
from kiosk.cabinet.inputs import Input, OpenMenu
from kiosk.errors import InputError

T = TypeVar("T")

STALLED_SECONDS = 10.0


class Task(Struct, frozen=True):
    """A function to call on the worker's thread."""

    do: Callable[[], object]


class Tick(Struct, frozen=True):
    """A job that does nothing itself: time has passed, or someone is waiting for the queue."""


Job = Input | Signal | OpenMenu | Task | Tick


class JobHandler(Protocol):
    @property
    def timeout(self) -> float | None:
        """The seconds without a job after which it is given a Tick."""

    def do(self, job: Job) -> None: ...


class Worker:
    def __init__(self, crashed: Callable[[Exception], None]) -> None:
        self._crashed = crashed
        self._jobs: SimpleQueue[tuple[Job, Future[None]] | None] = SimpleQueue()
        self._background_jobs: set[object] = set()
        self._busy_since: float | None = None
        self._thread: threading.Thread | None = None

    def start(self, handler: JobHandler) -> None:
        self._thread = threading.Thread(
            target=self._run, args=[handler], name="cabinet", daemon=True
        )
        self._thread.start()

    def submit(self, job: Job) -> Future[None]:
        """Queues a job. It is done once its outcome is committed and published, or play stops."""
        done: Future[None] = Future()
        self._jobs.put((job, done))
        return done

    def later(
        self, work: Callable[[], T], then: Callable[[Future[T]], object], on: Executor | None = None
    ) -> None:
        """Runs `work` as a background job on another thread, and `then` as a job on this one."""
        result: Future[T] = Future()

        def background_job() -> None:
            try:
                result.set_result(work())
            except Exception as error:
                result.set_exception(error)
            done = self.submit(Task(lambda: then(result)))
            done.add_done_callback(lambda _: self._background_jobs.discard(result))

        self._background_jobs.add(result)
        if on:
            on.submit(background_job)
        else:
            threading.Thread(target=background_job, name="background job", daemon=True).start()

    @property
    def answering(self) -> bool:
        since = self._busy_since
        stalled = since is not None and time.monotonic() - since > STALLED_SECONDS
        return self._thread is not None and self._thread.is_alive() and not stalled

    @property
    def has_background_jobs(self) -> bool:
        return bool(self._background_jobs) and self.answering

    def close(self) -> list[Job]:
        """Finishes the queue. Returns the jobs that were left, if the thread had died."""
        self._jobs.put(None)
        if self._thread:
            self._thread.join()
        left = (self._jobs.get() for _ in range(self._jobs.qsize()))
        return [queued[0] for queued in left if queued]

    def _run(self, handler: JobHandler) -> None:
        try:
            while self._work(handler):
                self._busy_since = None
        except Exception as error:
            self._crashed(error)

    def _work(self, handler: JobHandler) -> bool:
        try:
            queued = self._jobs.get(timeout=handler.timeout)
        except Empty:
            queued = Tick(), Future()
        if queued is None:
            return False
        self._busy_since = time.monotonic()
        job, done = queued
        try:
            handler.do(job)
        except InputError as error:
            done.set_exception(error)
        else:
            done.set_result(None)
        return True
