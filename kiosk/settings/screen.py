"""Reads `[screen]`."""

import contextlib
import re
from functools import partial
from pathlib import Path

from msgspec import Struct

from kiosk.errors import InputError, spelling
from kiosk.fields import Fields, Reader, flag, number, text, whole, wrong

SMALLEST_SIDE, LARGEST_SIDE = 240, 7680
WEEK = 7 * 24 * 3600
ROTATIONS = (0, 90, 180, 270)
MOST_MARGIN = 15
BUILT_IN_THEMES = ("classic", "retro", "saloon")
LONGEST_PATH = 250


class ScreenSettings(Struct, frozen=True):
    size: tuple[int, int] | None = None  # None: to suit the display and the computer
    fullscreen: bool | None = None  # None: on a Pi only
    mock_panel: bool = True
    four_colour_deck: bool = False
    reduced_motion: bool = False
    blank_after: float = 3600
    rotation: int = 0  # degrees clockwise
    margin: int = 0  # left black on each side, as a percentage, for a screen that overscans
    touch_buttons: bool | None = None  # None: with no panel at all, or once the screen is touched
    theme: str | Path = BUILT_IN_THEMES[0]  # or an owner's folder, which is read only when needed
    logo: Path | None = None


def read_screen(fields: Fields, folder: Path) -> ScreenSettings:
    """Paths are taken from `folder`."""
    default = ScreenSettings()
    settings = ScreenSettings(
        size=fields.get("size", screen_size, default.size),
        fullscreen=fields.get("fullscreen", flag, default.fullscreen),
        mock_panel=fields.get("mock_panel", flag, default.mock_panel),
        touch_buttons=fields.get("touch_buttons", flag, default.touch_buttons),
        four_colour_deck=fields.get("four_colour_deck", flag, default.four_colour_deck),
        reduced_motion=fields.get("reduced_motion", flag, default.reduced_motion),
        blank_after=float(fields.get("blank_after", number(0, WEEK), default.blank_after)),
        rotation=fields.get("rotation", _rotation, default.rotation),
        margin=fields.get("margin", whole(0, MOST_MARGIN), default.margin),
        theme=fields.get("theme", partial(_theme, folder), default.theme),
        logo=fields.get("logo", relative_path(folder), default.logo),
    )
    fields.finish()
    return settings


def screen_size(value: object) -> tuple[int, int]:
    written = value if isinstance(value, str) else ""
    sides = re.fullmatch(r"(?i)\s*([0-9]{1,5})\s*[x×]\s*([0-9]{1,5})\s*", written)
    if not sides or not all(SMALLEST_SIDE <= int(side) <= LARGEST_SIDE for side in sides.groups()):
        limits = f"each side from {SMALLEST_SIDE} to {LARGEST_SIDE}"
        raise wrong(value, f'a size such as "1280x720", {limits}')
    return int(sides[1]), int(sides[2])


def relative_path(folder: Path) -> Reader[Path]:
    """A path that starts at this folder, written with either kind of slash."""

    def read(value: object) -> Path:
        path = Path(text(LONGEST_PATH)(value).replace("\\", "/"))
        with contextlib.suppress(RuntimeError):  # there is no such user
            path = path.expanduser()
        return folder / path

    return read


def _theme(folder: Path, value: object) -> str | Path:
    name = spelling(text(LONGEST_PATH)(value))
    return name if name in BUILT_IN_THEMES else relative_path(folder)(value)


def _rotation(value: object) -> int:
    with contextlib.suppress(InputError):
        if (degrees := whole(0, max(ROTATIONS))(value)) in ROTATIONS:
            return degrees
    raise wrong(value, "0, 90, 180 or 270")
