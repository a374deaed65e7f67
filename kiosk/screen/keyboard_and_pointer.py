"""Turns keys, clicks and touches into the signals that buttons and coins give."""

from collections.abc import Callable, Collection, Mapping

import pygame
from pygame import Rect
from pygame.event import Event

from hardware.signals import Coin, Pressed, Released, Signal, SwitchChanged, Wiring
from kiosk.cabinet.inputs import MOCK_SOURCE, Typed
from kiosk.cabinet.page_content import LetterGrid
from kiosk.cabinet.typed_keys import typed
from kiosk.screen.viewport import Viewport
from kiosk.settings.encoders import KEY_NAMES
from kiosk.settings.model import COIN_KEY, COIN_KEY_CREDITS, FULLSCREEN_KEY

POINTER = -1
LETTER_TARGET = "letter "  # and the letter, as the action of a touch target
# By position, for keyboards whose top row needs Shift to give digits.
_TOP_ROW = {pygame.KSCAN_1 + place: digit for place, digit in enumerate("1234567890")}


class KeyboardAndPointer:
    def __init__(
        self,
        keys: Mapping[str, str],
        emit: Callable[[Signal | Typed], None],
        mock: bool,
        coin_key: bool,
    ) -> None:
        self.keys = keys
        self.on_the_panel: Collection[str] = ()  # buttons whose keys come from an encoder
        self.letters: LetterGrid | None = None  # while a name is being spelt
        self.targets: list[tuple[Rect, str]] = []
        self._emit = emit
        self._mock = mock
        self._coin_key = coin_key
        self._down: dict[int, str] = {}
        self._names_down: dict[int, str] = {}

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
                    self._release(source)
        return None

    def _press_key(self, event: Event) -> str | None:
        actions = {key: action for action, key in self.keys.items()}
        names = _names_of(event)
        name = next((name for name in names if name in actions), next(iter(names), ""))
        letter, action = getattr(event, "unicode", ""), actions.get(name)
        if self.letters and (key := typed(self.letters, name, letter, action, self.on_the_panel)):
            self._emit(key)
            return None
        if not name:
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

    def _release(self, source: int) -> None:
        if name := self._names_down.pop(source, None):
            self._emit(SwitchChanged(Wiring.KEY, name, False))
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
