"""The one line that says what happened, and what to do next."""

from pygame import FRect

from kiosk.buttons import Button
from kiosk.cabinet.state import Mode
from kiosk.money import credits_text
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, gilded, text
from kiosk.screen.art.ornaments import sparkle
from kiosk.screen.art.palette import NIGHT, STEEL
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown

HEIGHT = 70
TURN_SECONDS = 2.0  # a win keeps the line for two turns in three
SPARKLES = ((56, 44), (108, 32), (150, 22), (182, 14))  # distance from the words, and size


def box_above(canvas: Canvas, bottom: float) -> FRect:
    table, height = canvas.grid.table, HEIGHT * canvas.grid.zoom
    return FRect(table.left, bottom - height, table.width, height)


def draw(canvas: Canvas, box: FRect, shown: Shown) -> None:
    view = shown.view
    result = view.table.message if view.table and not view.in_round else ""
    words, cheered = [view.prompt], False
    if view.mode is Mode.PLAY and view.help_page is None and view.table and not view.in_round:
        if not shown.cheer:
            words = [result or "No win", view.prompt]
            if view.win:
                words.insert(1, f"{credits_text(view.win)} back")
        elif shown.count:
            words, cheered = [result], True
        elif canvas.clock.beat(TURN_SECONDS, shown.settled_at) % 3 < 2:
            amount = credits_text(view.win)
            said = result.lower().endswith("you win")
            words, cheered = [f"{result} {amount}"] if said else [result, f"Win {amount}"], True
    say(canvas, box, "  •  ".join(filter(None, words)), cheered)


def say(canvas: Canvas, box: FRect, words: str, cheered: bool = False) -> None:
    canvas.put(_banner(canvas.pen, box.size, words.upper(), cheered), center=box.center)
    canvas.touchable(box, Button.DEAL)  # so that a touch screen needs no buttons


@cached
def _banner(pen: Pen, size: Size, words: str, cheered: bool) -> Image:
    width, height = size
    tint, edge = ("#C8142D", "#FFF6CF") if cheered else (NIGHT, STEEL)
    out = pen.block(size, (tint + "00", tint + "E0", tint, tint + "E0", tint + "00"), across=True)
    rule = pen.block((width, 2), (edge + "00", edge, edge + "00"), across=True)
    out.put(rule, topleft=(0, 0))
    out.put(rule, bottomleft=(0, out.height))
    zoom = height / HEIGHT
    if not cheered:
        out.put(text(pen, words, 40 * zoom, track=3, width=width * 0.92))
        return out
    line = out.put(gilded(pen, words, 58 * zoom, Face.BLACK, 4, width - 2.2 * SPARKLES[-1][0]))
    for distance, side in SPARKLES:
        out.put(sparkle(pen, side), center=(line.left - distance, height / 2))
        out.put(sparkle(pen, side), center=(line.right + distance, height / 2))
    return out
