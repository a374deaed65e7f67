"""Turns keys, clicks and touches into the signals that buttons and coins give."""

from collections.abc import Mapping

import pygame
from pygame import Rect
from pygame.event import Event

from hardware.signals import Coin, Emit, Pressed, Released
from kiosk.cabinet.messages import MOCK_SOURCE
from kiosk.settings.model import COIN_KEY, COIN_KEY_CREDITS, FULLSCREEN_KEY

POINTER = -1
# By position, for keyboards whose top row needs Shift to give digits.
_TOP_ROW = {pygame.KSCAN_1 + place: digit for place, digit in enumerate("1234567890")}


class Controls:
    def __init__(self, keys: Mapping[str, str], emit: Emit, coin_key: bool) -> None:
        self._actions = {key: action for action, key in keys.items()}
        self._emit = emit
        self._coin_key = coin_key
        self._down: dict[int, str] = {}
        self.targets: list[tuple[Rect, str]] = []

    @property
    def held_down(self) -> frozenset[str]:
        return frozenset(self._down.values())

    def handle(self, event: Event) -> str | None:
        """Returns the action that the event starts, if any."""
        match event.type:
            case pygame.KEYDOWN:
                return self._press(event.key, self._action_of(event))
            case pygame.KEYUP:
                self._release(event.key)
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                under = (name for box, name in self.targets[::-1] if box.collidepoint(event.pos))
                return self._press(POINTER, next(under, None))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._release(POINTER)
        return None

    def _action_of(self, event: Event) -> str | None:
        name = pygame.key.name(event.key)
        on_keypad = "return" if name == "enter" else name[1:-1] if name[:1] == "[" else ""
        names = (name, on_keypad, _TOP_ROW.get(getattr(event, "scancode", 0), ""))
        return next((self._actions[name] for name in names if name in self._actions), None)

    def _press(self, source: int, action: str | None) -> str | None:
        if action is None or action == FULLSCREEN_KEY:
            return action
        self._down[source] = action
        if action != COIN_KEY:
            self._emit(Pressed(action))
        elif self._coin_key:
            self._emit(Coin(MOCK_SOURCE, COIN_KEY_CREDITS))
        return action

    def _release(self, source: int) -> None:
        if (action := self._down.pop(source, COIN_KEY)) != COIN_KEY:
            self._emit(Released(action))
