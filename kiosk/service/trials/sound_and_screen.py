"""Tests of the sound and the screen."""

from collections.abc import Sequence
from functools import partial

from kiosk.cabinet.menu_page import Page, Pattern
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.service.page_base import Act, Key, MenuContext, MenuPage

SOUNDS = {
    "Coin": CabinetEvent.COIN,
    "Cash out": CabinetEvent.CASHED_OUT,
    "Game over": CabinetEvent.GAME_OVER,
}


class SoundTest(MenuPage):
    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk

    def page(self) -> Page:
        text = (
            f"Each key plays a sound. The volume is {self._desk.settings.sound.volume} of 100.",
            "If you hear nothing, kiosk doctor lists the sound cards.",
        )
        return Page("Sound Test", text)

    def keys(self) -> Sequence[Key]:
        sounds = (Key(name, partial(self._desk.sound, notice)) for name, notice in SOUNDS.items())
        return [Key("Back", self._desk.back), Key(), *sounds]


class ScreenTest(MenuPage):
    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk
        self._patterns = list(Pattern)

    def page(self) -> Page:
        return Page("Screen Test", figure=self._patterns[0])

    def keys(self) -> Sequence[Key]:
        return [Key("Back", self._desk.back), Key(), Key(), Key(), Key("Next", self._next)]

    def deal(self) -> Act:
        return self._next

    def _next(self) -> None:
        if len(self._patterns) > 1:
            self._patterns.pop(0)
        else:
            self._desk.back()
