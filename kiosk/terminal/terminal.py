"""The front end that the loop drives. Cards appear at once: a slow line has no time for more."""

import math
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from hardware.signals import Coin, Pressed, Released, Signal, SwitchChanged, Wiring
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import MOCK_SOURCE, Press, Typed
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.press_gate import PressGate
from kiosk.cabinet.state import Asking, Mode
from kiosk.cabinet.typed_keys import typed
from kiosk.cabinet.view import COUNTDOWN_SECONDS, SoftKey, Update, View
from kiosk.settings.model import COIN_KEY, COIN_KEY_CREDITS, FULLSCREEN_KEY, QUIT_KEY, Settings
from kiosk.terminal.style import Style
from kiosk.terminal.view_layout import ViewLayout

ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[2J"  # the other screen, with no cursor and no wrapping
LEAVE = "\x1b[?7h\x1b[?25h\x1b[?1049l"
NARROWEST = 20


class Terminal:
    def __init__(
        self,
        settings: Settings,
        emit: Callable[[Signal | Typed], None],
        coin_key: bool,
        keys: bool,
        silent: bool,
    ) -> None:
        """`keys` reads single keys. `silent` leaves standard output to a script's `state`."""
        self.on_show: View | None = None
        self._emit = emit
        self._coin_key = coin_key
        self._silent = silent
        self.configure(settings)
        self._in_place = keys and self._style.moves_cursor
        self._gate = PressGate()
        self._view: View | None = None
        self._drawn: tuple[View, ViewLayout] | None = None
        self._lines: list[str] = []
        self._running = True
        self._celebrating = self._spelling = False
        self._keyboard = None
        if keys:
            from kiosk.terminal.keyboard import Keyboard

            self._keyboard = Keyboard(sys.stdin.fileno(), self._on_key)
        if self._in_place:
            self._write(ENTER)

    def poll(self) -> bool:
        return self._running

    def show(self, update: Update, now: float) -> None:
        if self._view and update.view.focus != self._view.focus:
            self._celebrating = False
        self._view = update.view
        for event in update.events if self._keyboard else ():
            if self._gate.lock_for(update.view, event, now):
                self._celebrating = event is CabinetEvent.WON

    def admit(self, button: Button, at: float) -> Press | None:
        if (view := self._view) is None:
            return None
        if view.mode is Mode.ATTRACT:
            return Press(button, view.focus)
        if self._gate.is_for_the_old_meaning(button, at) or at < self._gate.locked_until:
            return None
        if self._celebrating:
            self._celebrating = False
            return None
        holding = button in HOLDS and view.keys[HOLDS.index(button)].holds is not None
        if holding or self._gate.had_time(view.focus, at):
            return Press(button, view.focus)
        return None

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        self._style = Style.of(sys.stdout, settings.screen.four_colour_deck)
        actions = {key: action for action, key in settings.keys.items()}
        self._actions = {"return": Button.DEAL, **actions}
        switches = filter(None, (acceptor.switch_used() for acceptor in settings.acceptors))
        self._coin_switches = [one.control for one in switches if one.wiring is Wiring.KEY]

    def finish(self, now: float) -> None:
        """Nothing is ever animated."""

    def draw(self, now: float, idle: float, waiting: object = None) -> float:
        if view := self._view:
            columns, rows = shutil.get_terminal_size()
            height = rows if self._in_place else None
            width = max(NARROWEST, columns)
            layout = ViewLayout(self._settings, self._style, self._coin_key, width, height)
            self._spelling = not self._gate.has_just_changed(Button.DEAL, now)
            focused, view = view, self._with_timed_words(view, now, idle)
            if (view, layout) != self._drawn:
                if self._in_place and self._drawn and layout != self._drawn[1]:
                    self._lines = []  # a resized terminal has lost them
                self._drawn = view, layout
                self.on_show = view
                if not self._silent:
                    self._present(layout.lines(view))
                self._gate.presented(focused, now)
        return math.inf

    def screenshot(self, path: Path) -> None:
        print(f"kiosk: a terminal has no picture, so {path} was not saved", file=sys.stderr)

    def close(self) -> None:
        if self._in_place:
            self._write(LEAVE)
        if self._keyboard:
            self._keyboard.close()

    def _with_timed_words(self, view: View, now: float, idle: float) -> View:
        if view.asking is Asking.STILL_THERE and self._in_place:
            left = max(0, math.ceil(COUNTDOWN_SECONDS - idle))
            return replace(view, prompt=f"{view.prompt} ({left})")
        if locked := now < self._gate.locked_until:
            view = replace(view, keys=(SoftKey(),) * len(HOLDS), button_names=(), lit=())
        if self._celebrating:
            view = replace(
                view, prompt="*** BIG WIN ***" if locked else "*** BIG WIN *** Press a key"
            )
        return view

    def _on_key(self, name: str | None, letter: str = "") -> None:
        action = self._actions.get(name or "")
        letters = self._view.letters if self._view and self._spelling else None
        # Return is Deal only for want of another use.
        bound = None if name == "return" else action
        if name and name in self._coin_switches:
            self._emit(SwitchChanged(Wiring.KEY, name, True))
            self._emit(SwitchChanged(Wiring.KEY, name, False))
        elif name and letters and (key := typed(letters, name, letter, bound, ())):
            self._emit(key)
        elif name is None or (name == QUIT_KEY and not action):
            self._running = False
        elif action == COIN_KEY:
            if self._coin_key:
                self._emit(Coin(MOCK_SOURCE, COIN_KEY_CREDITS))
        elif action and action != FULLSCREEN_KEY:
            self._emit(Pressed(action))
            self._emit(Released(action))

    def _present(self, lines: list[str]) -> None:
        before, self._lines = self._lines, lines
        if self._in_place:
            changed = (n for n, line in enumerate(lines) if before[n : n + 1] != [line])
            rows = "".join(f"\x1b[{n + 1};1H\x1b[K{lines[n]}" for n in changed)
            self._write(f"{rows}\x1b[{len(lines)};999H\x1b[J")
        elif lines != before:
            self._write("\n".join([*lines, "", ""]))

    def _write(self, text: str) -> None:
        try:
            print(text, end="", flush=True)
        except OSError:  # nobody can see the game any more
            self._running = False
