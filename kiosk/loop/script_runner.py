"""Runs a script on a thread of its own, so that the picture and the devices stay live."""

import os
import sys
import threading
import time
from collections.abc import Callable

from msgspec import Struct

from kiosk.cabinet.inputs import Input, Insert, Stack
from kiosk.cabinet.state_line import state_line
from kiosk.cabinet.view import View
from kiosk.errors import InputError
from kiosk.loop import script
from kiosk.loop.front_end import FrontEnd
from kiosk.loop.main_loop import Call, Inbox, Stop
from kiosk.loop.worker import Tick, Worker

STANDARD_INPUT = "-"
POLL_SECONDS = 0.005


class Script(Struct, frozen=True):
    name: str
    descriptor: int
    parse: Callable[[str], list[script.Instruction]] = script.parse
    forgiving: bool = False  # a bad line is reported, and the next is read

    @classmethod
    def open(cls, path: str) -> "Script":
        if path == STANDARD_INPUT:
            return cls("standard input", 0)
        try:
            with open(path, "rb") as file:  # noqa: PTH123
                return cls(path, os.dup(file.fileno()))
        except OSError as error:
            raise InputError(
                f"cannot read the script {path}: {error.strerror}. Check the path after --script."
            ) from None


class ScriptRunner(Struct, frozen=True):
    source: Script
    inbox: Inbox
    worker: Worker
    paying: Callable[[], bool]
    no_mock_money: str  # why `coin` and `stack` are refused, if they are

    def start(self) -> None:
        threading.Thread(target=self._run, name="script", daemon=True).start()

    def _run(self) -> None:
        try:
            self._settle()
            self._follow()
            while self.paying() and self.worker.answering:
                time.sleep(POLL_SECONDS)
        except Exception as error:
            self.inbox.put(error)
        else:
            self.inbox.put(Stop())

    def _follow(self) -> None:
        for number, line in enumerate(script.lines_from(self.source.descriptor), 1):
            try:
                for instruction in self.source.parse(line):
                    if isinstance(instruction, script.Quit):
                        return
                    self._obey(instruction)
            except InputError as error:
                message = f"{self.source.name}, line {number}: {error}"
                if not self.source.forgiving or len(line) > script.LONGEST_LINE:
                    raise InputError(message) from None
                print(f"kiosk: {message}", file=sys.stderr)

    def _obey(
        self, instruction: Input | script.Wait | script.Screenshot | script.PrintState
    ) -> None:
        match instruction:
            case script.Wait(seconds):
                time.sleep(seconds)
            case script.PrintState():
                self._settle()
                self._shown(lambda _, view: print(state_line(view), flush=True))
            case script.Screenshot(path):
                self._settle()
                self._shown(lambda front, _: front.screenshot(path))
            case Insert() | Stack() if self.no_mock_money:
                raise InputError(f"coin and stack {self.no_mock_money}")
            case _:
                self.worker.submit(instruction).result()
                self._wait_for_background_jobs()
                self._shown()

    def _settle(self) -> None:
        """Lets signals that drivers have already emitted reach the ledger."""
        self._shown()
        self.worker.submit(Tick()).result()
        self._wait_for_background_jobs()

    def _wait_for_background_jobs(self) -> None:
        """Waits for a hint or the like, so that a script never depends on the machine's speed."""
        while self.worker.has_background_jobs:
            time.sleep(POLL_SECONDS)

    def _shown(self, then: Callable[[FrontEnd, View], None] = lambda front, view: None) -> None:
        call = Call(then)
        self.inbox.put(call)
        call.done.result()
