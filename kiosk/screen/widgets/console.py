"""The strip along the bottom: Win, Bet and Credits, over the five soft keys."""

from pygame import FRect

from kiosk.buttons import HOLDS
from kiosk.cabinet.state import Speed
from kiosk.cabinet.view import SoftKey, View
from kiosk.money import credits_text
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, label, measure, shared_out, text
from kiosk.screen.art.ornaments import arrow, verdict
from kiosk.screen.art.palette import (
    AMBER,
    CREAM,
    DIM,
    GOLD,
    IVORY,
    JADE,
    MINT,
    MIST,
    NAVY,
    STEEL,
    WHITE,
)
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas

METER_TOP, METER_HEIGHT, METER_PADDING = 13, 80, 24
KEY_TOP, KEY_HEIGHT, KEY_CORNER = 105, 71, 16
KEY_BLUE = ("#3C68F0", "#1A3CBC", "#0C1F78")
TWO_LINES = 0.72  # the size of a name that takes two lines, as a share of the usual


def draw(canvas: Canvas, view: View) -> None:
    meters(canvas, view)
    soft_keys(canvas, view)


def soft_keys(canvas: Canvas, view: View) -> None:
    pen, grid = canvas.pen, canvas.grid
    for place, (button, key) in enumerate(zip(HOLDS, view.keys, strict=True)):
        box = key_row(canvas)
        box.width, box.centerx = grid.span(), grid.column(place)
        arrows = list(Speed).index(view.speed) + 1 if key.sets_speed else 0
        canvas.put(_soft_key(pen, box.size, key, arrows), topleft=box.topleft)
        canvas.touchable(box, button)


def meters(canvas: Canvas, view: View) -> None:
    ground(canvas)
    meter(canvas, meter_box(canvas, 0.5, 2), "WIN", view.win, lit=view.win > 0)
    meter(canvas, meter_box(canvas, 2, 1), "BET", view.stake)
    credit_meter(canvas, meter_box(canvas, 3.5, 2), view)


def ground(canvas: Canvas) -> None:
    box = canvas.grid.console
    canvas.put(strip(canvas.pen, box.size), topleft=box.topleft)


def meter_box(canvas: Canvas, centre: float, columns: int) -> FRect:
    grid = canvas.grid
    top, width = grid.console.top + METER_TOP * grid.zoom, grid.span(columns)
    return FRect(grid.column(centre) - width / 2, top, width, METER_HEIGHT * grid.zoom)


def key_row(canvas: Canvas) -> FRect:
    grid = canvas.grid
    top = grid.console.top + KEY_TOP * grid.zoom
    return FRect(grid.table.left, top, grid.table.width, KEY_HEIGHT * grid.zoom)


def credit_meter(canvas: Canvas, box: FRect, view: View) -> None:
    currency = canvas.settings.cabinet.currency
    if view.free_play:
        kept = f"{credits_text(view.coins_waiting)} PAID, KEPT" * bool(view.coins_waiting)
        meter(canvas, box, "FREE CREDITS", view.credits, note=kept)
    else:
        money = currency.text(view.credits) if currency else ""
        meter(canvas, box, "CREDITS", view.credits, note=money)


def meter(
    canvas: Canvas, box: FRect, name: str, amount: int, lit: bool = False, note: str = ""
) -> None:
    pen, zoom = canvas.pen, box.height / METER_HEIGHT
    canvas.put(meter_glass(pen, box.size, lit), center=box.center)
    left, most = box.left + METER_PADDING, box.width * 0.36
    size, rise = (24 * zoom, 19 * zoom) if note else (32 * zoom, 0)
    heading = label(pen, name, size, AMBER if lit else MIST, track=3, width=most)
    taken = canvas.put(heading, midleft=(left, box.centery - rise)).right
    if note:
        money = label(pen, note, 36 * zoom, CREAM, width=most)
        taken = max(taken, canvas.put(money, midleft=(left, box.centery + 15 * zoom)).right)
    room = box.right - taken - 1.5 * METER_PADDING
    ink = GOLD if lit else IVORY
    figure = label(pen, credits_text(amount), 72 * zoom, ink, Face.BLACK, width=room)
    canvas.put(figure, midright=(box.right - METER_PADDING, box.centery))


@cached
def strip(pen: Pen, size: Size) -> Image:
    out = pen.block((size[0], size[1] + 2), ("#0A1238", "#02040F"))
    out.put(pen.block((size[0], 3), ("#5A3D0C", CREAM, "#5A3D0C"), across=True), topleft=(0, 0))
    return out.opaque()


@cached
def meter_glass(pen: Pen, size: Size, lit: bool) -> Image:
    glass = ("#01020C", "#0A1238")
    if lit:
        return pen.plate(size, glass, GOLD).glowing("#F2B63260", 12)
    return pen.plate(size, glass, ("#3A4A8C", STEEL), line=2)


@cached
def _soft_key(pen: Pen, size: Size, soft: SoftKey, arrows: int) -> Image:
    """Its bottom corners fall off the screen, so it points at its button."""
    (width, height), lit = size, soft.lit
    whole = (width, height + KEY_CORNER + 3)
    if lit:
        fill, rim = (JADE, (WHITE, MINT)) if soft.best else (KEY_BLUE, ("#DCE6FF", STEEL, NAVY))
        key = pen.plate(whole, fill, rim, KEY_CORNER, 2)
        gloss = pen.box((width - 10, height * 0.42), 12).painted(("#FFFFFF48", "#FFFFFF08"))
        key.put(gloss, midtop=(width / 2, 5))
    else:
        key = pen.plate(whole, "#0A1030", "#252F5E", KEY_CORNER, 2)
    marks = [arrow(pen, 24, AMBER if lit else DIM)] * arrows
    marks += [verdict(pen, height * 0.56, True)] * soft.best
    taken = sum(mark.width for mark in marks) + 12 * bool(marks)
    size_of_words = 38 * height / KEY_HEIGHT
    ink, room = IVORY if lit else DIM, width - 28 - taken
    name = _key_name(pen, soft.label.upper(), size_of_words, ink, room)
    end = key.put(name, center=((width - taken) / 2, height / 2 + 2)).move(12, 0).midright
    for mark in marks:
        end = key.put(mark, midleft=end).midright
    out = pen.blank((width, height + 1))
    out.put(key, topleft=(0, 0))
    return out


def _key_name(pen: Pen, words: str, size: float, ink: str, room: float) -> Image:
    if measure(pen, words, size, track=2) * TWO_LINES <= room or " " not in words:
        return text(pen, words, size, ink, track=2, width=room)
    size *= TWO_LINES
    out = pen.blank((room, 2.3 * size))
    for line, drop in zip(shared_out(words, 2), (-size / 2, size / 2), strict=False):
        out.put(text(pen, line, size, ink, width=room), center=(room / 2, out.height / 2 + drop))
    return out
