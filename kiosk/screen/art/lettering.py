"""Words as pictures. Given a width, they shrink until they fit it."""

import math
from enum import StrEnum
from functools import lru_cache

import pygame
from pygame import Vector2

from kiosk.bundled_files import bundled
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.palette import GOLD, IVORY, Fill
from kiosk.screen.art.pen import Pen

SMALLEST_PIXELS = 4
SHORTEST_LAST_LINE = 12
LINE_SPACING, MINOR_LINE = 1.02, 0.5
MINOR_WORDS = ("or", "and", "of", "the")
CAPITAL_HEIGHT = 0.71  # of the font's size, in all three faces


class Face(StrEnum):
    BOLD = "RobotoCondensed_700Bold.ttf"
    BLACK = "RobotoCondensed_900Black.ttf"
    DISPLAY = "AbrilFatface_400Regular.ttf"


def text(
    pen: Pen,
    words: str,
    size: float,
    fill: Fill = IVORY,
    face: Face = Face.BOLD,
    track: float = 0,
    width: float = math.inf,
) -> Image:
    """It has equal room above and below its capitals, so it centres by eye."""
    words = _printable(words)
    face = _able_to_write(words, face)
    shrink = min(1, width / max(1, measure(pen, words, size, face, track)))
    while True:
        mask = _mask(pen, words, size * shrink, face, track * shrink)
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
    face: Face = Face.DISPLAY,
    track: float = 0,
    width: float = math.inf,
) -> Image:
    """Gold letters on a bronze extrusion, in a dark outline."""
    letters = text(pen, words, size, GOLD, face, track, width - size / 6)
    edge, depth = max(1.6, letters.height / 44), max(1.6, letters.height / 27)
    outlined = letters.padded(edge + depth).painted("#00000000")
    middle = Vector2(outlined.middle) - (0, depth / 2)
    dark, bronze = letters.painted("#1C0C02"), letters.painted("#8A4E0C")
    for drop in (0, depth):
        for angle in range(0, 360, 30):
            outlined.put(dark, center=middle + Vector2(0, drop) + Vector2(edge, 0).rotate(angle))
    for drop in (depth / 3, depth * 2 / 3, depth):
        outlined.put(bronze, center=middle + Vector2(0, drop))
    outlined.put(letters.painted("#FFFFF0"), center=middle - (0, edge / 3))
    outlined.put(letters, center=middle)
    return outlined


def gilded_block(pen: Pen, words: str, room: Size, size: float, most_lines: int = 3) -> Image:
    """A title over as many lines as lets its letters be largest."""

    def heights(lines: list[str]) -> list[float]:
        return [MINOR_LINE if line in MINOR_WORDS else LINE_SPACING for line in lines]

    def fitting_size(lines: list[str]) -> float:
        widest = max(measure(pen, line, size, Face.DISPLAY) for line in lines) + size / 5
        return min(size, size * room[0] / widest, room[1] / (sum(heights(lines)) + 0.25))

    lines = max((shared_out(words, n) for n in range(1, most_lines + 1)), key=fitting_size)
    size = fitting_size(lines)
    out = pen.blank(room)
    y = (room[1] - size * sum(heights(lines))) / 2
    for line, height in zip(lines, heights(lines), strict=True):
        centre = room[0] / 2, y + size * height / 2
        if line in MINOR_WORDS:
            out.put(text(pen, line, size * height, IVORY, Face.DISPLAY), center=centre)
        else:
            out.lay(gilded(pen, line, size, width=room[0]), size / 30, center=centre)
        y += size * height
    return out


def measure(pen: Pen, words: str, size: float, face: Face = Face.BOLD, track: float = 0) -> float:
    words = _printable(words)
    font = _font(_able_to_write(words, face), _pixels(pen, size))
    return font.size(words)[0] / pen.scale + track * len(words)


def wrapped(pen: Pen, words: str, size: float, width: float) -> list[str]:
    lines: list[str] = []
    for word in words.split():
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


def shared_out(words: str, count: int) -> list[str]:
    """At most so many lines, by joining the shortest neighbours."""
    lines = words.split() or [""]
    while len(lines) > count:
        first = min(range(len(lines) - 1), key=lambda n: len(lines[n]) + len(lines[n + 1]))
        lines[first : first + 2] = [" ".join(lines[first : first + 2])]
    return lines


def _mask(pen: Pen, words: str, size: float, face: Face, track: float) -> Image:
    pixels = _pixels(pen, size)
    font, gap = _font(face, pixels), round(track * pen.scale)
    parts = [part for part in (words if gap else [words]) if font.size(part)[0]]
    pieces = [font.render(part, True, "white") for part in parts]
    capital, room = round(pixels * CAPITAL_HEIGHT), round(pixels * 0.27)
    width = sum(piece.width + gap for piece in pieces) - gap
    mask = pygame.Surface((max(1, width), capital + 2 * room), pygame.SRCALPHA)
    x = 0
    for piece in pieces:
        mask.blit(piece, (x, room + capital - font.get_ascent()))
        x += piece.width + gap
    return Image(mask, pen.scale)


def _printable(words: str) -> str:
    """A log line may hold anything that came down a wire, and SDL refuses some of it."""
    return words if words.isprintable() else "".join(c if c.isprintable() else " " for c in words)


def _able_to_write(words: str, face: Face) -> Face:
    """The display face has Latin letters only."""
    return Face.BLACK if face is Face.DISPLAY and max(words, default="") > "\u017f" else face


def _pixels(pen: Pen, size: float) -> int:
    return max(SMALLEST_PIXELS, round(size * pen.scale))


@lru_cache(maxsize=24)
def _font(face: Face, pixels: int) -> pygame.font.Font:
    return pygame.font.Font(bundled("assets", "fonts", face), pixels)
