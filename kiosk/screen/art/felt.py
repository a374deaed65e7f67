"""The card table: its cloth, its rail, what is printed on it, and chips."""

import re
from random import Random

import pygame
from pygame import Vector2

from kiosk.money import CREDIT
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.ornaments import SUIT_ORDER, emblem, pip
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import Stops

PRINT_SIZE: Size = (1700, 250)
PRINT_HUB = Vector2(PRINT_SIZE[0] / 2, -1800)
HEADLINE_RADIUS, RULE_RADIUS, BAND_RADIUS = 1884, 1942, 2000
BAND_DEGREES, BAND_HALF_WIDTH = 23, 28
CHIP, CHIP_THICKNESS, MOST_CHIPS = 112, 9, 7
CHIP_VALUES = (1000, 500, 100, 25, 5, 1)


@cached
def felt(pen: Pen, size: Size, colours: Stops = ()) -> Image:
    out = pen.opaque_radial(size, colours or pen.theme.felt, (0.5, 0.42), 0.8)
    if pen.theme.flat:
        return textured(out, 64, pen.theme.muted + "0D")
    fleck = pygame.Color(pen.theme.shadow + "0C")
    nap, scatter = pygame.Surface((48, 48), pygame.SRCALPHA), Random(0)
    for _ in range(nap.width * nap.height // 3):
        nap.set_at((scatter.randrange(nap.width), scatter.randrange(nap.height)), fleck)
    out.tile(nap)
    return out


@cached
def printing(pen: Pen, headline: str, rule: str, band: str, reach: float = BAND_DEGREES) -> Image:
    """Three arcs of capitals, within `reach` degrees of the middle.

    A figure's plural, as in "17s", keeps its small letter.
    """
    out, ink = pen.blank(PRINT_SIZE), pen.theme.felt_print
    inner, outer = BAND_RADIUS - BAND_HALF_WIDTH, BAND_RADIUS + BAND_HALF_WIDTH
    corners = ((inner, -1), (inner, 1), (outer, 1), (outer, -1))
    a, b, c, d = ("{} {}".format(*_on_arc(radius, side * reach)) for radius, side in corners)
    cap = f"A{BAND_HALF_WIDTH} {BAND_HALF_WIDTH} 0 0 1"
    path = f"M{a}A{inner} {inner} 0 0 0 {b}{cap} {c}A{outer} {outer} 0 0 1 {d}{cap} {a}"
    style = f'fill-opacity=".16" stroke="{ink}" stroke-opacity=".8" stroke-width="3"'
    out.put(pen.svg(PRINT_SIZE, f'<path d="{path}" fill="{pen.theme.shadow}" {style}/>'))
    fine = pen.times(2)
    for words, size, fill, font, radius, track in (
        (headline, 62, ink, Font.TITLE, HEADLINE_RADIUS, 5),
        (rule, 30, pen.theme.felt_small_print, Font.BODY, RULE_RADIUS, 5),
        (band, 34, ink, Font.BODY, BAND_RADIUS, 10),
    ):
        letters = re.sub(r"(?<=\d)S\b", "s", pen.language.say(words).upper())
        length = sum(text(fine, c, size, fill, font).width + track for c in letters)
        fit = min(1, 2 * reach / 57.3 * radius / max(1, length))
        _set_on_arc(
            out, [text(fine, c, size * fit, fill, font) for c in letters], radius, track * fit
        )
    for place, suit in enumerate(SUIT_ORDER if reach == BAND_DEGREES else ()):
        for degrees in (13.5 + 2.8 * place, -13.5 - 2.8 * place):
            mark = pip(fine, suit, 30, ink).turned(-degrees, pen.scale, ink)
            out.put(mark, center=_on_arc(BAND_RADIUS, degrees))
    return out


@cached
def chip_stack(pen: Pen, amount: int) -> Image:
    """The betting ring, and a stack of chips on it."""
    out = pen.blank((CHIP + 64, CHIP + 88))
    out.put(pen.box((CHIP + 52, CHIP + 52), CHIP, 3).painted(pen.theme.felt_print + "B0"))
    chips, left = [], amount // CREDIT
    for value in CHIP_VALUES:
        count, left = divmod(left, value)
        chips += [value] * min(count, MOST_CHIPS)
    chips = chips[:MOST_CHIPS]
    for number, value in enumerate(chips):
        face = _chip(pen, value)
        edge = pen.image(face.surface.copy())
        edge.surface.fill(pen.theme.chip_side, special_flags=pygame.BLEND_RGB_MULT)
        x = out.width / 2 + (0, 3, -2, 1)[number % 4]
        y = out.height / 2 + CHIP_THICKNESS * (len(chips) / 2 - number)
        out.lay(edge.painted(pen.theme.chip_base), 2, center=(x, y + 1))
        for rise in range(0, CHIP_THICKNESS - 2, 2):
            out.put(edge, center=(x, y - rise))
        out.put(face, center=(x, y - CHIP_THICKNESS + 2))
    return out


@cached
def empty_seat(pen: Pen, side: float) -> Image:
    ink = pen.theme.felt_print
    out = pen.box((side, side), side, 3).paint(ink + "60")
    out.put(emblem(pen, side * 0.9, ink + "30"))
    out.put(pip(pen, SUIT_ORDER[0], side * 0.32, ink + "50"))
    return out


def _chip(pen: Pen, value: int) -> Image:
    colour = getattr(pen.theme, f"chip_{value}")
    body = (
        f'<g transform="translate(56 56)"><circle r="55" fill="{colour}"/>'
        f'<g fill="none" stroke="{pen.theme.text}">'
        '<circle r="48" stroke-width="14" stroke-dasharray="15 22.7"/>'
        '<circle r="36" stroke-width="1.5" stroke-dasharray="4 3.54"/></g>'
        f'<circle r="31" fill="{pen.theme.text}"/>'
        f'<circle r="55" fill="none" stroke="{pen.theme.shadow}"'
        ' stroke-opacity=".4" stroke-width="1.5"/></g>'
    )
    out = pen.figure((CHIP, CHIP), body, (112, 112))
    out.put(text(pen, str(value), 46, colour, Font.HEAVY, width=52))
    return out


@cached
def rail(pen: Pen, right: bool) -> Image:
    """The padded corner that curves in at one side."""
    theme = pen.theme
    if right:
        return pen.image(pygame.transform.flip(rail(pen, False).surface, True, False))
    size, curve = (330, 440), "M-40 0Q40 270 250 470"

    def stroke(width: float, shift: float = 0) -> Image:
        line = f'fill="none" stroke="#fff" stroke-width="{width}" transform="translate({shift})"'
        return pen.svg(size, f'<path d="{curve}" {line}/>')

    out = pen.blank(size)
    out.put(stroke(40).halo(24, theme.shadow + "C0"))
    leather = pen.block(size, theme.rail)
    leather.put(stroke(44, -80).halo(20, theme.rail_sheen))
    out.put(pen.svg(size, f'<path d="{curve}H-40Z"/>').painted(leather))
    out.put(stroke(9).painted(theme.piping))
    out.put(stroke(2, 2).painted(theme.subtitle))
    return out


def _set_on_arc(out: Image, letters: list[Image], radius: float, track: float) -> None:
    along = -sum(letter.width + track for letter in letters) / 2
    for letter in letters:
        degrees = 57.3 * (along + (letter.width + track) / 2) / radius
        turned = letter.turned(-degrees, out.scale, out.theme.felt_print)
        out.put(turned, center=_on_arc(radius, degrees))
        along += letter.width + track


def _on_arc(radius: float, degrees: float) -> Vector2:
    """Degrees to the right of straight down."""
    return PRINT_HUB + Vector2(0, radius).rotate(-degrees)
