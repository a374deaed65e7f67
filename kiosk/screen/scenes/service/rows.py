"""A page's rows: a menu, a table of figures or a log."""

from pygame import FRect

from kiosk.cabinet.page_content import MOST_ROWS, Page, Tone
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import fitted, label, measure
from kiosk.screen.art.ornaments import arrow, status_mark
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas

ROW, HEADINGS, PADDING, INDENT, GUTTER = 86, 54, 10, 72, 44
LETTERING, HEADING_SHARE, MOST_STRETCH = 46, 0.66, 2
SHORT_PROSE = 3  # columns
SENTENCE_SHARE = 0.45  # of the width, past which a last cell takes two lines before all shrink


def height_of(page: Page, zoom: float) -> float:
    if not page.rows:
        return 0
    return (len(page.rows) * ROW + HEADINGS * bool(page.headings) + 2 * PADDING) * zoom


def draw(canvas: Canvas, box: FRect, page: Page, zoom: float) -> None:
    theme = canvas.theme
    pen, spare = canvas.pen, box.height - height_of(page, zoom)
    full_page = (spare + len(page.rows) * ROW * zoom) / MOST_ROWS
    pitch = min(max(ROW * zoom, full_page), ROW * zoom * MOST_STRETCH)
    canvas.put(panel(pen, box.size), center=box.center)
    inner = FRect(box.left + INDENT * zoom, 0, box.width - (INDENT + 36) * zoom, 0)
    size, columns = _columns(pen, page, inner, LETTERING * zoom)

    def put(image: Image, column: int, y: float) -> None:
        left, right = columns[column]
        if page.prose or column == 0:
            canvas.put(image, midleft=(left, y))
        else:
            canvas.put(image, midright=(right, y))

    y = box.top + PADDING * zoom
    if page.headings:
        for column, words in enumerate(page.headings):
            room = columns[column][1] - columns[column][0]
            small = size * HEADING_SHARE
            heading = label(pen, words.upper(), small, theme.muted, track=2, width=room)
            put(heading, column, y + HEADINGS * zoom * 0.45)
        y += HEADINGS * zoom
        canvas.put(_bar(pen, (box.width - 8, 2), theme.line), midbottom=(box.centerx, y))
    for number, row in enumerate(page.rows):
        middle, chosen = y + (number + 0.5) * pitch, number == page.selected
        if chosen:
            canvas.put(_cursor(pen, (box.width - 20, pitch - 4)), center=(box.centerx, middle))
        elif number % 2:
            stripe = _bar(pen, (box.width - 8, pitch), theme.stripe)
            canvas.put(stripe, center=(box.centerx, middle))
        pointer = arrow(pen, 28 * zoom, theme.on_highlight) if chosen else None
        if mark := tone_mark(pen, row.tone, 36 * zoom) or pointer:
            canvas.put(mark, center=(box.left + INDENT * zoom * 0.56, middle))
        for column, words in enumerate(row.cells):
            figure = column > 0 and not page.prose and row.tone is Tone.PLAIN
            usual = theme.accent if figure else ink_of(pen, row.tone)
            ink = theme.on_highlight if chosen else usual
            last = len(columns) - 1 if len(row.cells) == 1 else column  # a lone cell has the row
            room = columns[last][1] - columns[column][0]
            lines, fit = fitted(pen, words, size, (room + 1, pitch - 6), 1.12)
            for line, part in enumerate(lines):
                drop = (line - (len(lines) - 1) / 2) * fit * 1.12
                put(label(pen, part, fit, ink, width=room + 1), column, middle + drop)


def ink_of(pen: Pen, tone: Tone) -> str:
    inks = {Tone.GOOD: pen.theme.good, Tone.BAD: pen.theme.bad, Tone.FAINT: pen.theme.faint}
    return inks.get(tone, pen.theme.text)


def tone_mark(pen: Pen, tone: Tone, side: float) -> Image | None:
    """A tick or an exclamation mark, so that good and bad news differ by more than colour."""
    return status_mark(pen, side, tone is Tone.GOOD) if tone in (Tone.GOOD, Tone.BAD) else None


@cached
def panel(pen: Pen, size: Size) -> Image:
    return pen.plate(size, pen.theme.panel, pen.theme.quiet_rim, line=2)


def _columns(
    pen: Pen, page: Page, inner: FRect, size: float
) -> tuple[float, list[tuple[float, float]]]:
    """One size of lettering for every cell, and each column's left and right."""
    count = max(len(page.headings), *(len(row.cells) for row in page.rows), 1)
    widths = [0.0] * count
    for column, words in enumerate(page.headings):
        widths[column] = measure(pen, words.upper(), size * HEADING_SHARE, track=2)
    for row in page.rows:
        for column, words in enumerate(row.cells if len(row.cells) > 1 else ()):
            widths[column] = max(widths[column], measure(pen, words, size))
    widths = [min(width * 1.04, inner.width * SENTENCE_SHARE) for width in widths]
    room = inner.width - GUTTER * (count - 1)
    if page.prose and max(widths) <= room / count and count > SHORT_PROSE:
        widths = [room / count] * count  # so that they keep still as their words change
    shrink = min(1, room / max(1, sum(widths)))
    spare = room - sum(widths) * shrink
    each = min(spare / count, 60 if page.prose else 160)
    widths = [width * shrink + each for width in widths]
    widths[-1 if page.prose else 0] += spare - each * count
    lefts = [inner.left + sum(widths[:column]) + GUTTER * column for column in range(count)]
    return size * shrink, [(left, left + width) for left, width in zip(lefts, widths, strict=True)]


@cached
def _bar(pen: Pen, size: Size, colour: str) -> Image:
    return pen.block(size, colour)


@cached
def _cursor(pen: Pen, size: Size) -> Image:
    return pen.plate(size, pen.theme.pale_highlight, pen.theme.highlight, 10)
