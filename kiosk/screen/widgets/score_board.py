"""The high-score table."""

from kiosk.cabinet.scores import PLACES, Score
from kiosk.money import credits_text
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, gilded, text
from kiosk.screen.art.pen import Pen
from kiosk.text import tr

HEADER, PADDING = 124, 14
PLACE_X, INITIALS_X, SCORE_X = 0.14, 0.22, 0.92  # shares of the width


@cached
def score_board(pen: Pen, size: Size, scores: tuple[Score, ...], marked: int | None) -> Image:
    (width, height), theme = size, pen.theme
    out = pen.block(size, theme.panel)
    out.put(pen.radial((width, HEADER), theme.main_cloth, reach=0.9), topleft=(0, 0))
    out.put(pen.block((width, 3), theme.highlight), topleft=(0, HEADER))
    title = gilded(pen, tr("High Scores"), 84, width=width - 60)
    out.lay(title, 3, center=(width / 2, HEADER / 2))
    row = (height - HEADER - 2 * PADDING) / PLACES
    lettering = min(row * 0.82, width / 11)
    for place in range(PLACES):
        y, lit = HEADER + PADDING + (place + 0.5) * row, place == marked
        if lit:
            out.put(
                pen.plate((width - 20, row), theme.pale_highlight, theme.highlight, 8),
                center=(width / 2, y),
            )
        elif place % 2:
            out.put(pen.block((width, row), theme.stripe), midleft=(0, y))
        filled = place < len(scores)
        ink = theme.on_highlight if lit else theme.muted if filled else theme.disabled
        number = text(pen, str(place + 1), lettering, ink)
        out.put(number, midright=(width * PLACE_X, y))
        if filled:
            ink = theme.on_highlight if lit else theme.text
            name = text(pen, scores[place].initials, lettering, ink, Font.HEAVY, 8)
            out.put(name, midleft=(width * INITIALS_X, y))
            peak, ink = (
                credits_text(scores[place].peak),
                theme.on_highlight if lit else theme.accent,
            )
            figure = text(pen, peak, lettering, ink, Font.HEAVY, width=width * 0.42)
            out.put(figure, midright=(width * SCORE_X, y))
    return pen.raised(pen.frame(out, line=4))
