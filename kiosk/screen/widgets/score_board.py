"""The high-score table."""

from kiosk.cabinet.scores import PLACES, Score
from kiosk.money import credits_text
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, gilded, text
from kiosk.screen.art.palette import (
    AMBER,
    BRIGHT_GOLD,
    DIM,
    GLASS,
    GOLD,
    INK,
    IVORY,
    MIST,
    STRIPE,
    VELVET,
)
from kiosk.screen.art.pen import Pen

HEADER, PADDING = 124, 14
PLACE_X, INITIALS_X, SCORE_X = 0.14, 0.22, 0.92  # shares of the width


@cached
def score_board(pen: Pen, size: Size, scores: tuple[Score, ...], marked: int | None) -> Image:
    width, height = size
    out = pen.block(size, GLASS)
    out.put(pen.radial((width, HEADER), VELVET, reach=0.9), topleft=(0, 0))
    out.put(pen.block((width, 3), GOLD), topleft=(0, HEADER))
    out.lay(gilded(pen, "High Scores", 84, width=width - 60), 3, center=(width / 2, HEADER / 2))
    row = (height - HEADER - 2 * PADDING) / PLACES
    lettering = min(row * 0.82, width / 11)
    for place in range(PLACES):
        y, lit = HEADER + PADDING + (place + 0.5) * row, place == marked
        if lit:
            out.put(pen.plate((width - 20, row), BRIGHT_GOLD, GOLD, 8), center=(width / 2, y))
        elif place % 2:
            out.put(pen.block((width, row), STRIPE), midleft=(0, y))
        filled = place < len(scores)
        number = text(pen, str(place + 1), lettering, INK if lit else MIST if filled else DIM)
        out.put(number, midright=(width * PLACE_X, y))
        if filled:
            name = text(
                pen, scores[place].initials, lettering, INK if lit else IVORY, Face.BLACK, 8
            )
            out.put(name, midleft=(width * INITIALS_X, y))
            peak, ink = credits_text(scores[place].peak), INK if lit else AMBER
            figure = text(pen, peak, lettering, ink, Face.BLACK, width=width * 0.42)
            out.put(figure, midright=(width * SCORE_X, y))
    return pen.plate(size, out, line=4).shadowed()
