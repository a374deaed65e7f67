"""Tries every part of a theme, with no screen or sound card."""

import os
from collections.abc import Iterator
from pathlib import Path

import pygame

from kiosk.errors import InputError
from kiosk.screen.art.own_pictures import decoded
from kiosk.screen.sound import RATE, own_sound
from kiosk.screen.theme import BadPicture
from kiosk.screen.themes.colours import unreadable
from kiosk.screen.themes.loading import theme_from
from kiosk.settings.screen import ScreenSettings
from kiosk.settings.theme_folder import read_theme


def problems(settings: ScreenSettings) -> Iterator[str]:
    """Each names its cause and its fix."""
    parts = read_theme(settings.theme, settings.logo)
    theme = theme_from(parts)
    yield from (text for _, text in parts.faults)
    for path in (*parts.pictures.values(), *parts.slides):
        try:
            decoded(path, (8, 8))
        except BadPicture as error:
            yield error.cause
    if parts.sounds:
        yield from _bad_sounds(list(parts.sounds.values()))
    yield from parts.unused
    yield from unreadable(theme)


def _bad_sounds(paths: list[Path]) -> Iterator[str]:
    os.environ["SDL_AUDIODRIVER"] = "dummy"  # a running cabinet has the real card
    pygame.mixer.init(RATE)
    for path in paths:
        try:
            own_sound(path)
        except InputError as error:
            yield str(error)
    pygame.mixer.quit()
