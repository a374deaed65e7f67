"""The cabinet joined to its ledger: nothing happens until it is on disk."""

import sys
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from hardware.cctalk.settings import HOPPER_EMPTY
from hardware.device_names import HOPPER
from hardware.signals import Fault, Lost, Mended, Paying
from kiosk.cabinet import coins_in, rounds, voiding
from kiosk.cabinet.inputs import BatchPaid, Input, Start
from kiosk.cabinet.outcome import Began, CabinetEvent, Noted, Outcome
from kiosk.cabinet.state import Book, Setup, State
from kiosk.cabinet.step import boot, step
from kiosk.cabinet.view import SCREEN, View, view_of
from kiosk.errors import InputError
from kiosk.ledger import dates
from kiosk.ledger.errors import CommitFailed, LedgerTaken, MeterFull, words_of
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.log import FAULT, LEDGER, LOST, MENDED
from kiosk.ledger.unsaved_coins import DeviceInput
from kiosk.money import credits_phrase
from kiosk.plugin_errors import PluginFailed
from kiosk.text import joined, tr

METERS, RULES, HOPPER_LEVEL = "meters", "rules", "hopper level"
HOPPER_LOW = tr("The hopper is running low. Please tell the attendant.")
MAYBE_DONE = tr(
    "Nothing can be saved. Once play resumes, look in the log before you do this again."
)


class RecordedCabinet:
    """Steps and commits each input. A failed commit halts it until `recover` succeeds."""

    def __init__(self, setup: Setup, ledger: Ledger, start: State, rng: Random) -> None:
        self.setup = setup
        self.state = start
        self._ledger = ledger
        self._rng = rng
        self._outcomes: list[Outcome] = []
        self._falling = Paying(0, 0)
        self._latest_view: tuple[object, View] | None = None  # with what it was made from
        self._faults: dict[str, str] = {}
        self._dropped: Input | None = None  # the press or other input whose commit failed
        self._may_resume = True

    @property
    def halted(self) -> bool:
        return LEDGER in self._faults

    @property
    def paying(self) -> bool:
        return self.state.of(Book.COIN).paying

    @property
    def credit_headroom(self) -> int | None:
        """How many more credits the acceptors may take, or None for no limit."""
        unplayable = self.halted or SCREEN in self._faults
        return 0 if unplayable else coins_in.credit_headroom(self.setup, self.state)

    @property
    def unsaved_notice(self) -> str:
        """What becomes of money that went in and is not in the ledger. Empty if there is none."""
        return self._ledger.unsaved.notice(self._ledger.coin_in, self._may_resume)

    def new_outcomes(self) -> list[Outcome]:
        """What has been committed since this was last called, and is still to be shown."""
        outcomes, self._outcomes = self._outcomes, []
        return outcomes

    def view(self) -> View:
        """The committed state as a view. It is kept, since most jobs change nothing."""
        latest = self.state.batches_begun
        falling = self._falling.paid if self._falling.number == latest else 0
        faults = tuple(self._faults.values())
        if self.halted and (notice := self.unsaved_notice):
            faults += (notice,)
        basis = self.setup, self.state, faults, self.halted, falling
        if self._latest_view is None or self._latest_view[0] != basis:
            self._latest_view = basis, view_of(*basis, self._ledger.records)
        return self._latest_view[1]

    def take(self, given: Input | Noted) -> None:
        """Plays an input. While halted, what a device has done waits, and the rest is dropped."""
        if isinstance(given, BatchPaid) and self._faults.get(HOPPER) == HOPPER_EMPTY:
            given = replace(given, ran_empty=True)  # its driver says why before it says how many
        if isinstance(given, DeviceInput):
            self._ledger.unsaved.add(given)
        elif not self.halted:
            self._play(given)
        if not self.halted:
            try:
                self._save_device_inputs()
            except CommitFailed as error:
                self._halt(error)
        if self.halted:
            self.keep_unsaved()
        else:
            self._watch_hopper()

    def keep_unsaved(self, *late: DeviceInput) -> None:
        """Keeps waiting coins for the next start, in case that comes before the disk recovers."""
        for given in late:
            self._ledger.unsaved.add(given)
        if self._may_resume:  # else the folder is another's
            self._ledger.unsaved.keep()

    def apply(self, given: Input) -> None:
        """Plays an attendant's input. Raises InputError unless it was done."""
        if self.halted:
            raise InputError(tr("Not done, as nothing can be saved."))
        if refusal := self._play(given):
            raise InputError(refusal)
        self._watch_hopper()

    def log(self, kind: str, source: str, text: str = "") -> bool:
        """Writes a line of the log. False if it could not, which halts play."""
        try:
            if self._may_resume:
                self._ledger.log(kind, source, text)
                return True
        except CommitFailed as error:
            self._halt(error)
        return False

    def change(self, setup: Setup) -> None:
        """Takes up new settings. Call it only between rounds and payouts."""
        if setup.book is self.state.book:
            self.state = rounds.with_playable_game(
                setup, replace(self.state, lobby_path=(), menu=())
            )
        else:
            self.state = boot(setup, self.state, by_person=self.state.by_person)
        self.setup = setup
        self.take(Start())

    def count_out(self, falling: Paying) -> None:
        self._falling = falling
        self._outcomes.append(Outcome(self.state, (CabinetEvent.COIN_OUT,)))

    def note(self, signal: Fault | Mended | Lost) -> None:
        if isinstance(signal, Mended):
            if text := self._faults.pop(signal.device, None):
                self.log(MENDED, signal.device, text)
            return
        self._announce(signal.device, signal.text)
        if isinstance(signal, Lost):
            self.take(Noted(LOST, signal.device, signal.text))
        else:
            self.log(FAULT, signal.device, signal.text)

    def recover(self) -> None:
        if not self._may_resume:
            return
        try:
            self._save_device_inputs()
            with suppress(MeterFull):
                self._ledger.prove_writable(self._rehearsal())
            self._ledger.log(MENDED, LEDGER, self._faults[LEDGER])
        except CommitFailed as error:
            self._halt(error)
            self.keep_unsaved()
        else:
            del self._faults[LEDGER]
            self._dropped = None
            self.take(Start())

    def _play(self, given: Input) -> str:
        """Steps and commits. Returns why that was not done, if it was not."""
        state = self.state
        if state.book is Book.FREE:
            state = replace(state, calendar=state.calendar.at(dates.today()))
        try:
            outcome = step(self.setup, state, given, self._rng)
        except PluginFailed as error:
            outcome = self._after_failed_rules(error.cause)
            if self.halted:
                return MAYBE_DONE
        try:
            self._commit(outcome)
        except MeterFull as error:
            refusal = tr(
                "Not played, as {cause}. Cash out, then start new books with kiosk restore --new.",
                cause=words_of(error),
            )
            if self._faults.get(METERS) != refusal:
                self.note(Fault(METERS, refusal))
            return refusal
        except CommitFailed as error:
            self._dropped = given
            self._halt(error)
            return MAYBE_DONE
        if self._faults and any(isinstance(entry, Began) for entry in outcome.entries):
            self._faults.pop(METERS, None)
            self._faults.pop(RULES, None)
        return ""

    def _watch_hopper(self) -> None:
        """Shows the warning while the level is low. A restart does not log it again."""
        level = self._ledger.hopper_level() if self.setup.hopper_low else None
        if level is None or level >= self.setup.hopper_low:
            self.note(Mended(HOPPER_LEVEL))
        elif HOPPER_LEVEL not in self._faults:
            self._announce(HOPPER_LEVEL, HOPPER_LOW)
            if self._ledger.last_logged(HOPPER_LEVEL) != FAULT:
                self.log(FAULT, HOPPER_LEVEL, HOPPER_LOW)

    def _after_failed_rules(self, cause: str) -> Outcome:
        """Says so, and voids any open round, so that the player is not left stuck in it."""
        play = self.state.open_play
        game = play.game if play else self.setup.games[self.state.game]
        text = tr(
            "Not played, as the rules of {game} failed ({cause}). Fix that plug-in, or remove it.",
            game=game.title,
            cause=cause,
        )
        if play and self.state.book is Book.COIN:
            text = joined(" ", (text, tr("The round is void, and the attendant holds its stake.")))
        if self._faults.get(RULES) != text:
            self.note(Fault(RULES, text))
        if not play:
            return Outcome(self.state)
        void = voiding.void_round(self.state, tr("its rules failed"))
        return replace(void, state=rounds.with_playable_game(self.setup, void.state))

    def _save_device_inputs(self) -> None:
        unsaved = self._ledger.unsaved
        for number, given in unsaved.waiting:
            if isinstance(given, Noted):
                self._commit(Outcome(self.state, (), (given,)), number)
            else:
                self._commit(step(self.setup, self.state, given, self._rng), number)
            unsaved.recorded(number)
        unsaved.clear()

    def _rehearsal(self) -> Outcome:
        """What the dropped input would do now, since coins and payouts may have come after it."""
        if self._dropped:
            with suppress(InputError):
                return step(self.setup, self.state, self._dropped, self._rng)
        return Outcome(self.state)

    def _halt(self, error: CommitFailed) -> None:
        if isinstance(error, LedgerTaken):
            self._may_resume = False
            text = tr(
                "Play has stopped, as {cause}. The last saved balance is {credits}."
                " Attendant: restart the cabinet.",
                cause=words_of(error),
                credits=credits_phrase(self.state.of(Book.COIN).credits),
            )
            self._announce(LEDGER, text)
        elif not self.halted:
            text = tr(
                "Play has stopped, as nothing can be saved ({cause}). Please call the attendant.",
                cause=words_of(error),
            )
            self.note(Fault(LEDGER, text))

    def _announce(self, part: str, text: str) -> None:
        self._faults[part] = text
        print(f"kiosk: {text}", file=sys.stderr)

    def _commit(self, outcome: Outcome, input_number: int | None = None) -> None:
        if outcome.entries or outcome.state != self.state:
            self._ledger.commit(outcome, input_number)
            self.state = outcome.state
        elif not outcome.requests:
            return
        self._outcomes.append(outcome)
