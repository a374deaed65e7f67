"""The sign that puts a question, or a lesson, over the table."""

from pygame import FRect

from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.player_page import Notice
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import fitted, gilded, text
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import coach_remark
from kiosk.screen.widgets.header import TOPPER_HEIGHT

PADDING, TITLE, LINE, LEADING = 28, 124, 64, 1.28
GAP, TALLEST, ON_THE_FELT, LEAST_CARD_ROOM = 8, 620, 236, 200
TITLE_SHARE = 0.28  # the most of its height


def clear_of_the_cards(canvas: Canvas) -> FRect:
    """Above the message line if the cards are under that, or else over the felt's printing."""
    grid = canvas.grid
    top, zoom = canvas.message_top or grid.bottom_bar.top, grid.zoom
    if grid.bottom_bar.top - top > LEAST_CARD_ROOM * zoom:
        if grid.portrait:
            return FRect(grid.table.left, GAP, grid.table.width, TOPPER_HEIGHT - 3 * GAP)
        height = min(top - 2 * GAP, TALLEST * zoom)
        return FRect(grid.table.left - GAP, top - GAP - height, grid.table.width + 2 * GAP, height)
    box = FRect(0, 0, grid.table.width, ON_THE_FELT * zoom)
    box.center = grid.middle, top / 2
    return box


def draw(canvas: Canvas, box: FRect, notice: Notice) -> None:
    canvas.put(_sign(canvas.pen, box.size, notice, canvas.grid.zoom), center=box.center)


@cached
def _sign(pen: Pen, size: Size, notice: Notice, zoom: float) -> Image:
    (width, height), theme = size, pen.theme
    cloths = {Tone.GOOD: theme.table_cloth, Tone.BAD: theme.main_cloth}
    cloth = pen.radial(size, cloths.get(notice.tone, theme.plain_cloth), reach=0.9)
    out = pen.plate(size, textured(cloth, 32, theme.accent + "10"), theme.highlight, 24, 5)
    room, lettering = width - 2 * PADDING, min(TITLE * zoom, height * TITLE_SHARE)
    parts = [gilded(pen, notice.title, lettering, width=room)]
    share = (height - parts[0].height - PADDING / 2) / max(1, len(notice.lines))
    for words in notice.lines:
        if notice.names_cards and coach_remark.has_cards(pen, words):
            parts.append(coach_remark.line(pen, words, min(share, LINE * zoom * 1.3), room))
            continue
        lines, lettering = fitted(pen, words, LINE * zoom, (room, share), LEADING)
        parts += [text(pen, line, lettering, theme.bright, width=room) for line in lines]
    y = (height - sum(part.height for part in parts)) / 2
    for part in parts:
        y = out.put(part, midtop=(width / 2, y)).bottom
    return out.shadowed(10)
