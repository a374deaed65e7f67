"""Test patterns, each of which fills the picture."""

from kiosk.cabinet.page_content import Pattern
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import badges

BLACK, WHITE = "#000000", "#FFFFFF"
BARS = (WHITE, "#FFFF00", "#00FFFF", "#00FF00", "#FF00FF", "#FF0000", "#0000FF", BLACK)
GREYS, SQUARE = 16, 120


def draw(canvas: Canvas, pattern: Pattern, caption: str) -> None:
    """Draws one. Plain white and black carry no caption, which could hide a dead pixel."""
    grid = canvas.grid
    canvas.fill(_pattern(canvas.pen, grid.size, pattern))
    if caption and pattern in (Pattern.GRID, Pattern.BARS):
        words = badges.badge(canvas.pen, caption, 64 * grid.zoom, badges.PLAIN, grid.table.width)
        canvas.put(words, center=(grid.middle, grid.height * 0.62))


@cached
def _pattern(pen: Pen, size: Size, pattern: Pattern) -> Image:
    out = pen.block(size, WHITE if pattern is Pattern.WHITE else BLACK).opaque()
    if pattern is Pattern.BARS:
        greys = ["#" + f"{step * 255 // (GREYS - 1):02X}" * 3 for step in range(GREYS)]
        for colours, top in ((BARS, 0), (greys, size[1] * 0.75)):
            width = size[0] / len(colours)
            for place, colour in enumerate(colours):
                out.put(pen.block((width + 4, size[1]), colour), topleft=(place * width, top))
    elif pattern is Pattern.GRID:
        _rule_grid(pen, out, size)
    return out


def _rule_grid(pen: Pen, out: Image, size: Size) -> None:
    """Draws squares. The circle shows a stretched picture, and the border one that is cropped."""
    width, height = size
    upright, level = pen.block((2, height), WHITE), pen.block((width, 2), WHITE)
    reach = int(max(size) / SQUARE / 2)
    for step in range(-reach, reach + 1):
        out.put(upright, center=(width / 2 + step * SQUARE, height / 2))
        out.put(level, center=(width / 2, height / 2 + step * SQUARE))
    side = min(size) - SQUARE
    out.put(pen.box((side, side), side, 5).painted(WHITE))
    out.put(pen.box(size, 0, 8).painted(pen.theme.accent))
