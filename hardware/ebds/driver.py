"""Polls an EBDS bill acceptor, and decides what becomes of each bill in escrow."""

import math
import time
from collections.abc import Callable, Mapping

from hardware.acceptor import AcceptorDriver, DriverContext, Learner
from hardware.ebds import frames
from hardware.ebds.frames import BillReport, BillStatus, EscrowOrder
from hardware.ebds.open_bill import OpenBill
from hardware.ebds.settings import BILL_TYPES
from hardware.fault_reporter import Cause, FaultReporter
from hardware.serial_port.polled_port import PolledPort
from hardware.serial_port.settings import Port
from hardware.signals import Lost
from kiosk.money import credits_phrase
from kiosk.text import tr

SILENT_SECONDS = 2.0
CHEATED_SECONDS = 5.0  # on screen, as the device says it only once
CLOSING_SECONDS = 3.0
MOVING = BillStatus.ACCEPTING | BillStatus.ESCROWED | BillStatus.STACKING


class EbdsDriver(AcceptorDriver):
    """The dialogue with one acceptor. `open_bill.py` says how a bill is credited exactly once.

    An XOR check passes some damaged replies, so a changed one is asked for again, with the same ack
    bit, and counts only when the two agree.
    """

    def __init__(
        self,
        coins: Mapping[int, int],
        context: DriverContext,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.faults = FaultReporter(context.name, context.emit)
        self.closing = False
        self._coins = coins
        self._name, self._emit = context.name, context.emit
        self._clock = clock
        self._headroom: int | None = 0
        self._learner: Learner | None = None
        self._replies = frames.FrameFinder(frames.REPLY_KIND, frames.REPLY_LENGTH)
        self._bill = OpenBill(context, clock)
        self._ack = self._bill.ack
        self._heard: BillReport | None = None  # the last reply
        self._report: BillReport | None = None  # the last that was confirmed
        self._confirmed = False  # the reply to this ack bit
        self._outcome: BillReport | None = None  # of the open bill, though heard only once
        self._told_to_stack = bool(self._bill.code)  # as the last run may have
        self._heard_at = clock()
        self._cheated_at = -math.inf
        self._closing_since = math.inf
        self._told_to_refuse = False

    def start(self, port: Port) -> None:
        self._port = PolledPort(port, self)
        self._port.connect()
        self._port.start()

    def accept_amount(self, headroom: int | None) -> None:
        self._headroom = headroom

    def learn(self, learner: Learner | None) -> None:
        self._learner = learner

    def note_saved(self, bookmarks: Mapping[str, str]) -> None:
        self._bill.note_saved(bookmarks.get(self._name, ""))

    def close(self) -> None:
        self._port.close()

    def connected(self) -> None:
        self._heard_at = self._clock()

    def say(self) -> bytes | None:
        if self._clock() - self._heard_at >= SILENT_SECONDS:
            text = tr(
                "{device} is not answering. Check its power and cable.", device=self.faults.title
            )
            self.faults.show(Cause.SILENCE, text)
        if self.closing and self._may_stop():
            return None
        # Nothing is saved while the cabinet waits for a driver to close.
        if self._confirmed and (self.closing or not self._bill.saving):
            self._ack, self._confirmed, self._told_to_refuse = self._ack ^ 1, False, self.closing
        order = self._order()
        self._told_to_stack |= order is EscrowOrder.STACK
        return frames.encode_poll(self._ack, self._mask(), order)

    def hear(self, data: bytes) -> None:
        for ack, body in self._replies.feed(data):
            report = frames.read_report(body)
            if report.stacked or report.returned:
                self._outcome = report
            if ack == self._ack:
                self._heard_at = self._clock()
                self.faults.clear(Cause.SILENCE)
                self._confirmed, self._heard = report == self._heard, report
                if self._confirmed:
                    self._adopt(report)

    def _may_stop(self) -> bool:
        self._closing_since = min(self._closing_since, self._clock())
        if not self._report or Cause.SILENCE in self.faults:
            return True
        at_rest = self._told_to_refuse and self._confirmed and not self._report.status & MOVING
        return at_rest or self._clock() >= self._closing_since + CLOSING_SECONDS

    def _admits(self, code: int) -> bool:
        headroom = 0 if self.closing or self.faults.text else self._headroom
        if code not in self._coins:
            return bool(code and self._learner) and headroom != 0
        return headroom is None or self._coins[code] <= headroom

    def _mask(self) -> int:
        """No second bill is let in while one is open. That one stays enabled while in escrow."""
        if not self._report:
            return 0
        if self._bill.code:
            return 1 << self._bill.code - 1 if self._report.escrowed else 0
        return sum(1 << code - 1 for code in range(1, BILL_TYPES + 1) if self._admits(code))

    def _order(self) -> EscrowOrder:
        if not self._report or not self._report.escrowed:
            return EscrowOrder.HOLD
        if not self._admits(self._report.bill) or self._bill.overdue:
            return EscrowOrder.RETURN
        return EscrowOrder.STACK if self._bill.on_disk else EscrowOrder.HOLD

    def _adopt(self, report: BillReport) -> None:
        before, self._report = self._report, report
        self.faults.show(Cause.MECHANISM, self._fault_text(report))
        if self._bill.code:
            self._follow_open_bill(report)
        elif report.stacked:
            if before and not before.stacked:  # else it repeats what has been dealt with
                self._report_doubt(report.bill)
        elif report.escrowed and not report.returned and self._admits(report.bill):
            self._outcome, self._told_to_stack = None, False
            self._bill.open(report.bill, self._ack ^ 1)

    def _follow_open_bill(self, report: BillReport) -> None:
        code = self._bill.code
        # A device that does not repeat itself gives the outcome once, and is then simply idle.
        outcome = report if report.stacked or report.returned else None
        if not outcome and not _has_lost_sight_of(code, report):
            self._bill.record_ack(self._ack ^ 1)
        elif (outcome := outcome or self._outcome) and outcome.stacked and outcome.bill == code:
            if code not in self._coins:
                self._report_unlisted(code)
            self._bill.close(self._coins.get(code, 0))
        else:
            if outcome.stacked if outcome else self._told_to_stack:
                self._report_doubt(code)
            self._bill.close()

    def _report_unlisted(self, code: int) -> None:
        if learner := self._learner:
            learner(code)
        else:
            self._report_doubt(code)

    def _report_doubt(self, code: int) -> None:
        if code in self._coins:
            text = tr(
                "{device} may have stacked a bill worth {credits}, which was not credited.",
                device=self.faults.title,
                credits=credits_phrase(self._coins[code]),
            )
        else:
            text = tr(
                "{device} stacked a bill of unknown value, which was not credited.",
                device=self.faults.title,
            )
        self._emit(Lost(self._name, text))

    def _fault_text(self, report: BillReport) -> str:
        device, status = self.faults.title, report.status
        if BillStatus.CHEATED in status:
            self._cheated_at = self._clock()
        if BillStatus.JAMMED in status:
            return tr("{device} is jammed. Clear the bill path.", device=device)
        if BillStatus.HAS_CASSETTE not in status:
            return tr("{device} has no stacker. Put it back.", device=device)
        if BillStatus.FULL in status:
            return tr("{device} has a full stacker. Empty it.", device=device)
        if BillStatus.FAILURE in status:
            return tr("{device} reports a failure. See its manual.", device=device)
        if self._clock() < self._cheated_at + CHEATED_SECONDS:
            return tr("{device} has been tampered with. Call the attendant.", device=device)
        if report.escrowed and self._bill.on_disk and self._bill.overdue:
            return tr(
                "{device} could not move a bill out of escrow. "
                "Check the bill path and the stacker.",
                device=device,
            )
        return ""


def _has_lost_sight_of(code: int, report: BillReport) -> bool:
    """Whether the device is going about its business with no word of the open bill."""
    if report.status & (BillStatus.POWER_UP | BillStatus.JAMMED):  # it may yet say
        return False
    if report.escrowed:
        return report.bill != code
    return bool(report.status & (BillStatus.IDLING | BillStatus.ACCEPTING))
