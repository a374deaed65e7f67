"""The card table: its cloth, its rail, what is printed on it, and chips."""

from random import Random

import pygame
from pygame import Vector2

from kiosk.money import CREDIT
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, text
from kiosk.screen.art.ornaments import SUIT_ORDER, pip
from kiosk.screen.art.palette import CREAM, IVORY
from kiosk.screen.art.pen import Pen

PRINT_INK, PALE_INK = "#F5DE96", "#DDF0E0"
PRINT_SIZE: Size = (1700, 250)
PRINT_HUB = Vector2(PRINT_SIZE[0] / 2, -1800)
HEADLINE_RADIUS, RULE_RADIUS, BAND_RADIUS = 1884, 1942, 2000
BAND_DEGREES, BAND_HALF_WIDTH = 23, 28
CHIP, CHIP_THICKNESS, MOST_CHIPS = 112, 9, 7
CHIP_COLOURS = {
    1000: "#C77A0A",
    500: "#6A2AA8",
    100: "#16161E",
    25: "#0B7A3B",
    5: "#C8142D",
    1: "#1B4FC8",
}


@cached
def felt(pen: Pen, size: Size) -> Image:
    out = pen.wash(size, ("#0F7D4B", "#0C6A40", "#084D30", "#032416"), (0.5, 0.42), 0.8)
    nap, scatter = pygame.Surface((48, 48), pygame.SRCALPHA), Random(0)
    for _ in range(nap.width * nap.height // 3):
        nap.set_at((scatter.randrange(nap.width), scatter.randrange(nap.height)), (0, 0, 0, 12))
    out.tile(nap)
    return out


@cached
def printing(pen: Pen, headline: str, rule: str, band: str) -> Image:
    out = pen.blank(PRINT_SIZE)
    inner, outer = BAND_RADIUS - BAND_HALF_WIDTH, BAND_RADIUS + BAND_HALF_WIDTH
    corners = ((inner, -1), (inner, 1), (outer, 1), (outer, -1))
    a, b, c, d = ("{} {}".format(*_on_arc(radius, side * BAND_DEGREES)) for radius, side in corners)
    cap = f"A{BAND_HALF_WIDTH} {BAND_HALF_WIDTH} 0 0 1"
    path = f"M{a}A{inner} {inner} 0 0 0 {b}{cap} {c}A{outer} {outer} 0 0 1 {d}{cap} {a}"
    style = f'fill-opacity=".16" stroke="{PRINT_INK}" stroke-opacity=".8" stroke-width="3"'
    out.put(pen.svg(PRINT_SIZE, f'<path d="{path}" {style}/>'))
    fine = pen.times(2)
    _set_on_arc(
        out, [text(fine, c, 62, PRINT_INK, Face.DISPLAY) for c in headline], HEADLINE_RADIUS, 5
    )
    _set_on_arc(out, [text(fine, c, 30, PALE_INK) for c in rule], RULE_RADIUS, 5)
    _set_on_arc(out, [text(fine, c, 34, PRINT_INK) for c in band], BAND_RADIUS, 10)
    for place, suit in enumerate(SUIT_ORDER):
        for degrees in (13.5 + 2.8 * place, -13.5 - 2.8 * place):
            mark = pip(fine, suit, 30, PRINT_INK).turned(-degrees, pen.scale, PRINT_INK)
            out.put(mark, center=_on_arc(BAND_RADIUS, degrees))
    return out


@cached
def wager(pen: Pen, amount: int) -> Image:
    """The betting ring, and a stack of chips on it."""
    out = pen.blank((CHIP + 64, CHIP + 88))
    out.put(pen.box((CHIP + 52, CHIP + 52), CHIP, 3).painted(PRINT_INK + "B0"))
    chips, left = [], amount // CREDIT
    for value in CHIP_COLOURS:
        count, left = divmod(left, value)
        chips += [value] * min(count, MOST_CHIPS)
    chips = chips[:MOST_CHIPS]
    for number, value in enumerate(chips):
        face = _chip(pen, value)
        edge = Image(face.surface.copy(), pen.scale)
        edge.surface.fill("#A8A8A8", special_flags=pygame.BLEND_RGB_MULT)
        x = out.width / 2 + (0, 3, -2, 1)[number % 4]
        y = out.height / 2 + CHIP_THICKNESS * (len(chips) / 2 - number)
        out.lay(edge.painted("#1A0508"), 2, center=(x, y + 1))
        for rise in range(0, CHIP_THICKNESS - 2, 2):
            out.put(edge, center=(x, y - rise))
        out.put(face, center=(x, y - CHIP_THICKNESS + 2))
    return out


def _chip(pen: Pen, value: int) -> Image:
    colour = CHIP_COLOURS[value]
    body = (
        f'<g transform="translate(56 56)"><circle r="55" fill="{colour}"/>'
        f'<g fill="none" stroke="{IVORY}">'
        '<circle r="48" stroke-width="14" stroke-dasharray="15 22.7"/>'
        '<circle r="36" stroke-width="1.5" stroke-dasharray="4 3.54"/></g>'
        f'<circle r="31" fill="{IVORY}"/>'
        '<circle r="55" fill="none" stroke="#000" stroke-opacity=".4" stroke-width="1.5"/></g>'
    )
    out = pen.svg((CHIP, CHIP), body, (112, 112))
    out.put(text(pen, str(value), 46, colour, Face.BLACK, width=52))
    return out


@cached
def rail(pen: Pen, right: bool) -> Image:
    """The padded corner that curves in at one side."""
    if right:
        return Image(pygame.transform.flip(rail(pen, False).surface, True, False), pen.scale)
    size, curve = (330, 440), "M-40 0Q40 270 250 470"

    def stroke(width: float, shift: float = 0) -> Image:
        line = f'fill="none" stroke="#fff" stroke-width="{width}" transform="translate({shift})"'
        return pen.svg(size, f'<path d="{curve}" {line}/>')

    out = pen.blank(size)
    out.put(stroke(40).halo(24, "#000000C0"))
    leather = pen.block(size, "#1A0B06")
    leather.put(stroke(44, -80).halo(20, "#7A4424"))
    out.put(pen.svg(size, f'<path d="{curve}H-40Z"/>').painted(leather))
    out.put(stroke(9).painted("#B98A2A"))
    out.put(stroke(2, 2).painted(CREAM))
    return out


def _set_on_arc(out: Image, letters: list[Image], radius: float, track: float) -> None:
    along = -sum(letter.width + track for letter in letters) / 2
    for letter in letters:
        degrees = 57.3 * (along + (letter.width + track) / 2) / radius
        out.put(letter.turned(-degrees, out.scale, PRINT_INK), center=_on_arc(radius, degrees))
        along += letter.width + track


def _on_arc(radius: float, degrees: float) -> Vector2:
    """Degrees to the right of straight down."""
    return PRINT_HUB + Vector2(0, radius).rotate(-degrees)
