"""A progressive jackpot's meter."""

from decimal import Decimal

from pygame import FRect

from kiosk.money import CREDIT
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, fitted, gilded, label, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.text import figure, tr

HEIGHT, PADDING = 78, 20
WINDOW_SHARE = 0.36  # of the width, in the middle


def draw(canvas: Canvas, box: FRect, pool: int, terms: str) -> None:
    """`terms` says how it is won, or in which game."""
    canvas.put(_plate(canvas.pen, box.size, terms), center=box.center)
    amount, room = figure(Decimal(pool) / CREDIT, ",.2f"), box.width * WINDOW_SHARE - PADDING
    digits = label(
        canvas.pen, amount, box.height * 0.8, canvas.theme.highlight, Font.HEAVY, 2, room
    )
    canvas.put(digits, center=box.center)


@cached
def _plate(pen: Pen, size: Size, terms: str) -> Image:
    (width, height), theme = size, pen.theme
    out = pen.plate(size, theme.marquee_cloth, theme.highlight, line=4)
    out.put(pen.plate((width * WINDOW_SHARE, height * 0.82), theme.meter, line=2))
    side = width * (1 - WINDOW_SHARE) / 2
    room = side - 2 * PADDING
    name = gilded(pen, tr("Jackpot").upper(), height * 0.66, Font.HEAVY, 6, room)
    out.put(name, center=(side / 2, height / 2))
    largest = min(height * 0.44, room / min(11, 0.6 * len(terms)))  # short terms take one line
    lines, lettering = fitted(pen, terms.upper(), largest, (room, height * 0.84), 1.05)
    for number, line in enumerate(lines):
        y = height / 2 + (number - (len(lines) - 1) / 2) * lettering * 1.05
        out.put(text(pen, line, lettering, width=room), center=(width - side / 2, y))
    return out.shadowed()
