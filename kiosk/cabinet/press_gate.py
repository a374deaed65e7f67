"""Whether a person's press can have been meant for what is on show."""

import math

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import Focus
from kiosk.cabinet.outcome import CabinetEvent, Event
from kiosk.cabinet.receipt import PayoutStage
from kiosk.cabinet.view import View
from kiosk.cabinet.win_tier import WinTier

SECONDS_TO_SEE = 0.15  # so that a double tap never draws away a dealt royal
SECONDS_TO_NOTICE = 0.8  # that a key means something else
DRUMMING_SECONDS, LONGEST_DRUMMING = 0.45, 3.0  # presses this close go on being for the old one
TOP_PRIZE_SECONDS = 2.0
BIG_WIN_SECONDS = {WinTier.SHOWER: 2.0, WinTier.JACKPOT: 4.0}


class PressGate:
    def __init__(self) -> None:
        self.locked_until = -math.inf
        self._seen: Focus | None = None
        self._seen_since = math.inf
        self._last_view: View | None = None
        self._changed: set[Button] = set()
        self._changed_at = self._pressed_at = -math.inf

    def presented(self, view: View | None, now: float) -> None:
        """A frame is on show. None means that it hides what the buttons would act on."""
        focus, last = view.focus if view else None, self._last_view
        if focus != self._seen:
            self._seen, self._seen_since = focus, now
        if view and last and view.focus != last.focus:
            self._changed, self._changed_at = _surprising_changes(last, view), now
        self._last_view = view or last

    def had_time(self, focus: Focus, at: float) -> bool:
        return self._seen == focus and at - self._seen_since >= SECONDS_TO_SEE

    def is_for_the_old_meaning(self, button: Button, at: float) -> bool:
        """Whether a press is to be ignored, as its key has just changed. Call it for each one."""
        stale, self._pressed_at = self.has_just_changed(button, at), at
        return stale

    def has_just_changed(self, button: Button, at: float) -> bool:
        since, drumming = at - self._changed_at, at - self._pressed_at < DRUMMING_SECONDS
        return button in self._changed and since < (
            LONGEST_DRUMMING if drumming else SECONDS_TO_NOTICE
        )

    def ignored_on(self, view: View | None, now: float) -> tuple[set[Button], float]:
        """The buttons to leave unlit in the next frame, and until when. See `presented`."""
        if view and (last := self._last_view) and view.focus != last.focus:
            return _surprising_changes(last, view), now + SECONDS_TO_NOTICE
        return self._changed, self._changed_at + SECONDS_TO_NOTICE

    def lock_for(self, view: View, event: Event, now: float) -> bool:
        """Locks the buttons if this is a big win or the top prize. Returns whether it was."""
        seconds = TOP_PRIZE_SECONDS if event is CabinetEvent.TOP_PRIZE else 0
        if event is CabinetEvent.WON and not view.page:
            seconds = BIG_WIN_SECONDS.get(WinTier.on(view.table, view.win), 0)
        if seconds:
            self.locked_until = now + seconds
        return bool(seconds)


def _surprising_changes(last: View, view: View) -> set[Button]:
    """The buttons whose meaning a round, a question or a receipt changed. Others are expected."""
    new_receipt = view.receipt and _stage(view) != _stage(last)
    surprising = (last.in_round and not last.menu) or last.asking or new_receipt
    if view.page or last.page or not surprising:
        return set()
    changed = {button for button in Button if _meaning(view, button) != _meaning(last, button)}
    blank = {hold for hold, key in zip(HOLDS, last.keys, strict=True) if not key.label}
    return changed if new_receipt else changed - blank


def _stage(view: View) -> PayoutStage | None:
    return view.receipt.stage if view.receipt else None


def _meaning(view: View, button: Button) -> object:
    if button not in HOLDS:
        return view.mode, view.asking, _stage(view)
    key = view.keys[HOLDS.index(button)]
    return key.label if key.holds is not None else (key.label, view.asking)
