"""Short and long presses: Bet repeats, a Hold asks for a hint, two open the menu, one sticks."""

from collections.abc import Callable

from hardware.signals import Fault, FoundDown, Mended, Pressed, Released
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import OpenMenu, Press
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.loop.worker import Job
from kiosk.service.menu import REPEAT_AFTER_SECONDS, STUCK_SECONDS
from kiosk.text import tr

REPEAT_EVERY_SECONDS = 0.2
CHORD = (Button.HOLD1, Button.HOLD5)
CHORD_SECONDS = 2.0
HINT_SECONDS = 0.8
TOGETHER_SECONDS = 0.12  # between two fingers that were meant to land at once


class ButtonPresses:
    """Turns switches closing and opening into presses, and keeps the one record of what is held."""

    def __init__(
        self,
        down: dict[str, float],
        press: Callable[[Button, float], bool],
        submit: Callable[[Job], object],
        chord: bool,
    ) -> None:
        """`down` is that record, of each button and since when. `press` may refuse a press."""
        self.chord = chord
        self._press = press
        self._submit = submit
        self._down = down
        self._stuck: set[Button] = set()
        self._bet_repeats_at: float | None = None
        self._waiting: Pressed | None = None  # might be half of the chord
        self._in_chord: dict[Button, bool] = {}  # whether its press toggled a card
        self._holding: Button | None = None  # the latest press, if it toggled a card

    def take(self, signal: Pressed | FoundDown | Released, view: View | None, now: float) -> None:
        button = Button(signal.button)
        if isinstance(signal, Released):
            self._release(button)
        else:
            self._down[button] = signal.at if isinstance(signal, Pressed) else now
        if view and view.page:  # the menu's tests and the wizard watch the switches themselves
            self._submit(signal)
        if isinstance(signal, Pressed) and button is Button.SERVICE:
            self._submit(OpenMenu() if signal.by_keyboard else Press(button))
        elif isinstance(signal, Pressed) and view:
            self._pressed(signal, button, view)

    def keep_time(self, view: View, now: float) -> None:
        if self._bet_repeats_at and now >= self._bet_repeats_at and Button.BET not in self._stuck:
            self._bet_repeats_at = now + REPEAT_EVERY_SECONDS
            if view.mode is Mode.PLAY and not view.in_round and Button.BET in view.lit:
                self._press(Button.BET, now)
        if (hold := self._holding) and now - self._down.get(hold, now) >= HINT_SECONDS:
            self._holding = None
            if view.hint_by_holding:
                self._ask_for_a_hint(hold, view)
        if len(self._in_chord) == len(CHORD):
            if now - max(self._down[button] for button in CHORD) >= CHORD_SECONDS:
                self._open_menu(view)
        elif self._waiting and now - self._waiting.at >= TOGETHER_SECONDS:
            self._stop_waiting()
        for name, since in self._down.items():
            button = Button(name)
            # A service switch may be a key that stays turned.
            if now - since >= STUCK_SECONDS and button not in (*self._stuck, Button.SERVICE):
                self._stuck.add(button)
                stuck = tr("The {button} button is stuck down.", button=button.caption)
                self._submit(Fault(_part(button), stuck))

    def _pressed(self, signal: Pressed, button: Button, view: View) -> None:
        if button is Button.BET:
            self._bet_repeats_at = signal.at + REPEAT_AFTER_SECONDS
        in_the_menu = view.mode is Mode.SERVICE and any(key.lit for key in view.keys)
        holds = button in HOLDS and view.keys[HOLDS.index(button)].holds is not None
        pressed = False
        if not self.chord or button not in CHORD or in_the_menu:
            self._in_chord = {}
            self._stop_waiting()
            pressed = self._press(button, signal.at)
        elif holds:
            pressed = self._in_chord[button] = self._press(button, signal.at)
        else:  # it may be Hit, which cannot be taken back
            self._in_chord[button] = False
            # Two that land together are never played. One that comes alone is, if it is let go.
            self._waiting = None if self._waiting else signal
        self._holding = button if holds and pressed and len(self._down) == 1 else None

    def _ask_for_a_hint(self, hold: Button, view: View) -> None:
        """The card that its press toggled is put back as it was."""
        self._in_chord.pop(hold, None)
        self._submit(Press(hold, view.focus))
        self._submit(Press(Button.BET, view.focus))

    def _release(self, button: Button) -> None:
        self._down.pop(button, None)
        if self._in_chord.pop(button, None) is not None:
            self._stop_waiting()
        if button is Button.BET:
            self._bet_repeats_at = None
        if button in self._stuck:
            self._stuck.remove(button)
            self._submit(Mended(_part(button)))

    def _stop_waiting(self) -> None:
        if signal := self._waiting:
            self._waiting = None
            self._press(Button(signal.button), signal.at)

    def _open_menu(self, view: View) -> None:
        for button, toggled in self._in_chord.items():
            if toggled:
                self._submit(Press(button, view.focus))
        self._in_chord, self._waiting = {}, None
        self._submit(OpenMenu())


def _part(button: Button) -> str:
    return f"{button.caption} button"
