"""Tests of the sound and the screen."""

from collections.abc import Sequence
from functools import partial

from kiosk.cabinet.messages import Notice
from kiosk.cabinet.page import Page, Pattern
from kiosk.service.sheet import Act, Desk, Key, Sheet

SOUNDS = {"Coin": Notice.COIN, "Cash out": Notice.CASHED_OUT, "Game over": Notice.GAME_OVER}


class SoundTest(Sheet):
    def __init__(self, desk: Desk) -> None:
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


class ScreenTest(Sheet):
    def __init__(self, desk: Desk) -> None:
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
