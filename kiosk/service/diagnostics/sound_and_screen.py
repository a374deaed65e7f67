"""Tests of the sound and the screen."""

from collections.abc import Sequence
from functools import partial

from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.page_content import Page, Pattern
from kiosk.service.menu_page import Action, Key, MenuPage
from kiosk.text import tr

SOUNDS = {
    CabinetEvent.COIN: tr("Coin"),
    CabinetEvent.CASHED_OUT: tr("Cash out"),
    CabinetEvent.GAME_OVER: tr("Game over"),
}


class SoundTest(MenuPage):
    def content(self) -> Page:
        volume = self.menu.settings.sound.volume
        text = (
            tr("Each key plays a sound. The volume is {volume} of 100.", volume=volume),
            tr("If you hear nothing, kiosk doctor lists the sound cards."),
        )
        return Page(tr("Sound Test"), text)

    def keys(self) -> Sequence[Key]:
        sounds = (Key(label, partial(self.menu.sound, event)) for event, label in SOUNDS.items())
        return [self.back_key, Key(), *sounds]


class ScreenTest(MenuPage):
    _patterns_left = tuple(Pattern)

    def content(self) -> Page:
        return Page(tr("Screen Test"), figure=self._patterns_left[0])

    def keys(self) -> Sequence[Key]:
        return [self.back_key, Key(), Key(), Key(), Key(tr("Next"), self._next)]

    def deal(self) -> Action:
        return self._next

    def _next(self) -> None:
        self._patterns_left = self._patterns_left[1:]
        if not self._patterns_left:
            self.menu.back()
