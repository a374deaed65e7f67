"""The cabinet joined to its ledger: nothing happens until it is on disk."""

import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random

from hardware.signals import Fault, Lost, Mended, Paying
from kiosk.cabinet import intake, rounds
from kiosk.cabinet.machine import boot, step
from kiosk.cabinet.messages import (
    BatchDoubtful,
    BatchPaid,
    Input,
    Insert,
    Mark,
    Notice,
    Outcome,
    Start,
)
from kiosk.cabinet.state import Book, Setup, State
from kiosk.cabinet.view import SCREEN, View, view_of
from kiosk.errors import InputError
from kiosk.ledger.ledger import CommitFailed, Ledger

LEDGER = "ledger"

Owed = Insert | Mark | BatchPaid | BatchDoubtful  # these have happened, so they are never dropped


class Till:
    """A failed commit halts it, until `recover` finds that the disk takes writes again."""

    def __init__(
        self,
        setup: Setup,
        ledger: Ledger,
        start: State,
        chance: Random,
        happened: Callable[[Outcome], None],
    ) -> None:
        self.setup = setup
        self.state = start
        self._ledger = ledger
        self._chance = chance
        self._happened = happened
        self._falling = Paying(0, 0)
        self._latest_view: tuple[object, View] | None = None  # with what it was made from
        self._faults: dict[str, str] = {}
        self._unrecorded: deque[Owed] = deque()
        self._refused = start, Outcome(start)  # the commit that last failed, and its starting point

    @property
    def halted(self) -> bool:
        return LEDGER in self._faults

    @property
    def paying(self) -> bool:
        return self.state.of(Book.COIN).paying

    @property
    def room(self) -> int | None:
        unplayable = self.halted or SCREEN in self._faults
        return 0 if unplayable else intake.room(self.setup, self.state)

    @property
    def unrecorded(self) -> list[Owed]:
        return list(self._unrecorded)

    def view(self) -> View:
        """It is asked for after every job, and most jobs change nothing."""
        latest = self.state.batches_begun
        falling = self._falling.paid if self._falling.number == latest else 0
        basis = self.setup, self.state, tuple(self._faults.values()), self.halted, falling
        if self._latest_view is None or self._latest_view[0] != basis:
            self._latest_view = basis, view_of(*basis)
        return self._latest_view[1]

    def take(self, given: Input) -> None:
        """While halted, it keeps what is owed and drops the rest."""
        if not self.halted:
            outcome = step(self.setup, self.state, given, self._chance)
            try:
                return self._commit(outcome)
            except CommitFailed as error:
                self._refused = self.state, outcome
                text = f"Play has stopped, as nothing can be saved ({error})."
                self.note(Fault(LEDGER, f"{text} Please call the attendant."))
        if isinstance(given, Owed):
            self._unrecorded.append(given)
        return None

    def book(self, given: Input) -> None:
        """For the attendant, who must know whether it was done."""
        self.take(given)
        if self.halted:
            raise InputError("Not done, as nothing can be saved. Free some room on the card.")

    def log(self, kind: str, source: str, text: str = "") -> bool:
        """False if it could not be written. The next input that needs the disk reports that."""
        with suppress(CommitFailed):
            self._ledger.log(kind, source, text)
            return True
        return False

    def change(self, setup: Setup) -> None:
        """Only between rounds and payouts."""
        if setup.book is self.state.book:
            self.state = rounds.with_playable_game(setup, replace(self.state, lobby_path=()))
        else:
            self.state = boot(setup, self.state)
        self.setup = setup
        self.take(Start())

    def count_out(self, falling: Paying) -> None:
        self._falling = falling
        self._happened(Outcome(self.state, (Notice.COIN_OUT,)))

    def note(self, signal: Fault | Mended | Lost) -> None:
        if isinstance(signal, Mended):
            if text := self._faults.pop(signal.device, None):
                self.log("mended", signal.device, text)
        else:
            self._faults[signal.device] = signal.text
            with suppress(OSError):  # the disk that is full may be the one that takes stderr
                print(f"kiosk: {signal.text}", file=sys.stderr)
            self.log("lost" if isinstance(signal, Lost) else "fault", signal.device, signal.text)

    def recover(self) -> None:
        with suppress(CommitFailed):
            while self._unrecorded:
                self._commit(step(self.setup, self.state, self._unrecorded[0], self._chance))
                self._unrecorded.popleft()
            self._ledger.prove_writable(*self._refused)
            self._ledger.log("mended", LEDGER, self._faults[LEDGER])
            del self._faults[LEDGER]
            self.take(Start())

    def _commit(self, outcome: Outcome) -> None:
        if outcome.entries or outcome.state != self.state:
            self._ledger.commit(outcome)
            self.state = outcome.state
        elif not outcome.requests:
            return
        self._happened(outcome)
