"""The theme and the language in use, and the faults of the owner's files for them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import pygame

from hardware.signals import Signal
from kiosk import languages
from kiosk.screen.art.pen import Pen
from kiosk.screen.passing_fault import PassingFault, file_names
from kiosk.screen.sound import Speaker
from kiosk.screen.theme import CLASSIC, BadPicture
from kiosk.settings.model import Settings
from kiosk.settings.screen import BUILT_IN_THEMES
from kiosk.text import Language, tr

if TYPE_CHECKING:
    from kiosk.screen.themes.chosen import ChosenTheme


class Appearance:
    def __init__(
        self,
        settings: Settings,
        emit: Callable[[Signal], None],
        speaker: Speaker,
        language: Language | None,
    ) -> None:
        self._settings, self._speaker = settings, speaker
        self._theme_fault = PassingFault("theme", emit)
        self._language_fault = PassingFault("language", emit)
        self._language = language or self._load_language()
        self._chosen: ChosenTheme | None = None  # not until there is more than the classic theme
        self._load_theme()

    def pen(self, scale: float) -> Pen:
        theme = self._chosen.theme if self._chosen else CLASSIC
        return Pen(scale, self._settings.screen.four_colour_deck, theme, self._language)

    def configure(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if settings.cabinet.language != before.cabinet.language:
            self._language = self._load_language()
        self._load_theme()

    def keep_time(self, now: float) -> None:
        self._theme_fault.keep_time(now)
        self._language_fault.keep_time(now)

    def drop_cause_of(self, error: BadPicture | pygame.error) -> bool:
        """Does without the owner's file that made a frame fail. False if none can have."""
        if not self._chosen:
            return False
        if isinstance(error, BadPicture):
            self._chosen.drop_picture(error.path)
            return True
        return self._chosen.drop_fonts()

    def _load_theme(self) -> None:
        screen = self._settings.screen
        if self._chosen or screen.logo or screen.theme != BUILT_IN_THEMES[0]:
            from kiosk.screen.themes.chosen import ChosenTheme

            self._chosen = self._chosen or ChosenTheme(self._theme_fault)
            self._chosen.load(screen)
            self._speaker.use(self._chosen.theme, self._chosen.report)

    def _load_language(self) -> Language:
        language, faults = languages.load(self._settings.cabinet.language, self._settings.folder)
        self._language_fault.end()
        if files := file_names(path for path, _ in faults):
            words = tr("Some of {files} cannot be used. Attendant: run kiosk check.", files=files)
            self._language_fault.show(words)
        return language
