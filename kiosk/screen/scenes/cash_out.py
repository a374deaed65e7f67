"""The slip that tells the attendant what to pay."""

from kiosk.cabinet.state import AttendantPay
from kiosk.money import CREDIT, credits_text
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, gilded, text
from kiosk.screen.art.ornaments import backdrop, coin, rosette, weave
from kiosk.screen.art.palette import CREAM, GOLD, IVORY, VELVET
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import message

SLIP: Size = (1400, 720)
GAP = 18
COINS = ((150, 400, 150), (236, 470, 110), (120, 520, 90))  # x, y and size; mirrored


def draw(canvas: Canvas, pay: AttendantPay) -> None:
    pen, grid, currency = canvas.pen, canvas.grid, canvas.settings.cabinet.currency
    canvas.fill(backdrop(pen, grid.size))
    line = message.box_above(canvas, grid.console.top - GAP)
    money = currency.text(pay.amount) if currency else ""
    canvas.put(_slip(pen, pay, money), center=(grid.middle, line.top / 2))
    message.say(canvas, line, "Please call the attendant")


@cached
def _slip(pen: Pen, pay: AttendantPay, money: str) -> Image:
    width, height = SLIP
    middle = width / 2
    out = pen.plate(SLIP, weave(pen.radial(SLIP, VELVET), 32, "#FFD54A12"), radius=36, line=6)
    out.put(pen.box((width - 44, height - 44), 20, 2).painted(GOLD))
    out.put(rosette(pen, 600, "#FFD54A20"))
    for x, y, side in COINS:
        out.lay(coin(pen, side), center=(x, y))
        out.lay(coin(pen, side), center=(width - x, y))
    out.lay(gilded(pen, "Cash Out", 136), center=(middle, 130))
    figure = text(pen, credits_text(pay.amount), 270, IVORY, Face.BLACK, width=width - 620)
    out.lay(figure, 6, center=(middle, 356))
    unit = ("CREDIT" if pay.amount == CREDIT else "CREDITS") + f"  •  {money}" * bool(money)
    out.put(text(pen, unit, 64, GOLD, Face.BLACK, 5, width - 620), center=(middle, 526))
    number = text(pen, f"ATTENDANT PAY No. {pay.number}", 44, CREAM, track=5)
    out.put(number, center=(middle, height - 86))
    return out.shadowed(12)
