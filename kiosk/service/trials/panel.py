"""Tests of the switches and the lamps."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from itertools import zip_longest

from hardware import signals
from kiosk.buttons import Button
from kiosk.cabinet.menu_page import LargeText, Page, Row, Tone
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.service.page_base import Key, MenuContext, MenuPage

PRESSES_TO_LEAVE = 3
STUCK_SECONDS = 5.0
LAMP_SECONDS = 1.0


class SwitchTest(MenuPage):
    takes_buttons = True
    untouched_seconds = 30.0

    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk
        self._buttons = _wired(desk)
        self._presses: Counter[str] = Counter()
        self._latest: list[str] = []

    def page(self) -> Page:
        cells = [(button.caption, self._state_of(button)) for button in self._buttons]
        half = (len(cells) + 1) // 2
        pairs = zip_longest(cells[:half], cells[half:], fillvalue=())
        rows = tuple(Row(left + right) for left, right in pairs)
        if stuck := [button.caption for button in self._buttons if self._stuck(button)]:
            message, tone = f"Stuck down: {', '.join(stuck)}", Tone.BAD
        else:
            message, tone = f"To leave, press one button {PRESSES_TO_LEAVE} times", Tone.PLAIN
        return Page("Switch Test", rows=rows, prose=True, message=message, tone=tone)

    def keys(self) -> Sequence[Key]:
        return ()

    def lamps(self) -> Collection[Button]:
        return [button for button in self._buttons if button in self._desk.held_down]

    def hear(self, signal: signals.Signal) -> None:
        if isinstance(signal, signals.Pressed):
            self._presses[signal.button] += 1
            self._latest = [*self._latest, signal.button][-PRESSES_TO_LEAVE:]
            self._desk.sound(CabinetEvent.BUTTON)
        leaving = len(self._latest) == PRESSES_TO_LEAVE and len(set(self._latest)) == 1
        if leaving and signal == signals.Released(self._latest[0]):
            self._desk.back()

    def _stuck(self, button: Button) -> bool:
        now = self._desk.now
        return now - self._desk.held_down.get(button, now) >= STUCK_SECONDS

    def _state_of(self, button: Button) -> str:
        if button in self._desk.held_down:
            return "STUCK" if self._stuck(button) else "DOWN"
        return f"works ({self._presses[button]})" if self._presses[button] else "not yet pressed"


class LampTest(MenuPage):
    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk
        self._buttons = [button for button in _wired(desk) if button is not Button.SERVICE]
        self._began = desk.now
        self._steady: Collection[Button] | None = None

    def page(self) -> Page:
        lit = list(self.lamps())
        name = lit[0].caption if len(lit) == 1 else "All" if lit else "None"
        return Page("Lamp Test", ("This should be lit, and nothing else:",), LargeText(name))

    def keys(self) -> Sequence[Key]:
        shows = {"In turn": None, "All on": self._buttons, "All off": ()}
        keys = (Key(label, partial(self._show, lamps)) for label, lamps in shows.items())
        return [Key("Back", self._desk.back), *keys]

    def lamps(self) -> Collection[Button]:
        if self._steady is not None or not self._buttons:
            return self._steady or ()
        turn = int((self._desk.now - self._began) / LAMP_SECONDS)
        return [self._buttons[turn % len(self._buttons)]]

    def _show(self, lamps: Collection[Button] | None) -> None:
        self._steady, self._began = lamps, self._desk.now


def _wired(desk: MenuContext) -> list[Button]:
    return [button for button in Button if button in desk.settings.setup.wired]
