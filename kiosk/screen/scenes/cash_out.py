"""The slip that counts coins out of the hopper, or tells the attendant what to pay."""

from pygame import FRect

from kiosk.cabinet.receipt import Receipt
from kiosk.money import CREDIT, credits_text
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, gilded, label
from kiosk.screen.art.ornaments import backdrop, coin, rosette, suit_row, warning, weave
from kiosk.screen.art.palette import BRIGHT_GOLD, CREAM, GOLD, INK, IVORY, VELVET
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import celebration, glass, message

SLIP: Size = (1400, 740)
CORNER = 36
GAP, FIGURE_WIDTH, NOTES_HEIGHT, MOST_ZOOM = 18, 740, 132, 1.3
TITLE_Y, FIGURE_Y, UNIT_Y, NOTES_Y = -252, -44, 122, 252  # from the slip's centre
COINS = ((150, 340, 150), (236, 410, 110), (120, 460, 90))  # x, y and size; mirrored
SIGN = 180, 360, 200
PAYING, HELD = "Paying Out", "Payout Held"  # the titles that have a look of their own
CHARCOAL = ("#3A3F52", "#14161F")


def draw(canvas: Canvas, receipt: Receipt) -> None:
    pen, grid, cabinet = canvas.pen, canvas.grid, canvas.settings.cabinet
    canvas.fill(backdrop(pen, grid.size))
    line = message.box_above(canvas, grid.console.top - GAP)
    area = FRect(grid.table.left, 0, grid.table.width, line.top)
    area = glass.under_a_topper(canvas, area, cabinet.name, area.height / 2)
    if receipt.title == PAYING and receipt.amount and not canvas.calm:
        celebration.coins_fall(canvas)
    message.say(canvas, line, receipt.prompt)
    zoom = min(MOST_ZOOM, area.width / SLIP[0], (area.height - 2 * GAP) / SLIP[1], grid.zoom)
    large = pen.times(zoom)

    def put(image: Image, drop: float) -> None:
        canvas.put(pen.adopt(image), center=(area.centerx, area.centery + drop * zoom))

    put(_slip(large, receipt.title, bool(receipt.notes)), 0)
    figure = credits_text(receipt.amount)
    put(label(large, figure, 260, IVORY, Face.BLACK, width=FIGURE_WIDTH), FIGURE_Y)
    unit = "CREDIT" if receipt.amount == CREDIT else "CREDITS"
    unit += f"  •  {cabinet.currency.text(receipt.amount)}" if cabinet.currency else ""
    put(label(large, unit, 64, GOLD, Face.BLACK, 5, FIGURE_WIDTH), UNIT_Y)
    pitch = NOTES_HEIGHT / max(2, len(receipt.notes))
    for number, note in enumerate(receipt.notes):
        words = label(large, note, min(50, pitch * 0.86), CREAM, width=SLIP[0] - 120)
        put(words, NOTES_Y + (number - (len(receipt.notes) - 1) / 2) * pitch)


@cached
def _slip(pen: Pen, title: str, has_notes: bool) -> Image:
    width, height = SLIP
    cloth = CHARCOAL if title == HELD else VELVET
    out = pen.frame(weave(pen.radial(SLIP, cloth), 32, "#FFD54A12"), CORNER, 6)
    out.put(pen.box((width - 44, height - 44), 20, 2).paint(GOLD))
    out.put(rosette(pen, 600, "#FFD54A20"))
    for x, y, side in [SIGN] if title == HELD else COINS:
        mark = warning(pen, side, BRIGHT_GOLD, INK) if title == HELD else coin(pen, side)
        out.lay(mark, center=(x, y))
        out.lay(mark, center=(width - x, y))
    out.lay(gilded(pen, title, 128), center=(width / 2, height / 2 + TITLE_Y))
    if not has_notes:
        out.put(suit_row(pen, 44), center=(width / 2, height / 2 + NOTES_Y))
    return pen.raised(out, CORNER, 12)
