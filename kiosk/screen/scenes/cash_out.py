"""The receipt that counts coins out of the hopper, or tells the attendant what to pay."""

from msgspec.structs import replace
from pygame import FRect

from kiosk.cabinet.player_page import InfoPanel
from kiosk.cabinet.receipt import PayoutStage, Receipt
from kiosk.money import CREDIT, credits_text
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, gilded, label
from kiosk.screen.art.ornaments import coin, emblem, suit_row, warning
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.scenes import player_pages
from kiosk.screen.widgets import celebration, header, message
from kiosk.screen.widgets.info_panel import LEAST_ROWS
from kiosk.text import BULLET, joined, ngettext, pgettext

RECEIPT: Size = (1400, 740)
CORNER = 36
GAP, FIGURE_WIDTH, NOTES_HEIGHT, MOST_ZOOM = 18, 740, 132, 1.3
TITLE_Y, FIGURE_Y, UNIT_Y, NOTES_Y = -252, -44, 122, 252  # from the receipt's centre
COINS = ((150, 340, 150), (236, 410, 110), (120, 460, 90))  # x, y and size; mirrored
MISTAKES_HEIGHT = 300
SIGN = 180, 360, 200


def draw(canvas: Canvas, receipt: Receipt, mistakes: InfoPanel | None = None) -> None:
    pen, grid, cabinet, theme = canvas.pen, canvas.grid, canvas.settings.cabinet, canvas.theme
    canvas.backdrop()
    line = message.box_above(canvas, grid.bottom_bar.top - GAP)
    area = FRect(grid.table.left, 0, grid.table.width, line.top)
    area = header.under_a_topper(canvas, area, cabinet.name, area.height / 2)
    if mistakes:
        box = FRect(area.left, area.bottom - GAP - MISTAKES_HEIGHT, area.width, MISTAKES_HEIGHT)
        costliest = replace(mistakes, rows=mistakes.rows[:LEAST_ROWS])
        player_pages.draw_panels(canvas, box, (costliest,))
        area = FRect(area.topleft, (area.width, box.top - area.top))
    if receipt.stage is PayoutStage.PAYING and receipt.amount and not canvas.calm:
        celebration.coins_fall(canvas)
    message.put(canvas, line, receipt.prompt)
    zoom = min(MOST_ZOOM, area.width / RECEIPT[0], (area.height - 2 * GAP) / RECEIPT[1], grid.zoom)
    large = pen.times(zoom)

    def put(image: Image, drop: float) -> None:
        canvas.put(pen.adopt(image), center=(area.centerx, area.centery + drop * zoom))

    put(_receipt(large, receipt.title, receipt.stage is PayoutStage.HELD, bool(receipt.notes)), 0)
    figure = credits_text(receipt.amount)
    put(label(large, figure, 260, font=Font.HEAVY, width=FIGURE_WIDTH), FIGURE_Y)
    whole, part = divmod(receipt.amount, CREDIT)
    unit = pgettext("with decimals", "CREDITS") if part else ngettext("CREDIT", "CREDITS", whole)
    if cabinet.currency:
        unit = joined(BULLET, (unit, cabinet.currency.text(receipt.amount)))
    put(label(large, unit, 64, theme.highlight, Font.HEAVY, 5, FIGURE_WIDTH), UNIT_Y)
    pitch = NOTES_HEIGHT / max(2, len(receipt.notes))
    for number, note in enumerate(receipt.notes):
        words = label(large, note, min(50, pitch * 0.86), theme.subtitle, width=RECEIPT[0] - 120)
        put(words, NOTES_Y + (number - (len(receipt.notes) - 1) / 2) * pitch)


@cached
def _receipt(pen: Pen, title: str, held: bool, has_notes: bool) -> Image:
    (width, height), theme = RECEIPT, pen.theme
    cloth = theme.held_receipt if held else theme.main_cloth
    out = pen.frame(textured(pen.radial(RECEIPT, cloth), 32, theme.accent + "12"), CORNER, 6)
    out.put(pen.box((width - 44, height - 44), 20, 2).paint(theme.highlight))
    out.put(emblem(pen, 600, theme.accent + "20"))
    sign = warning(pen, SIGN[2], theme.pale_highlight, theme.on_highlight) if held else None
    for x, y, side in [SIGN] if held else COINS:
        mark = sign or coin(pen, side)
        out.lay(mark, center=(x, y))
        out.lay(mark, center=(width - x, y))
    out.lay(gilded(pen, title, 128, width=width - 120), center=(width / 2, height / 2 + TITLE_Y))
    if not has_notes:
        out.put(suit_row(pen, 44), center=(width / 2, height / 2 + NOTES_Y))
    return pen.raised(out, CORNER, 12)
