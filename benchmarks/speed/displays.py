"""What the pictures are sent to. The dummy's flip is free, which makes its floors the lowest."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tools.xvfb import xvfb

SIZE = "1920x1080"
DUMMY, X11, OPENGL = "dummy", "Xvfb", "OpenGL ES"


@contextmanager
def available() -> Iterator[dict[str, dict[str, str]]]:
    """The environment that selects each."""
    dummy = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    if not shutil.which("Xvfb"):
        print("Install Xvfb to measure on a real display too.", file=sys.stderr)
        yield {DUMMY: dummy}
        return
    with xvfb(SIZE, quiet=True) as display:
        x11 = dummy | {"SDL_VIDEODRIVER": "x11", "DISPLAY": display}
        yield {
            DUMMY: dummy,
            X11: x11 | {"SDL_FRAMEBUFFER_ACCELERATION": "0"},
            OPENGL: x11 | {"SDL_FRAMEBUFFER_ACCELERATION": "opengles2"},
        }
