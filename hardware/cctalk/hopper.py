"""A ccTalk hopper: it is told to pay at most once, and then believed only on its own count."""

import math
from collections import deque
from collections.abc import Callable

from hardware.cctalk import settlement
from hardware.cctalk.codes import ENABLE_CODE, Header, HopperFlag, HopperLevel
from hardware.cctalk.driver_base import BusDriver, Clock, Pause, Talk
from hardware.cctalk.settings import HOPPER_EMPTY, DispenseForm, Hopper
from hardware.cctalk.settlement import HopperReading
from hardware.device_names import HOPPER
from hardware.fault_reporter import Cause
from hardware.signals import Batch, Doubtful, Emit, HopperReady, HopperUnready, Paid, Paying
from kiosk.text import tr

IDLE_POLL_SECONDS = 1.0
PAYING_POLL_SECONDS = 0.1
LAST_COIN_SECONDS = 0.2  # one more may fall after the motor stops
READY_TIMEOUT_SECONDS = 2.5
SETTLE_TIMEOUT_SECONDS = 5.0
STALL_SECONDS = 30.0
CLOSING_SECONDS = 3.0
DEAF_SECONDS = 0.6
UNLATCH_EVERY_SECONDS = 5.0
HANDS_OFF_SECONDS = 15.0  # from HopperReady, for its batch to be committed and ordered
KEY_LENGTH = 8

JAMMED = tr("Hopper is jammed. Clear its disc and its coin exit.")
REFUSED = tr("Hopper refused to pay. Check dispense in the config, and that it is not encrypted.")
FALSE_SIGNAL = tr("Hopper has a false signal at its coin exit. Look for tampering or light.")
BUSY = tr("Hopper is still paying.")
BLOCKING_FAULTS = {
    HopperFlag.JAMS: JAMMED,
    HopperFlag.FRAUDS: FALSE_SIGNAL,
    HopperFlag.COIL_FAULT: tr("Hopper has a faulty coin sensor. See its manual."),
    HopperFlag.UNKNOWN_COIN: tr("Hopper paid a coin that it does not know. Check the coins in it."),
    HopperFlag.BAD_MEMORY: tr("Hopper has damaged memory. Replace it."),
    HopperFlag.NEEDS_PIN | HopperFlag.WRONG_PIN: tr(
        "Hopper is locked by a PIN. Turn off the hopper's PIN."
    ),
    HopperFlag.SINGLE_COIN: tr("Hopper is set to pay one coin a command. Turn that off."),
    HopperFlag.WRONG_KEY: REFUSED,
    HopperFlag.CUT_PAYING: tr("Hopper lost power during a payout. Check its supply."),
}
WENT_SILENT = tr("The hopper stopped answering during the payout.")
STALLED = tr("The hopper never finished the payout.")


class HopperDriver(BusDriver):
    def __init__(self, settings: Hopper, emit: Emit, clock: Clock) -> None:
        super().__init__(HOPPER, settings, emit, clock)
        self._settings = settings
        self._jobs: deque[Callable[[], Talk[None]]] = deque()
        self._spent: set[int] = set()  # the batches that may never be dispensed again
        self._refused = False
        self._may_reset = False
        self._unlatch_at = 0.0

    def allow_reset(self, allowed: bool) -> None:
        """Says whether the ledger has no open batch, so that a latched fault may be cleared.

        A reset wipes the proof that an open batch needs. `read` resets without this.
        """
        self._may_reset = allowed

    def read(self) -> None:
        self._jobs.append(self._report)

    def dispense(self, batch: Batch) -> None:
        self._jobs.append(lambda: self._run_batch(batch, dispense=True))

    def settle(self, batch: Batch) -> None:
        self._jobs.append(lambda: self._run_batch(batch, dispense=False))

    def talk(self) -> Talk[None]:
        while self._jobs or not self.closing:
            if self._jobs:
                yield from self._jobs.popleft()()
            else:
                yield from self._poll_idle()
                yield Pause(IDLE_POLL_SECONDS, lambda: self.closing or bool(self._jobs))

    def _poll_idle(self) -> Talk[None]:
        flags = yield from self._read_flags()
        if flags is None:
            self._note_silence()
            return
        yield from self._show(flags)
        free = self._may_reset and self._clock() >= self._unlatch_at and not self._jobs
        if flags & HopperFlag.LATCHED and free:
            yield from self._reset()

    def _show(self, flags: HopperFlag) -> Talk[None]:
        trouble = _blocking_fault(flags) or (REFUSED if self._refused else "")
        if not trouble and HopperFlag.TIMED_OUT in flags:
            level = yield from self._ask(Header.HOPPER_LEVEL, lengths=(1,), tries=1)
            sensed = level[0] & (HopperLevel.LOW | HopperLevel.HAS_LOW_SENSOR) if level else 0
            trouble = "" if sensed == HopperLevel.HAS_LOW_SENSOR else HOPPER_EMPTY
        self.faults.show(Cause.MECHANISM, trouble)

    def _reset(self) -> Talk[None]:
        self._unlatch_at = self._clock() + UNLATCH_EVERY_SECONDS
        yield from self._send(Header.RESET)
        yield Pause(DEAF_SECONDS)

    def _report(self) -> Talk[None]:
        figures = yield from self._confirmed_figures()
        if figures and not figures.remaining and figures.flags & HopperFlag.LATCHED:
            yield from self._reset()
            figures = yield from self._confirmed_figures()
        if not figures:
            self._emit(HopperUnready(self.faults.text or self._not_answering()))
        elif trouble := _blocking_fault(figures.flags) or (BUSY if figures.remaining else ""):
            yield from self._show(figures.flags)
            self._emit(HopperUnready(trouble))
        else:
            self._unlatch_at = self._clock() + HANDS_OFF_SECONDS
            self._emit(HopperReady(figures.serial, figures.count))

    def _run_batch(self, batch: Batch, dispense: bool) -> Talk[None]:
        fresh = dispense and batch.number not in self._spent
        self._spent.add(batch.number)
        outcome = yield from (self._pay(batch) if fresh else self._settle(batch))
        self._emit(outcome)
        self._unlatch_at = self._clock() + UNLATCH_EVERY_SECONDS
        yield from self._ask(Header.ENABLE_HOPPER, bytes(1), tries=1)

    def _pay(self, batch: Batch) -> Talk[Paid | Doubtful]:
        before = yield from self._confirmed_figures()
        if not before:
            return Doubtful(batch.number, WENT_SILENT)
        if before.serial != batch.serial:
            return Doubtful(batch.number, settlement.SWAPPED)
        if before.count != batch.count or before.remaining:
            return Doubtful(batch.number, settlement.OUT_OF_RANGE)
        enabled = yield from self._ask(Header.ENABLE_HOPPER, bytes([ENABLE_CODE]))
        password = yield from self._password(batch)
        if enabled is None or password is None:
            return Paid(batch.number, 0)  # it has not been told to pay, and never will be
        # Whatever comes back, or nothing, this is never sent again.
        reply = yield from self._send(Header.DISPENSE, password + bytes([batch.coins]), (0, 1))
        refused = reply is not None and reply.header == Header.NAK
        final = yield from self._watch(batch)
        if isinstance(final, Doubtful):
            return final
        refused &= final.count == batch.count
        self._refused = refused and not _blocking_fault(final.flags & ~HopperFlag.WRONG_KEY)
        yield from self._show(final.flags)
        # A reset disables it. Not every make shows that, so this one must have shown it before.
        never_reset = HopperFlag.DISABLED in before.flags & ~final.flags
        return self._judge(batch, final, refused or never_reset)

    def _settle(self, batch: Batch) -> Talk[Paid | Doubtful]:
        final = yield from self._watch(batch)
        return final if isinstance(final, Doubtful) else self._judge(batch, final, False)

    def _judge(self, batch: Batch, final: HopperReading, proven: bool) -> Paid | Doubtful:
        return settlement.verdict(batch, final, proven or self._settings.count_survives_power_cut)

    def _password(self, batch: Batch) -> Talk[bytes | None]:
        match self._settings.dispense:
            case DispenseForm.SERIAL:
                return batch.serial.to_bytes(3, "little")
            case DispenseForm.ZEROS:
                return bytes(KEY_LENGTH)
            case DispenseForm.KEY:
                return (yield from self._ask(Header.KEY, lengths=(KEY_LENGTH,)))

    def _watch(self, batch: Batch) -> Talk[HopperReading | Doubtful]:
        """Counts the coins out, until it has stopped and twice given the same figures."""
        shown, last = 0, None
        heard_at = moved_at = self._clock()
        stop_at = math.inf
        while self._clock() - heard_at < SETTLE_TIMEOUT_SECONDS:
            if self.closing:
                stop_at = min(stop_at, self._clock() + CLOSING_SECONDS)
            if figures := (yield from self._read_figures()):
                heard_at = self._clock()
                ours = figures.serial == batch.serial
                paid = figures.paid_since(batch)
                if ours and shown < paid <= batch.coins:
                    shown, moved_at = paid, heard_at
                    self._emit(Paying(batch.number, paid))
                if figures == last and not (ours and figures.remaining):
                    return figures
                last = figures
            given_up = self._clock() > min(moved_at + STALL_SECONDS, stop_at + CLOSING_SECONDS)
            if given_up or (self._clock() >= stop_at and last and last.remaining):
                yield from self._ask(Header.STOP, lengths=(1,))
            if given_up:
                return Doubtful(batch.number, STALLED)
            yield Pause(LAST_COIN_SECONDS if last and not last.remaining else PAYING_POLL_SECONDS)
        return Doubtful(batch.number, WENT_SILENT)

    def _confirmed_figures(self) -> Talk[HopperReading | None]:
        deadline, last = self._clock() + READY_TIMEOUT_SECONDS, None
        while self._clock() < deadline:
            figures = yield from self._read_figures()
            if figures and last and (figures == last or (figures.remaining and last.remaining)):
                return figures
            if last or not figures:
                yield Pause(PAYING_POLL_SECONDS)
            last = figures or last
        return None

    def _read_figures(self) -> Talk[HopperReading | None]:
        """Reads them once, in an order in which no late reply fits the next question."""
        if (
            (serial := (yield from self._ask(Header.SERIAL, lengths=(3,))))
            and (status := (yield from self._ask(Header.HOPPER_STATUS, lengths=(4,))))
            and (count := (yield from self._ask(Header.HOPPER_COUNT, lengths=(3,))))
            and (yield from self._ask(Header.PING)) is not None
            and (flags := (yield from self._read_flags())) is not None
            and (yield from self._ask(Header.PING)) is not None
        ):
            return HopperReading(_number(serial), status[0], status[1], _number(count), flags)
        self._note_silence()
        return None

    def _read_flags(self) -> Talk[HopperFlag | None]:
        data = yield from self._ask(Header.TEST_HOPPER, lengths=(1, 2, 3, 4))
        return HopperFlag(_number(data[:3])) if data else None


def _blocking_fault(flags: HopperFlag) -> str:
    """Why it cannot pay. Being empty does not count, as only a payout may show a refill."""
    return next((trouble for flag, trouble in BLOCKING_FAULTS.items() if flags & flag), "")


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")
