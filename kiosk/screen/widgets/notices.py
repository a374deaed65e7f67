"""What is shown over or beside any scene: faults, a countdown, the sign on an abandoned round."""

from msgspec.structs import replace
from pygame import FRect

from kiosk.buttons import Button
from kiosk.cabinet.player_page import Notice
from kiosk.cabinet.view import COUNTDOWN_SECONDS
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import fitted, gilded, text
from kiosk.screen.art.ornaments import warning
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.text import figure, tr

FAULT_HEIGHT, FAULT_LETTERING, SIGN_ROOM = 84, 42, 110
UPRIGHT_ZOOM = 1.7
FAULT_TURN_SECONDS = 4.0
WANDER_SECONDS = 3.0
ABANDONED_SIGN: Size = (980, 240)
COUNTDOWN_SIGN, GO_ON = 320, tr("Press any button to go on")


def faults_height(texts: tuple[str, ...], upright: bool) -> float:
    return FAULT_HEIGHT * (UPRIGHT_ZOOM if upright else 1) if texts else 0


def faults(canvas: Canvas, texts: tuple[str, ...]) -> None:
    """Draws a strip above the grid. Several take turns."""
    if texts:
        turn = canvas.clock.beat(FAULT_TURN_SECONDS) % len(texts) if len(texts) > 1 else 0
        words = texts[turn]
        if len(texts) > 1:
            words = tr("{fault}  ({n} of {count})", fault=words, n=turn + 1, count=len(texts))
        zoom = canvas.top / FAULT_HEIGHT
        strip = _fault_strip(canvas.pen.times(zoom), canvas.grid.width / zoom, words)
        canvas.put(canvas.pen.adopt(strip), bottomleft=(0, 0))


def game_in_progress(canvas: Canvas) -> None:
    grid, step = canvas.grid, canvas.clock.beat(WANDER_SECONDS)
    canvas.fill(_dimmer(canvas.pen, grid.size))
    # Steps of these irrational shares never come back to the same place.
    x = step * 0.7549 % 1 * (grid.width - ABANDONED_SIGN[0])
    y = step * 0.5698 % 1 * (grid.bottom_bar.top - ABANDONED_SIGN[1])
    canvas.put(_abandoned_sign(canvas.pen), topleft=(x, y))
    canvas.touchable(FRect((0, 0), grid.size), Button.DEAL)


def countdown(canvas: Canvas, notice: Notice, ends_at: float) -> None:
    """Asks whether anyone is there, over whatever is on show."""
    from kiosk.screen.widgets import notice_sign

    grid, began = canvas.grid, ends_at - COUNTDOWN_SECONDS
    left = max(0, COUNTDOWN_SECONDS - canvas.clock.beat(1, began))
    canvas.fill(_dimmer(canvas.pen, grid.size))
    box = FRect(0, 0, grid.table.width * 0.8, COUNTDOWN_SIGN * grid.zoom)
    box.midbottom = grid.middle, grid.height / 2
    notice_sign.draw(canvas, box, replace(notice, lines=(*notice.lines, GO_ON)))
    count = figure(left)
    side = COUNTDOWN_SIGN * grid.zoom
    disc = canvas.put(_disc(canvas.pen, side), midtop=(box.centerx, box.bottom + side / 12))
    canvas.write(count, side * 0.62, canvas.theme.highlight, center=disc.center)
    canvas.touchable(FRect((0, 0), grid.size), Button.DEAL)


@cached
def _disc(pen: Pen, side: float) -> Image:
    return pen.plate((side, side), rim=pen.theme.highlight, radius=side / 2, line=6)


@cached
def _dimmer(pen: Pen, size: Size) -> Image:
    return pen.block(size, pen.theme.dimmer + "B8")


@cached
def _abandoned_sign(pen: Pen) -> Image:
    out = pen.plate(ABANDONED_SIGN, line=4, radius=24)
    x, room = out.width / 2, out.width - 40
    out.put(gilded(pen, tr("Game in progress"), 108, width=room), center=(x, 92))
    prompt = text(pen, tr("PRESS ANY BUTTON TO GO ON"), 38, pen.theme.muted, track=3, width=room)
    out.put(prompt, center=(x, 192))
    return out


@cached
def _fault_strip(pen: Pen, width: float, words: str) -> Image:
    out = pen.block((width, FAULT_HEIGHT + 1), pen.theme.fault_banner)
    room = width - 2 * SIGN_ROOM
    lines, size = fitted(pen, words, FAULT_LETTERING, (room, FAULT_HEIGHT - 8), 1.14)
    left = width
    for number, line in enumerate(lines):
        centre = width / 2 + 30, FAULT_HEIGHT / 2 + (number - (len(lines) - 1) / 2) * size * 1.14
        left = min(
            left,
            out.put(text(pen, line, size, pen.theme.on_highlight, width=room), center=centre).left,
        )
    out.put(
        warning(pen, 60, pen.theme.on_highlight, pen.theme.accent),
        midright=(left - 20, FAULT_HEIGHT / 2),
    )
    return out.opaque()
