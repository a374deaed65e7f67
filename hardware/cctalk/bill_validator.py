"""A ccTalk bill validator's events, and its escrow."""

from functools import cached_property

from hardware.cctalk.acceptor import BusAcceptorDriver
from hardware.cctalk.codes import BillMode, Header, Route
from hardware.cctalk.driver_base import Talk
from hardware.cctalk.events import Event
from hardware.cctalk.stored_value import StoredValue
from hardware.device_names import BILL_VALIDATOR
from hardware.fault_reporter import Cause
from kiosk.text import tr

STACKED, IN_ESCROW = 0, 1
RETURNED = 1
INHIBITED = (0, 4, 5)
UNKNOWN_STACKED = 21
STACKER_WELL = (10, 12)
ROUTE_FAILED = bytes([255])


class BillValidatorDriver(BusAcceptorDriver):
    KIND = BILL_VALIDATOR
    POLL = Header.BILL_EVENTS
    _in_escrow = 0  # the type of the bill in escrow, which is not yet money
    _stacking = False
    _stuck = False  # the bill in escrow would not move, so it is to go back

    @cached_property
    def _mode_setting(self) -> StoredValue:
        return StoredValue(self._ask, Header.READ_BILL_MODE, Header.SET_BILL_MODE, bits=2)

    @property
    def _settings(self) -> tuple[StoredValue, ...]:
        return *super()._settings, self._mode_setting

    def _money_in(self, event: Event) -> int:
        bill, state = event
        return bill if state == STACKED else 0

    def _note(self, event: Event) -> None:
        bill, code = event
        if bill or code == RETURNED:
            self._in_escrow = bill if code == IN_ESCROW else 0
            self._stacking = self._stuck = False
        elif text := _fault_text(code, self.faults.title):
            self._show_fault(text)
        elif code == UNKNOWN_STACKED:
            text = tr(
                "{device} stacked a bill of unknown value, which was not credited.",
                device=self.faults.title,
            )
            self._report_loss(text)
        elif code in STACKER_WELL:
            self.faults.clear(Cause.MECHANISM)
        elif code in INHIBITED:
            self._doubt_settings()

    def _resume_from(self, newest: Event) -> None:
        bill, state = newest
        self._in_escrow = bill if state == IN_ESCROW else 0

    def _prepare(self) -> Talk[None]:
        yield from self._mode_setting.keep(BillMode.STACKER | BillMode.ESCROW)

    def _after_poll(self) -> Talk[None]:
        if not self._in_escrow:
            return
        route = Route.STACK if self._admits(self._in_escrow) and not self._stuck else Route.RETURN
        self._stacking |= route is Route.STACK
        # One try a poll, so that a repeat is never meant for a bill that has since gone.
        reply = yield from self._ask(Header.ROUTE_BILL, bytes([route]), (0, 1), tries=1)
        if reply == ROUTE_FAILED:
            self._stuck = True
            if Cause.MECHANISM not in self.faults:  # an event may have named the cause
                text = tr(
                    "{device} could not move a bill out of escrow. "
                    "Check the bill path and the stacker.",
                    device=self.faults.title,
                )
                self._show_fault(text)
            self._delay_check()
        elif reply is not None:
            self._in_escrow = 0

    @property
    def _money_moving(self) -> bool:
        return self._stacking or bool(self._in_escrow)


def _fault_text(code: int, device: str) -> str:
    match code:
        case 6 | 7 | 16:
            return tr("{device} is jammed. Clear the bill path.", device=device)
        case 8 | 9 | 17 | 18:
            return tr("{device} has been tampered with. Call the attendant.", device=device)
        case 11:
            return tr("{device} has no stacker. Put it back.", device=device)
        case 13:
            return tr("{device} has a faulty stacker. Check it.", device=device)
        case 14:
            return tr("{device} has a full stacker. Empty it.", device=device)
        case 15:
            return tr("{device} has a jammed stacker. Clear it.", device=device)
        case 19:
            return tr("{device} has a faulty anti-string mechanism. Check it.", device=device)
    return ""
