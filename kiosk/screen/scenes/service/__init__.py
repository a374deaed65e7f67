"""A page of the service menu: a header, the page's parts, its message and the soft keys."""

from pygame import FRect

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.menu_page import LargeText, Page, Pattern, RecalledRound, ReturnPlot, Tone
from kiosk.cabinet.view import View
from kiosk.money import credits_text
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, fitted, gilded, label, wrapped
from kiosk.screen.art.ornaments import backdrop, weave
from kiosk.screen.art.palette import AMBER, CREAM, GOLD, IVORY, MIST, NIGHT
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.scenes.service import entry, patterns, plot, recall, rows
from kiosk.screen.widgets import console

SLATE = ("#26324E", "#182238", "#0C1222", NIGHT)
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
    canvas.fill(backdrop(canvas.pen, grid.size, SLATE))
    top = _header(canvas, view, page) + GAP * grid.zoom
    height = grid.console.top - GAP * grid.zoom - top
    _body(canvas, FRect(grid.table.left, top, grid.table.width, height), page)
    console.ground(canvas)
    line = console.meter_box(canvas, 2, len(HOLDS))
    _message(canvas, line, page)
    if Button.DEAL in view.lit:
        canvas.touchable(line, Button.DEAL)  # as in play
    console.soft_keys(canvas, view)


def _header(canvas: Canvas, view: View, page: Page) -> float:
    """Returns its foot."""
    pen, grid, zoom = canvas.pen, canvas.grid, canvas.grid.zoom
    table, height = grid.table, HEADER * zoom
    canvas.fill(_band(pen, (grid.width, height)))
    meter = "FREE CREDITS" if view.free_play else "CREDITS"
    credits = "SERVICE" + f"  •  {meter} {credits_text(view.credits)}" * bool(view.credits)
    lines = [label(pen, credits, 26 * zoom, MIST, track=3, width=table.width * 0.34)]
    if page.position:
        words = page.position.upper()
        lines.append(label(pen, words, 40 * zoom, CREAM, track=2, width=table.width * 0.34))
    y = (height - sum(line.height for line in lines)) / 2
    for line in lines:
        y = canvas.put(line, topright=(table.right, y)).bottom
    room = table.width - max(line.width for line in lines) - 2 * GAP
    canvas.put(_title(pen, page.title, 76 * zoom, room), midleft=(table.left, height / 2))
    return height


def _body(canvas: Canvas, area: FRect, page: Page) -> None:
    """Everything shrinks together until it fits."""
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
        canvas.put(rows.glass(pen, area.size), center=area.center)
        spare = least_figure * zoom
        y = area.centery - (prose + spare - size * PARAGRAPH_GAP * (not spare)) / 2
    for lines in paragraphs:
        for line in lines:
            words = label(pen, line, size, IVORY, width=room)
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
            entry.draw(canvas, box, typed)
        case RecalledRound() as recalled:
            recall.draw(canvas, box, recalled)
        case ReturnPlot(spreads):
            plot.draw(canvas, box, spreads)


def _message(canvas: Canvas, box: FRect, page: Page) -> None:
    pen = canvas.pen
    canvas.put(console.meter_glass(pen, box.size, False), center=box.center)
    mark = rows.tone_mark(pen, page.tone, box.height * 0.5) if page.message else None
    left = box.left + INSET
    if mark:
        left = canvas.put(mark, midleft=(left, box.centery)).right + GAP
    room = box.right - INSET - left, box.height - 6
    lines, size = fitted(pen, page.message, box.height * 0.5, room, 1.14)
    ink = AMBER if page.tone is Tone.PLAIN else rows.INKS[page.tone]
    for number, line in enumerate(lines):
        y = box.centery + (number - (len(lines) - 1) / 2) * size * 1.14
        canvas.put(label(pen, line, size, ink, width=room[0]), midleft=(left, y))


@cached
def _band(pen: Pen, size: Size) -> Image:
    out = weave(pen.block(size, ("#1B2C6E", "#0A1238")), 32, "#A9BCF00D")
    out.put(pen.block((size[0], 4), GOLD), bottomleft=(0, out.height))
    return out.opaque()


@cached
def _title(pen: Pen, words: str, size: float, width: float) -> Image:
    return gilded(pen, words, size, Face.DISPLAY, width=width)
