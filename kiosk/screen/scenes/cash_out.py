"""The slip that counts coins out of the hopper, or tells the attendant what to pay."""

from kiosk.cabinet.receipt import Receipt
from kiosk.money import CREDIT, credits_text
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, gilded, label
from kiosk.screen.art.ornaments import backdrop, coin, rosette, weave
from kiosk.screen.art.palette import CREAM, GOLD, IVORY, VELVET
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import message

SLIP: Size = (1400, 740)
GAP, FIGURE_WIDTH, NOTES_HEIGHT = 18, 780, 132
TITLE_Y, FIGURE_Y, UNIT_Y, NOTES_Y = -252, -44, 122, 252  # from the slip's centre
COINS = ((150, 340, 150), (236, 410, 110), (120, 460, 90))  # x, y and size; mirrored


def draw(canvas: Canvas, receipt: Receipt) -> None:
    pen, grid, currency = canvas.pen, canvas.grid, canvas.settings.cabinet.currency
    canvas.fill(backdrop(pen, grid.size))
    line = message.box_above(canvas, grid.console.top - GAP)
    message.say(canvas, line, receipt.prompt)
    x, y = canvas.put(_slip(pen, receipt.title), center=(grid.middle, line.top / 2)).center
    figure = label(pen, credits_text(receipt.amount), 260, IVORY, Face.BLACK, width=FIGURE_WIDTH)
    canvas.put(figure, center=(x, y + FIGURE_Y))
    unit = "CREDIT" if receipt.amount == CREDIT else "CREDITS"
    unit += f"  •  {currency.text(receipt.amount)}" if currency else ""
    canvas.put(label(pen, unit, 64, GOLD, Face.BLACK, 5, FIGURE_WIDTH), center=(x, y + UNIT_Y))
    pitch = NOTES_HEIGHT / max(2, len(receipt.notes))
    for number, note in enumerate(receipt.notes):
        words = label(pen, note, min(50, pitch * 0.86), CREAM, width=SLIP[0] - 120)
        canvas.put(words, center=(x, y + NOTES_Y + (number - (len(receipt.notes) - 1) / 2) * pitch))


@cached
def _slip(pen: Pen, title: str) -> Image:
    width, height = SLIP
    out = pen.plate(SLIP, weave(pen.radial(SLIP, VELVET), 32, "#FFD54A12"), radius=36, line=6)
    out.put(pen.box((width - 44, height - 44), 20, 2).painted(GOLD))
    out.put(rosette(pen, 600, "#FFD54A20"))
    for x, y, side in COINS:
        out.lay(coin(pen, side), center=(x, y))
        out.lay(coin(pen, side), center=(width - x, y))
    out.lay(gilded(pen, title, 128), center=(width / 2, height / 2 + TITLE_Y))
    return out.shadowed(12)
