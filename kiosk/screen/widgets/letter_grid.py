"""The letters that a name is spelt from, each of which can be touched, under the name so far."""

from math import ceil

from pygame import FRect

from kiosk.cabinet.page_content import LetterGrid
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.keyboard_and_pointer import LETTER_TARGET
from kiosk.text import pgettext

GAP, NAME_SHARE, TALLEST = 12, 0.26, 1.25  # the last is a key's height, in its widths
SPACE = pgettext("a key", "SPACE")


def draw(canvas: Canvas, box: FRect, grid: LetterGrid) -> None:
    pitch = min(box.width / grid.most, box.height * NAME_SHARE / TALLEST)
    slot = pitch - GAP, pitch * TALLEST - GAP
    for place in range(grid.most):
        x = box.centerx + (place - (grid.most - 1) / 2) * pitch
        image = _slot(canvas.pen, slot, grid.text[place : place + 1], place == len(grid.text))
        canvas.put(image, midtop=(x, box.top))
    top = box.top + pitch * TALLEST + GAP
    draw_keys(canvas, FRect(box.left, top, box.width, box.bottom - top), grid)


def draw_keys(canvas: Canvas, box: FRect, grid: LetterGrid) -> None:
    rows = ceil(len(grid.letters) / grid.columns)
    across = box.width / grid.columns
    down = min(box.height / rows, across * TALLEST)
    for place, letter in enumerate(grid.letters):
        row, column = divmod(place, grid.columns)
        key = FRect(box.left + column * across, box.centery + (row - rows / 2) * down, across, down)
        image = _key(canvas.pen, (across - GAP, down - GAP), letter, place == grid.cursor)
        canvas.put(image, center=key.center)
        canvas.touchable(key, LETTER_TARGET + letter)


@cached
def _slot(pen: Pen, size: Size, letter: str, next_up: bool) -> Image:
    theme = pen.theme
    out = pen.plate(size, theme.meter, theme.highlight if next_up else theme.quiet_rim, line=4)
    out.put(text(pen, letter, size[1] * 0.74, font=Font.HEAVY, width=size[0] - 12))
    return out


@cached
def _key(pen: Pen, size: Size, letter: str, chosen: bool) -> Image:
    theme = pen.theme
    fill, rim = (
        (theme.pale_highlight, theme.bright) if chosen else (theme.letter_key, theme.key_rim)
    )
    out, ink = pen.plate(size, fill, rim, line=2), theme.on_highlight if chosen else theme.text
    words, lettering = (SPACE, size[1] * 0.36) if letter == " " else (letter, min(size) * 0.68)
    out.put(text(pen, words, lettering, ink, Font.HEAVY, width=size[0] - 14))
    return out
