"""Tests of the switches and the lamps."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from itertools import zip_longest

from hardware import signals
from kiosk.buttons import Button
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.page_content import LargeText, Page, Row, Tone
from kiosk.service.menu_page import Key, MenuContext, MenuPage
from kiosk.text import joined, ngettext, pgettext, tr

PRESSES_TO_LEAVE = 3
STUCK_SECONDS = 5.0
LAMP_SECONDS = 1.0
TO_LEAVE = ngettext(
    "To leave, press one button {n} time", "To leave, press one button {n} times", PRESSES_TO_LEAVE
)


class SwitchTest(MenuPage):
    takes_buttons = True
    untouched_seconds = 30.0

    def __init__(self, menu: MenuContext) -> None:
        super().__init__(menu)
        self._buttons = _wired(menu)
        self._presses: Counter[str] = Counter()
        self._latest: list[str] = []

    def content(self) -> Page:
        cells = [(button.caption, self._state_of(button)) for button in self._buttons]
        half = (len(cells) + 1) // 2
        pairs = zip_longest(cells[:half], cells[half:], fillvalue=())
        rows = tuple(Row(left + right) for left, right in pairs)
        message, tone = TO_LEAVE, Tone.PLAIN
        if stuck := [button.caption for button in self._buttons if self._stuck(button)]:
            message, tone = tr("Stuck down: {buttons}", buttons=joined(", ", stuck)), Tone.BAD
        return Page(tr("Switch Test"), rows=rows, prose=True, message=message, tone=tone)

    def keys(self) -> Sequence[Key]:
        return ()

    def lamps(self) -> Collection[Button]:
        return [button for button in self._buttons if button in self.menu.held_buttons]

    def on_signal(self, signal: signals.Signal) -> None:
        if isinstance(signal, signals.Pressed):
            self._presses[signal.button] += 1
            self._latest = [*self._latest, signal.button][-PRESSES_TO_LEAVE:]
            self.menu.sound(CabinetEvent.BUTTON)
        leaving = len(self._latest) == PRESSES_TO_LEAVE and len(set(self._latest)) == 1
        if leaving and signal == signals.Released(self._latest[0]):
            self.menu.back()

    def _stuck(self, button: Button) -> bool:
        now = self.menu.now
        return now - self.menu.held_buttons.get(button, now) >= STUCK_SECONDS

    def _state_of(self, button: Button) -> str:
        if button in self.menu.held_buttons:
            return tr("STUCK") if self._stuck(button) else pgettext("switch", "DOWN")
        presses = self._presses[button]
        return tr("works ({presses})", presses=presses) if presses else tr("not yet pressed")


class LampTest(MenuPage):
    def __init__(self, menu: MenuContext) -> None:
        super().__init__(menu)
        self._buttons = [button for button in _wired(menu) if button is not Button.SERVICE]
        self._began = menu.now
        self._steady: Collection[Button] | None = None

    def content(self) -> Page:
        lit = list(self.lamps())
        name = lit[0].caption if len(lit) == 1 else tr("All") if lit else pgettext("lamps", "None")
        text = (tr("This should be lit, and nothing else:"),)
        return Page(tr("Lamp Test"), text, LargeText(name))

    def keys(self) -> Sequence[Key]:
        shows = (tr("In turn"), None), (tr("All on"), self._buttons), (tr("All off"), ())
        return [self.back_key, *(Key(label, partial(self._show, lamps)) for label, lamps in shows)]

    def lamps(self) -> Collection[Button]:
        if self._steady is not None or not self._buttons:
            return self._steady or ()
        turn = int((self.menu.now - self._began) / LAMP_SECONDS)
        return [self._buttons[turn % len(self._buttons)]]

    def _show(self, lamps: Collection[Button] | None) -> None:
        self._steady, self._began = lamps, self.menu.now


def _wired(menu: MenuContext) -> list[Button]:
    return [button for button in Button if button in menu.settings.setup.wired]
