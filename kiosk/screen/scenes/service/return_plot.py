"""Each game's actual return, against its exact return and the spread that luck allows."""

import math

from pygame import FRect

from kiosk.cabinet.page_content import ReturnBand
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.scenes.service.rows import panel
from kiosk.text import figure, tr

PADDING, LEGEND, AXIS, TALLEST_ROW = 28, 64, 56, 104
NAMES_SHARE, FIGURE_SHARE = 0.25, 0.1
MOST_TICKS = 6
EXACT, ACTUAL = tr("Exact"), tr("Actual")


def draw(canvas: Canvas, box: FRect, spreads: tuple[ReturnBand, ...]) -> None:
    canvas.put(panel(canvas.pen, box.size), center=box.center)
    if spreads:
        canvas.put(_plot(canvas.pen, box.size, spreads, canvas.grid.zoom**0.6), center=box.center)


def ticks_for(spreads: tuple[ReturnBand, ...]) -> list[float]:
    """Round returns that take in break-even and every mark. No return is below nothing."""
    marks = [1.0, *(mark for s in spreads for mark in (s.actual, s.exact, s.low, s.high))]
    low, high = max(0, min(marks)), max(marks)
    steps = (digit * 10.0**power for power in range(-2, 12) for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < MOST_TICKS - 1)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]


@cached
def _plot(pen: Pen, size: Size, spreads: tuple[ReturnBand, ...], zoom: float) -> Image:
    theme = pen.theme
    out, (width, height) = pen.blank(size), size
    names, column = width * NAMES_SHARE, width * FIGURE_SHARE
    top, room = LEGEND * zoom, height - (LEGEND + AXIS) * zoom
    pitch = min(TALLEST_ROW * zoom**4, room / len(spreads))
    room = pitch * len(spreads)
    field = FRect(names + 3 * PADDING, top, width - names - 2 * column - 6 * PADDING, room)
    ticks, lettering = ticks_for(spreads), min(40 * zoom, pitch * 0.62)

    def x_of(share: float) -> float:
        return field.left + field.width * max(0, share - ticks[0]) / (ticks[-1] - ticks[0])

    for tick in ticks:
        out.put(pen.block((2, room), theme.muted + "30"), midtop=(x_of(tick), top))
        percent = figure(tick, ".0%")
        words = text(pen, percent, 30 * zoom, theme.muted, width=field.width / len(ticks))
        out.put(words, center=(x_of(tick), field.bottom + AXIS * zoom / 2))
    rights = width - PADDING - column - PADDING / 2, width - PADDING
    for words_above, right in zip((EXACT.upper(), ACTUAL.upper()), rights, strict=True):
        heading = text(pen, words_above, 28 * zoom, theme.muted, track=2, width=column)
        out.put(heading, midright=(right, top / 2))
    _write_legend(pen, out, top / 2, 28 * zoom)
    for number, spread in enumerate(spreads):
        y, usual = top + (number + 0.5) * pitch, spread.low <= spread.actual <= spread.high
        if number % 2 == 0:
            out.put(pen.block((width - 8, pitch), theme.stripe), center=(width / 2, y))
        out.put(text(pen, spread.label, lettering, width=names), midleft=(PADDING, y))
        band = max(6, x_of(spread.high) - x_of(spread.low)), lettering * 0.8
        out.put(_band(pen, band), midleft=(x_of(spread.low), y))
        out.put(_exact(pen, lettering * 1.3), center=(x_of(spread.exact), y))
        out.put(_actual(pen, lettering * 0.8, usual), center=(x_of(spread.actual), y))
        exact = text(pen, figure(spread.exact, ".2%"), lettering, width=column)
        out.put(exact, midright=(rights[0], y))
        ink = theme.accent if usual else theme.bad
        actual = text(pen, figure(spread.actual, ".2%"), lettering, ink, Font.HEAVY, width=column)
        out.put(actual, midright=(rights[1], y))
    return out


def _write_legend(pen: Pen, out: Image, y: float, size: float) -> None:
    x = float(PADDING)
    for mark, words in (
        (_actual(pen, size, True), ACTUAL),
        (_exact(pen, size * 1.2), EXACT),
        (_band(pen, (size * 2, size * 0.8)), tr("Best play, 19 times in 20")),
    ):
        x = out.put(mark, midleft=(x, y)).right + 12
        x = out.put(text(pen, words, size, pen.theme.muted), midleft=(x, y)).right + 40


def _band(pen: Pen, size: Size) -> Image:
    return pen.plate(size, pen.theme.cool, pen.theme.glow, 6, 2)


def _exact(pen: Pen, height: float) -> Image:
    return pen.block((4, height), pen.theme.bright)


def _actual(pen: Pen, side: float, usual: bool) -> Image:
    fill = pen.theme.highlight if usual else pen.theme.bad
    return pen.plate((side, side), fill, pen.theme.on_highlight, side if usual else 2, 2)
