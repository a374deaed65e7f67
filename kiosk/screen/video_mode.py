"""The size and refresh rate at which a cabinet drives its screen."""

import ctypes
import math
from collections.abc import Sequence

import pygame

from kiosk.screen.uploader import sdl

Size = tuple[int, int]

FULL_HD, HD = (1920, 1080), (1280, 720)
HERTZ = 60
SAME_SHAPE = 0.03  # 1366x768 and 1280x720 differ by less


class _DisplayMode(ctypes.Structure):
    """SDL_DisplayMode. SDL fills in each field that is left at 0."""

    _fields_ = (
        ("format", ctypes.c_uint32),
        ("w", ctypes.c_int),
        ("h", ctypes.c_int),
        ("refresh_rate", ctypes.c_int),
        ("driverdata", ctypes.c_void_p),
    )


def size_within(limit: Size, own: Size, offered: Sequence[Size]) -> Size:
    """The screen's own size if it has no more pixels than `limit`, or else the nearest in shape.

    A screen that offers nothing between half of the limit and the limit keeps its own size.
    """
    most = math.prod(limit)
    fitting = [size for size in offered if most / 2 <= math.prod(size) <= most]
    if math.prod(own) <= most or not fitting:
        return own
    stretch = {size: abs(math.log(size[0] * own[1] / (size[1] * own[0]))) for size in fitting}
    least = min(stretch.values())
    return max((size for size in fitting if stretch[size] <= least + SAME_SHAPE), key=math.prod)


def ask_for_60_hertz() -> None:
    """For the open KMSDRM window, if its size is not the console's.

    SDL carries the console's rate over to a new size, and that is 30 Hz for a Pi 4 on a 4K screen.
    pygame has no call for the rate, so this goes to the SDL that pygame has loaded.
    """
    mode = _DisplayMode(refresh_rate=HERTZ)
    sdl().SDL_SetWindowDisplayMode(sdl().SDL_GL_GetCurrentWindow(), ctypes.byref(mode))
    pygame.display.flip()  # SDL changes mode at the next frame, and loses that frame
