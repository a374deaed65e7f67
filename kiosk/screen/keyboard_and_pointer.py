"""Turns keys, clicks and touches into the signals that buttons and coins give."""

from collections.abc import Callable

import pygame
from pygame import Rect
from pygame.event import Event

from hardware.controls import KEY_NAMES
from hardware.signals import Coin, Pressed, Released, Signal, SwitchChanged, Wiring
from kiosk.cabinet.inputs import MOCK_SOURCE, Typed
from kiosk.cabinet.page_content import LetterGrid
from kiosk.cabinet.typed_keys import typed
from kiosk.screen.viewport import Viewport
from kiosk.settings.model import COIN_KEY, COIN_KEY_CREDITS, FULLSCREEN_KEY, Settings

POINTER = -1
LETTER_TARGET = "letter "  # and the letter, as the action of a touch target
# By position, for keyboards whose top row needs Shift to give digits.
_TOP_ROW = {pygame.KSCAN_1 + place: digit for place, digit in enumerate("1234567890")}


class KeyboardAndPointer:
    def __init__(
        self,
        settings: Settings,
        emit: Callable[[Signal | Typed], None],
        mock: bool,
        coin_key: bool,
    ) -> None:
        self.configure(settings)
        self.letters: LetterGrid | None = None  # while a name is being spelt
        self.targets: list[tuple[Rect, str]] = []
        self._emit = emit
        self._mock = mock
        self._coin_key = coin_key
        self._down: dict[int, str] = {}
        self._names_down: dict[int, str] = {}

    def configure(self, settings: Settings) -> None:
        self._actions = {key: action for action, key in settings.keys.items()}
        self._on_the_panel = settings.panel.keyboard  # buttons whose keys come from an encoder
        self._wired = settings.controls(Wiring.KEY)

    @property
    def held_down(self) -> frozenset[str]:
        return frozenset(self._down.values())

    def handle(self, event: Event, viewport: Viewport) -> str | None:
        """Emits the event's signals, and returns the action that it starts, if any."""
        match event.type:
            case pygame.KEYDOWN:
                return self._press_key(event)
            case pygame.KEYUP:
                self._release(event.key)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                point = viewport.point_under(event.pos)
                under = (name for box, name in self.targets[::-1] if box.collidepoint(point))
                return self._press(POINTER, next(under, None))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._release(POINTER)
            case pygame.WINDOWFOCUSLOST:
                for source in self._names_down | self._down:
                    self._release(source, at_rest=True)
        return None

    def _press_key(self, event: Event) -> str | None:
        names = _names_of(event) or [pygame.key.name(event.key) or "?"]
        name = next((n for n in names if n in self._actions or n in self._wired), names[0])
        letter, action = getattr(event, "unicode", ""), self._actions.get(name)
        grid = None if name in self._wired else self.letters  # a coin must not spell a name
        if grid and (key := typed(grid, name, letter, action, self._on_the_panel)):
            self._emit(key)
            return None
        self._names_down[event.key] = name
        self._emit(SwitchChanged(Wiring.KEY, name, True))
        return self._press(event.key, action)

    def _press(self, source: int, action: str | None) -> str | None:
        if action is None or action == FULLSCREEN_KEY:
            return action
        if action.startswith(LETTER_TARGET):
            self._emit(Typed(action.removeprefix(LETTER_TARGET), touched=True))
            return None
        self._down[source] = action
        if action != COIN_KEY:
            self._emit(Pressed(action, by_keyboard=source != POINTER and not self._mock))
        elif self._coin_key:
            self._emit(Coin(MOCK_SOURCE, COIN_KEY_CREDITS))
        return action

    def _release(self, source: int, at_rest: bool = False) -> None:
        if name := self._names_down.pop(source, None):
            self._emit(SwitchChanged(Wiring.KEY, name, False, at_rest))
        action = self._down.pop(source, None)
        if action is not None and action != COIN_KEY:
            self._emit(Released(action))


def _names_of(event: Event) -> list[str]:
    """What the config could call this key."""
    name = pygame.key.name(event.key)
    # SDL calls the keypad's keys "enter", "[1]" and so on.
    on_keypad = "return" if name == "enter" else name[1:-1] if name.startswith("[") else ""
    names = (name, on_keypad, _TOP_ROW.get(getattr(event, "scancode", 0), ""))
    return [name for name in names if name in KEY_NAMES]
