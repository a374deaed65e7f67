"""Line work, stars, coins and suit marks."""

import re
from functools import lru_cache
from itertools import product

import pygame
from pygame import Surface, Vector2

from kiosk.bundled_files import bundled
from kiosk.cards.card import Suit
from kiosk.screen.art.disk_cache import disk_cache
from kiosk.screen.art.image import Image, Point, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import Fill, Stops

SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
TICK, CROSS = "M5 11L9 14.5L15 6.5", "M6.5 6.5L13.5 13.5M13.5 6.5L6.5 13.5"


@lru_cache(maxsize=6)
def drawing(name: str) -> tuple[str, Size]:
    """The body and size of an SVG file among the card art."""
    source = bundled("assets", "cards", f"{name}.svg").read_text(encoding="utf-8")
    parts = re.search(r'width="(\d+)" height="(\d+)"[^>]*>(.*)</svg>', source, re.DOTALL)
    assert parts
    return parts[3], (int(parts[1]), int(parts[2]))


@cached
def pip(pen: Pen, suit: Suit, side: float, fill: Fill) -> Image:
    return pen.svg((side, side), *drawing(suit.name.lower())).painted(fill)


def suit_row(pen: Pen, side: float) -> Image:
    theme = pen.theme
    pitch = side * 1.55
    out = pen.blank((pitch * len(SUIT_ORDER), side + 2))
    for place, suit in enumerate(SUIT_ORDER):
        out.put(pip(pen, suit, side, theme.highlight), center=((place + 0.5) * pitch, side / 2 + 1))
    return out


@cached
def status_mark(pen: Pen, side: float, good: bool) -> Image:
    """A tick or an exclamation mark, on a disc."""
    disc = pen.theme.good_disc if good else pen.theme.bad_disc
    out = pen.plate((side, side), disc, pen.theme.bright, side, side / 18)
    out.put(stroke(pen, side, TICK if good else "M10 5V10.5M10 14.8V15", pen.theme.bright))
    return out


def warning(pen: Pen, width: float, fill: Fill, ink: str) -> Image:
    out = pen.svg((width, width * 0.9), '<path d="M30 2L59 53H1Z"/>', (60, 54)).painted(fill)
    mark = '<path d="M27 18h6l-1.2 20h-3.6zM27.2 42h5.6v5.6h-5.6z"/>'
    out.put(pen.svg(out.size, mark, (60, 54)).painted(ink))
    return out


def stroke(pen: Pen, side: float, path: str, ink: str) -> Image:
    line = f'fill="none" stroke="{ink}" stroke-width="2.6" stroke-linecap="round"'
    return pen.svg((side, side), f'<path d="{path}" {line}/>', (20, 20))


def rosette(pen: Pen, side: float, colour: str) -> Image:
    return _rosette(pen, side).painted(colour)


@cached
def _rosette(pen: Pen, side: float) -> Image:
    """Banknote line work: one ellipse, turned many times. It is slow, so a quarter is mirrored."""
    petals = "".join(
        f'<ellipse rx="99" ry="62" transform="rotate({angle})"/>' for angle in range(0, 180, 10)
    )
    body = f'<g fill="none" stroke="#fff" stroke-width=".87">{petals}</g>'
    quarter = pen.svg((side / 2, side / 2), body, (100, 100)).surface
    half = quarter.width
    out = Surface((2 * half, 2 * half), pygame.SRCALPHA)
    for left, top in product((False, True), repeat=2):
        out.blit(pygame.transform.flip(quarter, left, top), (half * (not left), half * (not top)))
    return pen.image(out)


def lattice(picture: Image, pitch: float, colour: str) -> Image:
    """Covers a picture with a diamond lattice, from one small tile."""
    pen = Pen(picture.scale)
    cross = f'<path d="M0 0L7 10M7 0L0 10" stroke="#fff" stroke-width="{10 / pitch}"/>'
    picture.tile(pen.svg((pitch, pitch / 0.7), cross, (7, 10)).painted(colour).surface)
    return picture


@cached
def sparkle(pen: Pen, side: float, fill: Fill | None = None) -> Image:
    star = "M10 0Q11.2 8.8 20 10Q11.2 11.2 10 20Q8.8 11.2 0 10Q8.8 8.8 10 0"
    mask = pen.svg((side, side), f'<path d="{star}"/>', (20, 20))
    return mask.painted(fill or pen.theme.pale_highlight)


def arrow(pen: Pen, height: float, fill: Fill) -> Image:
    """A triangle that points right."""
    return pen.svg((height * 0.73, height), '<path d="M0 0L8 5L0 10Z"/>', (8, 10)).painted(fill)


def coin(pen: Pen, side: float) -> Image:
    theme = pen.theme
    rim = theme.highlight[0], theme.bevel
    out = pen.plate((side, side), theme.highlight, rim, side / 2, side / 14)
    out.put(pen.box((side * 0.72, side * 0.72), side, side / 30).painted(theme.coin_ring))
    out.put(pip(pen, Suit.SPADES, side * 0.44, (theme.highlight[-1], theme.bevel)))
    return out


@cached
def backdrop(pen: Pen, size: Size, stops: Stops) -> Image:
    return lattice(pen.opaque_radial(size, stops, (0.5, 0.58), 0.78), 64, pen.theme.muted + "0D")


def rays(pen: Pen, size: Size, stops: Stops, light: str) -> Image:
    centre: Point = (0.5, 0.44)
    wedges, reach = pen.blank(size), Vector2(max(pen.pixels(size)), 0)
    hub = Vector2(size[0] * centre[0], size[1] * centre[1]) * pen.scale
    for angle in range(2, 362, 10):
        corners = hub, hub + reach.rotate(angle), hub + reach.rotate(angle + 5)
        pygame.draw.aalines(wedges.surface, "white", True, corners)
        pygame.draw.polygon(wedges.surface, "white", corners)
    wedges.paint(pen.radial(size, (light + "38", light + "00"), centre, 0.62))
    out = pen.opaque_radial(size, stops, centre, 0.75)
    out.put(wedges)
    return out


sunburst = cached(disk_cache.stores(rays))
