"""Small plates of words and figures that lie on a table."""

import math

from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, gilded, text
from kiosk.screen.art.palette import BRASS, CRIMSON, GLASS, GOLD, INK, IVORY, MIST, Stops
from kiosk.screen.art.pen import Pen

PLAIN, BRIGHT, BAD = GLASS, GOLD, CRIMSON


@cached
def badge(pen: Pen, words: str, height: float, fill: Stops, width: float = math.inf) -> Image:
    ink, padding = INK if fill == BRIGHT else IVORY, height * 0.8
    line = text(pen, words.upper(), height * 0.72, ink, Face.BLACK, 1, width - padding)
    size = max(height * 1.65, line.width + padding), height
    out = pen.plate(size, fill, GOLD if fill == BRIGHT else BRASS, height / 2, 2)
    out.put(line)
    return out.shadowed(3)


@cached
def plaque(pen: Pen, size: Size, heading: str, words: str, lit: bool = False) -> Image:
    """A heading over a figure, or over a few words."""
    width, height = size
    out = pen.plate(size, rim=GOLD if lit else BRASS, line=4)
    above = text(pen, heading.upper(), min(38, height * 0.22), MIST, track=4, width=width - 40)
    out.put(above, center=(width / 2, height * 0.23))
    lettering, room = min(210, height * 0.5), width - 40
    if lit:
        figure = gilded(pen, words, lettering, Face.BLACK, width=room)
    else:
        figure = text(pen, words, lettering, IVORY, Face.BLACK, width=room)
    out.put(figure, center=(width / 2, height * 0.63))
    return out.shadowed()
