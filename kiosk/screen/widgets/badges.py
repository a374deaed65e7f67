"""Small plates of words and figures that lie on a table."""

import math

from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, gilded, text
from kiosk.screen.art.pen import Pen

PLAIN, BRIGHT, BAD = range(3)  # a badge's styles


@cached
def badge(pen: Pen, words: str, height: float, style: int, width: float = math.inf) -> Image:
    theme = pen.theme
    fill = (theme.panel, theme.highlight, theme.hot)[style]
    ink, padding = theme.on_highlight if style == BRIGHT else theme.text, height * 0.8
    line = text(pen, words.upper(), height * 0.72, ink, Font.HEAVY, 1, width - padding)
    size = max(height * 1.65, line.width + padding), height
    out = pen.plate(size, fill, theme.highlight if style == BRIGHT else theme.rim, height / 2, 2)
    out.put(line)
    return out.shadowed(3)


def heading_size(panel_height: float) -> float:
    return min(max(38, panel_height * 0.14), panel_height * 0.22)


@cached
def plaque(pen: Pen, size: Size, heading: str, words: str, lit: bool = False) -> Image:
    """A heading over a figure, or over a few words."""
    (width, height), theme = size, pen.theme
    out = pen.plate(size, rim=theme.highlight if lit else theme.rim, line=4)
    above = text(pen, heading.upper(), heading_size(height), theme.muted, track=4, width=width - 40)
    out.put(above, center=(width / 2, height * 0.23))
    lettering, room = min(210, height * 0.5), width - 40
    if lit:
        figure = gilded(pen, words, lettering, Font.HEAVY, width=room)
    else:
        figure = text(pen, words, lettering, font=Font.HEAVY, width=room)
    out.put(figure, center=(width / 2, height * 0.63))
    return out.shadowed()
