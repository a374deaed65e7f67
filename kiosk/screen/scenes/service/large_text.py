"""A PIN, a date or an amount, in large characters."""

from pygame import FRect

from kiosk.cabinet.page_content import LargeText
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, label, text
from kiosk.screen.art.ornaments import arrow
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets.bottom_bar import meter_panel

TALLEST, SLOT_SHAPE, PITCH = 220, 0.72, 1.1
PUNCTUATION, PUNCTUATION_WIDTH = " .,:-/", 0.45


def draw(canvas: Canvas, box: FRect, entry: LargeText) -> None:
    theme = canvas.theme
    pen, height = canvas.pen, min(TALLEST * canvas.grid.zoom, box.height * 0.62)
    if entry.cursor is None:
        room = box.width - 120
        figure = label(pen, entry.text, height * 0.8, theme.highlight, Font.HEAVY, 4, room)
        size = max(figure.width + 120, box.width / 2), height * 1.15
        canvas.put(meter_panel(pen, size, True), center=box.center)
        canvas.put(figure, center=box.center)
        return
    letters = entry.text.ljust(entry.cursor + 1)
    bare = [letter in PUNCTUATION and n != entry.cursor for n, letter in enumerate(letters)]
    shares = [PUNCTUATION_WIDTH if mark else PITCH for mark in bare]
    width = min(height * SLOT_SHAPE, box.width / sum(shares))
    size = width, width / SLOT_SHAPE
    x = box.centerx - width * sum(shares) / 2
    for place, (letter, share) in enumerate(zip(letters, shares, strict=True)):
        centre = x + width * share / 2, box.centery
        if bare[place]:
            canvas.put(label(pen, letter, size[1] * 0.7, theme.text, Font.HEAVY), center=centre)
        else:
            canvas.put(_slot(pen, size, letter, place == entry.cursor), center=centre)
        if place == entry.cursor:
            for way in (-1, 1):
                y = box.centery + way * size[1] * 0.66
                canvas.put(_pointer(pen, size[1] * 0.2, way), center=(centre[0], y))
        x += width * share


@cached
def _slot(pen: Pen, size: Size, letter: str, lit: bool) -> Image:
    theme = pen.theme
    fill, rim = (theme.highlight, theme.highlight) if lit else (theme.panel, theme.line)
    out = pen.plate(size, fill, rim, 16, 3)
    ink = theme.on_highlight if lit else theme.text
    out.put(text(pen, letter, size[1] * 0.78, ink, Font.HEAVY, width=size[0] * 0.86))
    return out


@cached
def _pointer(pen: Pen, side: float, way: int) -> Image:
    return arrow(pen.times(2), side, pen.theme.accent).turned(90 * way, pen.scale, pen.theme.accent)
