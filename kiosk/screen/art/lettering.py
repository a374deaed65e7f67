"""Words as pictures, in the pen's language. Given a width, they shrink until they fit it."""

import math
import re
from collections.abc import Iterator
from enum import StrEnum

import pygame
from pygame import Vector2

from kiosk.screen.art import fonts
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import CLASSIC, Fill
from kiosk.text import pgettext

SMALLEST_PIXELS = 4
SHORTEST_LAST_LINE = 12
LINE_SPACING, LOOSE_SPACING, MINOR_LINE = 1.02, 1.16, 0.5
MINOR_WORDS = pgettext("words that a title has in small letters", "or and of the")
WORD = re.compile(r"[^ \t\n\r]+")  # a no-break space, as in "3,50 €", stays inside its word


class Font(StrEnum):
    """Each value is a field of the theme."""

    BODY = "body_font"
    HEAVY = "heavy_font"
    TITLE = "title_font"
    RANK = "rank_font"


def text(
    pen: Pen,
    words: str,
    size: float,
    fill: Fill | None = None,
    font: Font = Font.BODY,
    track: float = 0,
    width: float = math.inf,
) -> Image:
    """One line. It has equal room above and below its capitals, so it centres by eye."""
    words, fill = _printable(pen.language.say(words)), fill or pen.theme.text
    shrink = min(1, width / max(1, measure(pen, words, size, font, track)))
    while True:
        mask = _mask(pen, words, size * shrink, font, track * shrink)
        if mask.width <= width or size * shrink * pen.scale <= SMALLEST_PIXELS:
            break
        shrink *= 0.96  # hinting rounds each letter, so widths are not quite in proportion
    if mask.width > width:
        mask = mask.resized((width, mask.height))
    return mask.paint(fill if isinstance(fill, str) else (fill[0], *fill, fill[-1]))


label = cached(text)


def gilded(
    pen: Pen,
    words: str,
    size: float,
    font: Font = Font.TITLE,
    track: float = 0,
    width: float = math.inf,
) -> Image:
    """Raised letters in the theme's manner, with a bevel and a dark outline."""
    letters = text(pen, words, size, pen.theme.title_fill, font, track, width - size / 6)
    edge, depth = max(1.6, letters.height / 44), max(1.6, letters.height / 27)
    outlined = letters.padded(edge + depth).painted("#00000000")
    shade = Vector2(pen.theme.title_shade)
    steps, shade = 3 * round(shade.length()), shade * depth
    middle = outlined.middle - shade / 2
    dark, bevel = letters.painted(pen.theme.title_outline), letters.painted(pen.theme.bevel)
    for corner in (middle, middle + shade):
        for angle in range(0, 360, 30):
            outlined.put(dark, center=corner + Vector2(edge, 0).rotate(angle))
    for step in range(1, steps + 1):
        outlined.put(bevel, center=middle + shade * step / steps)
    outlined.put(letters.painted(pen.theme.title_glint), center=middle - (0, edge / 3))
    outlined.put(letters, center=middle)
    return outlined


def gilded_block(pen: Pen, words: str, room: Size, size: float, most_lines: int = 3) -> Image:
    """A title over as many lines as lets its letters be largest."""
    words, minor = pen.language.say(words), pen.language.say(MINOR_WORDS).split()

    def heights(lines: list[str]) -> list[float]:
        loose = len(lines) > 1 and not words.isascii()  # for accents, above and below
        spacing = LOOSE_SPACING if loose else LINE_SPACING
        return [MINOR_LINE if line in minor else spacing for line in lines]

    def fitting_size(lines: list[str]) -> float:
        widest = max(measure(pen, line, size, Font.TITLE) for line in lines) + size / 5
        return min(size, size * room[0] / widest, room[1] / (sum(heights(lines)) + 0.25))

    lines = max((split_lines(words, n) for n in range(1, most_lines + 1)), key=fitting_size)
    size = fitting_size(lines)
    out = pen.blank(room)
    y = (room[1] - size * sum(heights(lines))) / 2
    for line, height in zip(lines, heights(lines), strict=True):
        centre = room[0] / 2, y + size * height / 2
        if line in minor:
            out.put(text(pen, line, size * height, pen.theme.text, Font.TITLE), center=centre)
        else:
            out.lay(gilded(pen, line, size, width=room[0]), size / 30, center=centre)
        y += size * height
    return out


def measure(pen: Pen, words: str, size: float, font: Font = Font.BODY, track: float = 0) -> float:
    words = _printable(pen.language.say(words))
    parts = _parts(pen, words, size, font, spaced=False)
    return sum(loaded.size(part)[0] for loaded, part in parts) / pen.scale + track * len(words)


def wrapped(pen: Pen, words: str, size: float, width: float) -> list[str]:
    lines: list[str] = []
    for word in WORD.findall(pen.language.say(words)):
        if lines and measure(pen, f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    while len(lines) > 1 and len(lines[-1]) < SHORTEST_LAST_LINE < len(lines[-2]) / 3:
        kept, _, moved = lines[-2].rpartition(" ")
        lines[-2:] = kept, f"{moved} {lines[-1]}"
    return lines


def fitted(
    pen: Pen, words: str, size: float, room: Size, leading: float = 1.2
) -> tuple[list[str], float]:
    """The lines, and the largest lettering up to `size` at which they fit."""
    while True:
        lines = wrapped(pen, words, size, room[0])
        if len(lines) * size * leading <= room[1] or size * pen.scale <= SMALLEST_PIXELS:
            return lines, size
        size *= 0.94


def split_lines(words: str, count: int) -> list[str]:
    """Translated words on at most so many lines, by joining the shortest neighbours."""
    lines = WORD.findall(words) or [""]
    while len(lines) > count:
        first = min(range(len(lines) - 1), key=lambda n: len(lines[n]) + len(lines[n + 1]))
        lines[first : first + 2] = [" ".join(lines[first : first + 2])]
    return lines


def _mask(pen: Pen, words: str, size: float, font: Font, track: float) -> Image:
    pixels, gap = _pixels(pen, size), round(track * pen.scale)
    pieces = [
        (loaded.render(part, True, "white"), loaded.get_ascent())
        for loaded, part in _parts(pen, words, size, font, spaced=bool(gap))
        if loaded.size(part)[0]
    ]
    capital, room = round(pixels * fonts.CAPITAL_HEIGHT), round(pixels * 0.27)
    width = sum(piece.width + gap for piece, _ in pieces) - gap
    mask = pygame.Surface((max(1, width), capital + 2 * room), pygame.SRCALPHA)
    x = 0
    for piece, ascent in pieces:
        mask.blit(piece, (x, room + capital - ascent))
        if not words.isascii():
            _squeeze_accents(mask, x, room, piece, ascent - capital)
        x += piece.width + gap
    return pen.image(mask)


def _squeeze_accents(
    mask: pygame.Surface, x: int, room: int, piece: pygame.Surface, top_of_capitals: int
) -> None:
    """Redraws, flatter, any that a font sets higher than the room above the capitals."""
    top = piece.get_bounding_rect().top
    if room < top_of_capitals - top <= piece.height - top:
        accents = piece.subsurface(0, top, piece.width, top_of_capitals - top)
        mask.fill(0, (x, 0, piece.width, room))
        mask.blit(pygame.transform.smoothscale(accents, (piece.width, room)), (x, 0))


def _printable(words: str) -> str:
    """With spaces for what SDL refuses, since a log line may hold whatever came down a wire."""
    return words if words.isprintable() else "".join(c if c.isprintable() else " " for c in words)


def _parts(
    pen: Pen, words: str, size: float, font: Font, spaced: bool
) -> Iterator[tuple[pygame.font.Font, str]]:
    """What to draw, from left to right. Only Latin letters are spaced, as others may join up."""
    for run in fonts.runs(words, getattr(pen.theme, font)):
        loaded = fonts.opened(run.path, _pixels(pen, size), run.right_to_left, run.script)
        apart = spaced and (run.words.isascii() or all(map(_is_bundled, run.words)))
        for part in run.words if apart and not run.right_to_left else [run.words]:
            yield loaded, part


def _is_bundled(letter: str) -> bool:
    return fonts.has(CLASSIC.heavy_font, letter)


def _pixels(pen: Pen, size: float) -> int:
    return max(SMALLEST_PIXELS, round(size * pen.scale))
