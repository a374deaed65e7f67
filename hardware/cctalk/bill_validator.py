"""A ccTalk bill validator's events, and its escrow."""

from hardware.cctalk.acceptor import AcceptorDriver
from hardware.cctalk.codes import BillMode, Header, Route
from hardware.cctalk.driver import Talk
from hardware.cctalk.events import Event
from hardware.tilt import Cause

STACKED, IN_ESCROW = 0, 1
RETURNED = 1
INHIBITED = (0, 4, 5)
UNKNOWN_STACKED = 21
STACKER_WELL = (10, 12)
TILTS = {
    **dict.fromkeys((6, 7, 16), "is jammed. Clear the bill path."),
    **dict.fromkeys((8, 9, 17, 18), "has been tampered with. Call the attendant."),
    11: "has no stacker. Put it back.",
    13: "has a faulty stacker. Check it.",
    14: "has a full stacker. Empty it.",
    15: "has a jammed stacker. Clear it.",
    19: "has a faulty anti-string mechanism. Check it.",
}


class BillValidatorDriver(AcceptorDriver):
    KIND = "bill validator"
    POLL = Header.BILL_EVENTS
    _held = 0  # the type of the bill in escrow, which is not yet money
    _stacking = False

    def _money_in(self, event: Event) -> int:
        bill, state = event
        return bill if state == STACKED else 0

    def _note(self, event: Event) -> None:
        bill, code = event
        if bill or code == RETURNED:
            self._held, self._stacking = (bill if code == IN_ESCROW else 0), False
        elif code in TILTS:
            self._tilt(TILTS[code])
        elif code == UNKNOWN_STACKED:
            self._lose("stacked a bill that it could not name, so it was not credited.")
        elif code in STACKER_WELL:
            self.tilt.clear(Cause.MECHANISM)
        elif code in INHIBITED:
            self._refresh_at = 0.0

    def _resume_from(self, newest: Event) -> None:
        bill, state = newest
        self._held = bill if state == IN_ESCROW else 0

    def _prepare(self) -> Talk[None]:
        yield from self._ask_optional(Header.BILL_MODE, bytes([BillMode.STACKER | BillMode.ESCROW]))

    def _attend(self) -> Talk[None]:
        if not self._held:
            return
        route = Route.STACK if self._admits(self._held) else Route.RETURN
        self._stacking |= route is Route.STACK
        # One try a poll, so that a repeat is never meant for a bill that has since gone.
        if (yield from self._ask(Header.ROUTE_BILL, bytes([route]), (0, 1), tries=1)) is not None:
            self._held = 0

    @property
    def _money_moving(self) -> bool:
        return self._stacking or bool(self._held)
