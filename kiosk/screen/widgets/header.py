"""The part of a scene above its cards: the title on a placard, or on a topper in portrait."""

from pygame import FRect

from kiosk.cards.card import Cards
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.pen import Pen
from kiosk.screen.art.scenery import vista
from kiosk.screen.canvas import Canvas
from kiosk.screen.theme import Stops
from kiosk.screen.widgets import card_row, message, signs
from kiosk.screen.widgets.card_row import CardRow

GAP = 12
TOPPER_HEIGHT, LOW_TOPPER_HEIGHT, TRIM = 860, 420, 10


def above_cards(canvas: Canvas, row: CardRow, spare: float = 0) -> tuple[FRect, FRect]:
    """The header's area, and under it the message line, which leaves `spare` over the cards."""
    grid = canvas.grid
    line = message.box_above(canvas, row.top - spare - card_row.GAP_ABOVE * grid.zoom**2)
    top = 1.5 * GAP * grid.zoom
    return FRect(grid.table.left, top, grid.table.width, line.top - top - GAP * grid.zoom**2), line


def under_a_topper(
    canvas: Canvas, area: FRect, title: str, wanted: float, cards: Cards = signs.ROYAL
) -> FRect:
    """On a portrait screen the title goes in lights at the top. Returns the room left below.

    The cards over the title are left out if the scene has `wanted` their room.
    """
    if not canvas.grid.portrait:
        return area
    with_cards = area.height - TOPPER_HEIGHT >= wanted
    rest = area.copy()
    rest.height -= TOPPER_HEIGHT if with_cards else LOW_TOPPER_HEIGHT
    rest.bottom = area.bottom
    size = canvas.grid.width, rest.top - 2 * GAP
    canvas.fill(_topper(canvas.pen, size))
    centre = canvas.grid.middle, (size[1] + signs.FAN_RISE * with_cards) / 2
    signs.marquee(canvas, title, cards if with_cards else (), centre, False, with_logo=with_cards)
    return rest


def beside_a_placard(
    canvas: Canvas,
    area: FRect,
    heading: str,
    title: str,
    cloth: Stops,
    wanted: float,
    cards: Cards = signs.ROYAL,
) -> FRect:
    """Puts the title in the first column, or on a topper. Returns the room that is left."""
    grid = canvas.grid
    if grid.portrait:
        return under_a_topper(canvas, area, title, wanted, cards)
    placard = signs.placard(canvas.pen, (grid.span(), area.height), heading, title, cloth)
    canvas.put(placard, center=(grid.column(0), area.centery))
    return FRect(area.right - grid.span(4), area.top, grid.span(4), area.height)


@cached
def _topper(pen: Pen, size: Size) -> Image:
    """The topper's background. Its trim parts the painted cards from those in play."""
    out = vista(pen, size, pen.theme.title_backdrop, pen.theme.title_rays)
    out.put(pen.block((size[0], TRIM), pen.theme.rim), bottomleft=(0, out.height))
    return out
