"""The strip along the bottom: Win, Bet and Credits, over the five soft keys."""

from functools import partial

from msgspec.structs import replace
from pygame import FRect

from kiosk.buttons import HOLDS
from kiosk.cabinet.state import Speed
from kiosk.cabinet.view import SoftKey, View
from kiosk.money import credits_text
from kiosk.screen import kept_layer
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import label, measure, split_lines, text
from kiosk.screen.art.ornaments import arrow, status_mark
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import counter
from kiosk.text import BULLET, joined, pgettext, tr

METER_TOP, METER_HEIGHT, METER_PADDING = 13, 80, 24
DIGIT_WIDTH, USUAL_DIGITS = 44, 4  # of the room that a note leaves for the figure
KEY_TOP, KEY_HEIGHT, KEY_CORNER = 105, 71, 16
WIN, BET = pgettext("meter", "WIN"), pgettext("meter", "BET")
CREDITS, FREE_CREDITS = pgettext("meter", "CREDITS"), pgettext("meter", "FREE CREDITS")
CHIPS = pgettext("meter", "PRACTICE CHIPS")
TWO_LINES = 0.72  # the size of a name that takes two lines, as a share of the usual


def draw(canvas: Canvas, view: View) -> None:
    kept_layer.draw(canvas, "meters", replace(view, table=None), partial(meters, view=view))
    kept_layer.draw(canvas, "soft keys", (view.keys, view.speed), partial(soft_keys, view=view))


def soft_keys(canvas: Canvas, view: View) -> None:
    pen, grid = canvas.pen, canvas.grid
    for place, (button, key) in enumerate(zip(HOLDS, view.keys, strict=True)):
        box = key_row(canvas)
        box.width, box.centerx = grid.span(), grid.column(place)
        arrows = list(Speed).index(view.speed) + 1 if key.sets_speed else 0
        canvas.put(_soft_key(pen, box.size, key, arrows), topleft=box.topleft)
        canvas.touchable(box, button)


def meters(canvas: Canvas, view: View) -> None:
    background(canvas)
    note = tr("Trainer on") if view.trainer_on and not view.chips_of else ""
    meter(canvas, meter_box(canvas, 0.5, 2), WIN, view.win, view.win > 0, note)
    meter(canvas, meter_box(canvas, 2, 1), BET, view.stake)
    credit_meter(canvas, meter_box(canvas, 3.5, 2), view)


def background(canvas: Canvas) -> None:
    box = canvas.grid.bottom_bar
    canvas.put(strip(canvas.pen, box.size), topleft=box.topleft)


def meter_box(canvas: Canvas, centre: float, columns: int) -> FRect:
    grid = canvas.grid
    top, width = grid.bottom_bar.top + METER_TOP * grid.zoom, grid.span(columns)
    return FRect(grid.column(centre) - width / 2, top, width, METER_HEIGHT * grid.zoom)


def key_row(canvas: Canvas) -> FRect:
    grid = canvas.grid
    top = grid.bottom_bar.top + KEY_TOP * grid.zoom
    return FRect(grid.table.left, top, grid.table.width, KEY_HEIGHT * grid.zoom)


def credit_meter(canvas: Canvas, box: FRect, view: View) -> None:
    currency = canvas.settings.cabinet.currency
    if view.chips_of:
        meter(canvas, box, CHIPS, view.credits, note=view.chips_of)
    elif view.free_play:
        kept = tr("{amount} PAID CREDITS KEPT", amount=credits_text(view.coins_waiting))
        note = joined(BULLET, (view.player, kept if view.coins_waiting else ""))
        meter(canvas, box, FREE_CREDITS, view.credits, note=note)
    else:
        money = currency.text(view.credits) if currency else ""
        meter(canvas, box, CREDITS, view.credits, note=money)


def meter(
    canvas: Canvas, box: FRect, name: str, amount: int, lit: bool = False, note: str = ""
) -> None:
    theme = canvas.theme
    pen, zoom = canvas.pen, box.height / METER_HEIGHT
    canvas.put(meter_panel(pen, box.size, lit), center=box.center)
    left, most = box.left + METER_PADDING, box.width * 0.36
    size, rise = (24 * zoom, 19 * zoom) if note else (32 * zoom, 0)
    heading = label(pen, name, size, theme.accent if lit else theme.muted, track=3, width=most)
    taken = canvas.put(heading, midleft=(left, box.centery - rise)).right
    if note:
        figure = DIGIT_WIDTH * zoom * max(USUAL_DIGITS, len(credits_text(amount)))
        spare = max(most, box.width - 3 * METER_PADDING - figure)
        money = label(pen, note, 36 * zoom, theme.subtitle, width=spare)
        taken = max(taken, canvas.put(money, midleft=(left, box.centery + 15 * zoom)).right)
    room = box.right - taken - 1.5 * METER_PADDING
    ink = theme.highlight if lit else theme.text
    counter.draw(
        canvas, amount, 72 * zoom, ink, room, midright=(box.right - METER_PADDING, box.centery)
    )


@cached
def strip(pen: Pen, size: Size) -> Image:
    out = pen.block((size[0], size[1] + 2), pen.theme.bar)
    out.put(pen.block((size[0], 3), pen.theme.bar_line, across=True), topleft=(0, 0))
    return out.opaque()


@cached
def meter_panel(pen: Pen, size: Size, lit: bool) -> Image:
    if lit:
        glow = pen.theme.highlight_line + "60"
        return pen.plate(size, pen.theme.meter, pen.theme.highlight).glowing(glow, 12)
    return pen.plate(size, pen.theme.meter, pen.theme.quiet_rim, line=2)


@cached
def _soft_key(pen: Pen, size: Size, soft: SoftKey, arrows: int) -> Image:
    """One key. Its bottom corners fall off the screen, so it points at its button."""
    theme = pen.theme
    (width, height), lit = size, soft.lit
    whole = (width, height + KEY_CORNER + 3)
    if lit:
        rim = (theme.bright, theme.good) if soft.best else theme.key_rim
        key = pen.plate(whole, theme.coach if soft.best else theme.key, rim, KEY_CORNER, 2)
        if not theme.flat:
            gloss = theme.bright + "48", theme.bright + "08"
            key.put(pen.box((width - 10, height * 0.42), 12).painted(gloss), midtop=(width / 2, 5))
    else:
        key = pen.plate(whole, theme.key_off, theme.key_off_rim, KEY_CORNER, 2)
    marks = [arrow(pen, 24, theme.key_mark if lit else theme.disabled)] * arrows
    if soft.best:
        marks.append(status_mark(pen, height * 0.56, True))
    taken = sum(mark.width for mark in marks) + 12 * bool(marks)
    size_of_words = 38 * height / KEY_HEIGHT
    lit_ink = theme.text if soft.best else theme.key_text
    ink, room = lit_ink if lit else theme.disabled, width - 28 - taken
    name = _key_name(pen, soft.label.upper(), size_of_words, ink, room)
    end = key.put(name, center=((width - taken) / 2, height / 2 + 2)).move(12, 0).midright
    for mark in marks:
        end = key.put(mark, midleft=end).midright
    out = pen.blank((width, height + 1))
    out.put(key, topleft=(0, 0))
    return out


def _key_name(pen: Pen, words: str, size: float, ink: str, room: float) -> Image:
    words = pen.language.say(words)
    if measure(pen, words, size, track=2) * TWO_LINES <= room or " " not in words:
        return text(pen, words, size, ink, track=2, width=room)
    size *= TWO_LINES
    out = pen.blank((room, 2.3 * size))
    for line, drop in zip(split_lines(words, 2), (-size / 2, size / 2), strict=False):
        out.put(text(pen, line, size, ink, width=room), center=(room / 2, out.height / 2 + drop))
    return out
