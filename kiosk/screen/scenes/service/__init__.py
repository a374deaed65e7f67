"""A page of the service menu: a header, the page's parts, its message and the soft keys."""

from pygame import FRect

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.page_content import (
    LargeText,
    LetterGrid,
    Page,
    Pattern,
    RecalledRound,
    ReturnPlot,
    Tone,
)
from kiosk.cabinet.view import View
from kiosk.money import credits_text
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, fitted, gilded, label, wrapped
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.scenes.service import large_text, patterns, recall, return_plot, rows
from kiosk.screen.widgets import bottom_bar, letter_grid
from kiosk.text import tr

HEADER, GAP, INSET = 124, 20, 28
LETTERING, LEADING, PARAGRAPH_GAP = 44, 1.28, 0.4
DIALOGUE_ZOOM = 1.3
LEAST_FIGURE: dict[type, int] = {LargeText: 270, RecalledRound: 480, ReturnPlot: 520}


def draw(canvas: Canvas, view: View, page: Page) -> None:
    grid = canvas.grid
    if isinstance(page.figure, Pattern):
        patterns.draw(canvas, page.figure, page.message)
        for place, button in enumerate(HOLDS):
            width = grid.width / len(HOLDS)
            canvas.touchable(FRect(place * width, 0, width, grid.height), button)
        return
    canvas.backdrop(canvas.theme.menu_backdrop)
    top = _header(canvas, view, page) + GAP * grid.zoom
    height = grid.bottom_bar.top - GAP * grid.zoom - top
    _body(canvas, FRect(grid.table.left, top, grid.table.width, height), page)
    bottom_bar.background(canvas)
    line = bottom_bar.meter_box(canvas, 2, len(HOLDS))
    _message(canvas, line, page)
    if Button.DEAL in view.lit:
        canvas.touchable(line, Button.DEAL)  # as in play
    bottom_bar.soft_keys(canvas, view)


def _header(canvas: Canvas, view: View, page: Page) -> float:
    """Draws the title, the credits and the position, and returns the header's foot."""
    pen, grid, zoom = canvas.pen, canvas.grid, canvas.grid.zoom
    table, height = grid.table, HEADER * zoom
    canvas.fill(_band(pen, (grid.width, height)))
    amount, credits = credits_text(view.credits), tr("SERVICE")
    if view.credits and view.free_play:
        credits = tr("SERVICE  •  FREE CREDITS {amount}", amount=amount)
    elif view.credits:
        credits = tr("SERVICE  •  CREDITS {amount}", amount=amount)
    lines = [label(pen, credits, 26 * zoom, canvas.theme.muted, track=3, width=table.width * 0.34)]
    if page.position:
        words, ink = page.position.upper(), canvas.theme.subtitle
        lines.append(label(pen, words, 40 * zoom, ink, track=2, width=table.width * 0.34))
    y = (height - sum(line.height for line in lines)) / 2
    for line in lines:
        y = canvas.put(line, topright=(table.right, y)).bottom
    room = table.width - max(line.width for line in lines) - 2 * GAP
    canvas.put(_title(pen, page.title, 76 * zoom, room), midleft=(table.left, height / 2))
    return height


def _body(canvas: Canvas, area: FRect, page: Page) -> None:
    """Draws the text, the figure and the rows, which shrink together until they fit."""
    pen, room = canvas.pen, area.width - 4 * INSET
    least_figure = LEAST_FIGURE.get(type(page.figure), 0)
    dialogue = not page.rows and isinstance(page.figure, LargeText | None)  # centred on one panel
    zoom = canvas.grid.zoom * (DIALOGUE_ZOOM if dialogue else 1)
    while True:
        size = LETTERING * zoom
        paragraphs = [wrapped(pen, words, size, room) for words in page.text]
        prose = size * sum(len(lines) * LEADING + PARAGRAPH_GAP for lines in paragraphs)
        spare = area.height - prose - rows.height_of(page, zoom) - 2 * INSET * dialogue
        if spare >= least_figure * zoom:
            break
        zoom *= 0.96
    y = area.top
    if dialogue:
        canvas.put(rows.panel(pen, area.size), center=area.center)
        spare = least_figure * zoom
        y = area.centery - (prose + spare - size * PARAGRAPH_GAP * (not spare)) / 2
    for lines in paragraphs:
        for line in lines:
            words = label(pen, line, size, width=room)
            x = area.centerx if dialogue else area.left + INSET + words.width / 2
            canvas.put(words, center=(x, y + size * LEADING / 2))
            y += size * LEADING
        y += size * PARAGRAPH_GAP
    if page.figure:
        box = FRect(area.left, y, area.width, spare - GAP * bool(page.rows))
        _figure(canvas, box.inflate(-2 * INSET * dialogue, 0), page)
        y += spare
    if page.rows:
        rows.draw(canvas, FRect(area.left, y, area.width, area.bottom - y), page, zoom)


def _figure(canvas: Canvas, box: FRect, page: Page) -> None:
    match page.figure:
        case LargeText() as typed:
            large_text.draw(canvas, box, typed)
        case LetterGrid() as letters:
            letter_grid.draw(canvas, box, letters)
        case RecalledRound() as recalled:
            recall.draw(canvas, box, recalled)
        case ReturnPlot(spreads):
            return_plot.draw(canvas, box, spreads)


def _message(canvas: Canvas, box: FRect, page: Page) -> None:
    pen = canvas.pen
    canvas.put(bottom_bar.meter_panel(pen, box.size, False), center=box.center)
    mark = rows.tone_mark(pen, page.tone, box.height * 0.5) if page.message else None
    left = box.left + INSET
    if mark:
        left = canvas.put(mark, midleft=(left, box.centery)).right + GAP
    room = box.right - INSET - left, box.height - 6
    lines, size = fitted(pen, page.message, box.height * 0.5, room, 1.14)
    ink = canvas.theme.accent if page.tone is Tone.PLAIN else rows.ink_of(pen, page.tone)
    for number, line in enumerate(lines):
        y = box.centery + (number - (len(lines) - 1) / 2) * size * 1.14
        canvas.put(label(pen, line, size, ink, width=room[0]), midleft=(left, y))


@cached
def _band(pen: Pen, size: Size) -> Image:
    out = textured(pen.block(size, pen.theme.menu_header), 32, pen.theme.muted + "0D")
    out.put(pen.block((size[0], 4), pen.theme.highlight), bottomleft=(0, out.height))
    return out.opaque()


@cached
def _title(pen: Pen, words: str, size: float, width: float) -> Image:
    return gilded(pen, words, size, Font.TITLE, width=width)
