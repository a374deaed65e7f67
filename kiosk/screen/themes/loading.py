"""Makes a Theme from a built-in one and an owner's parts."""

import string
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from pathlib import Path

import pygame
from msgspec.structs import replace

from kiosk.errors import InputError
from kiosk.screen.art import fonts
from kiosk.screen.theme import CLASSIC, Theme
from kiosk.screen.themes.colours import recoloured
from kiosk.settings.owner_files import named
from kiosk.settings.theme_folder import ThemeFolder

NEEDED_LETTERS = string.ascii_uppercase + string.digits
LATIN_LETTERS = "".join(filter(str.isprintable, map(chr, range(0x180))))


def built_in(name: str) -> Theme:
    if name == "classic":
        return CLASSIC
    theme: Theme = getattr(import_module(f"kiosk.screen.themes.{name}"), name.upper())
    return theme


def theme_from(parts: ThemeFolder) -> Theme:
    """A font that turns out to be of no use is added to the faults of `parts`."""
    theme, usable = recoloured(built_in(parts.based_on), parts.colours), {}
    for role, path in parts.fonts.items():
        with parts.noting(path):
            usable[path] = _font_data(path)
            theme = replace(theme, **{f"{role}_font": path})
    if "heavy" not in parts.fonts and theme.body_font in usable:
        theme = replace(theme, heavy_font=theme.body_font)
    fonts.keep_in_memory(usable)
    return replace(
        theme,
        logo=parts.pictures.get("logo"),
        back_picture=parts.pictures.get("card-back"),
        backdrop_picture=parts.pictures.get("backdrop"),
        slides=tuple(parts.slides),
        own_sounds=tuple(parts.sounds.items()),
        file_stamps="".join(
            map(_stamp, (*usable, *parts.pictures.values(), *parts.sounds.values()))
        ),
    )


def _font_data(path: Path) -> bytes:
    """A font's file, once it has been seen to draw."""
    pygame.font.init()
    with suppress(OSError, ValueError, pygame.error):
        data = path.read_bytes()
        font = pygame.font.Font(BytesIO(data), 24)
        font.render(LATIN_LETTERS, True, "white")  # which raises if one is damaged
        drawn = [font.render(letter, True, "white") for letter in NEEDED_LETTERS]
        inked = all(picture.get_bounding_rect() for picture in drawn)
        shapes = {pygame.image.tobytes(picture, "RGBA") for picture in drawn}
        if inked and len(shapes) > len(string.ascii_uppercase):  # and not one box for them all
            return data
    raise InputError(
        f"{named(path)} is not a whole TrueType or OpenType font with A to Z and 0 to 9;"
        " copy it again, or name another"
    )


def _stamp(path: Path) -> str:
    with suppress(OSError):
        found = path.stat()
        return repr((found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns))
    return ""
