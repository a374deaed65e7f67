"""What is shown over or beside any scene: faults, and the sign on an abandoned round."""

from pygame import FRect

from kiosk.buttons import Button
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import fitted, gilded, text
from kiosk.screen.art.ornaments import warning
from kiosk.screen.art.palette import AMBER, INK, MIST
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas

FAULT_HEIGHT, FAULT_LETTERING, SIGN_ROOM = 84, 42, 110
UPRIGHT_ZOOM = 1.7
FAULT_TURN_SECONDS = 4.0
WANDER_SECONDS = 3.0
ABANDONED_SIGN: Size = (980, 240)


def faults_height(texts: tuple[str, ...], upright: bool) -> float:
    return FAULT_HEIGHT * (UPRIGHT_ZOOM if upright else 1) if texts else 0


def faults(canvas: Canvas, texts: tuple[str, ...]) -> None:
    """Above the grid. Several take turns."""
    if texts:
        turn = canvas.clock.beat(FAULT_TURN_SECONDS) % len(texts) if len(texts) > 1 else 0
        words = texts[turn] + f"  ({turn + 1} of {len(texts)})" * (len(texts) > 1)
        zoom = canvas.top / FAULT_HEIGHT
        strip = _fault_strip(canvas.pen.times(zoom), canvas.grid.width / zoom, words)
        canvas.put(canvas.pen.adopt(strip), bottomleft=(0, 0))


def game_in_progress(canvas: Canvas) -> None:
    grid, step = canvas.grid, canvas.clock.beat(WANDER_SECONDS)
    canvas.fill(_veil(canvas.pen, grid.size))
    # Steps of these irrational shares never come back to the same place.
    x = step * 0.7549 % 1 * (grid.width - ABANDONED_SIGN[0])
    y = step * 0.5698 % 1 * (grid.console.top - ABANDONED_SIGN[1])
    canvas.put(_abandoned_sign(canvas.pen), topleft=(x, y))
    canvas.touchable(FRect((0, 0), grid.size), Button.DEAL)


@cached
def _veil(pen: Pen, size: Size) -> Image:
    return pen.block(size, "#01020CB8")


@cached
def _abandoned_sign(pen: Pen) -> Image:
    out = pen.plate(ABANDONED_SIGN, line=4, radius=24)
    out.put(gilded(pen, "Game in progress", 108), center=(out.width / 2, 92))
    out.put(text(pen, "PRESS ANY BUTTON TO GO ON", 38, MIST, track=3), center=(out.width / 2, 192))
    return out


@cached
def _fault_strip(pen: Pen, width: float, words: str) -> Image:
    out = pen.block((width, FAULT_HEIGHT + 1), (AMBER, "#F2A91E"))
    room = width - 2 * SIGN_ROOM
    lines, size = fitted(pen, words, FAULT_LETTERING, (room, FAULT_HEIGHT - 8), 1.14)
    left = width
    for number, line in enumerate(lines):
        centre = width / 2 + 30, FAULT_HEIGHT / 2 + (number - (len(lines) - 1) / 2) * size * 1.14
        left = min(left, out.put(text(pen, line, size, INK, width=room), center=centre).left)
    out.put(warning(pen, 60, INK, AMBER), midright=(left - 20, FAULT_HEIGHT / 2))
    return out.opaque()
