"""Line work, stars, coins and suit marks."""

import re
from functools import lru_cache
from itertools import product

import pygame
from pygame import Surface, Vector2

from kiosk.bundled_files import bundled
from kiosk.cards.card import Suit
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import Emblem, Fill

SUIT_ORDER = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
DIAMOND_BLOCKS = 33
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
    return pen.figure((side, side), *drawing(suit.name.lower())).painted(fill)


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


def logo(pen: Pen, room: Size) -> Image | None:
    """The owner's, if there is one."""
    if not pen.theme.logo:
        return None
    from kiosk.screen.art import own_pictures

    return own_pictures.logo(pen, pen.theme.logo, room)


def emblem(pen: Pen, side: float, colour: str) -> Image:
    """The theme's line work, which lies behind titles, aces and the like."""
    draw = {Emblem.ROSETTE: _rosette, Emblem.DIAMONDS: _diamonds, Emblem.STAR: _star}
    return draw[pen.theme.emblem](pen, side).painted(colour)


@cached
def _diamonds(pen: Pen, side: float) -> Image:
    """One inside another, in steps."""
    out = Surface((DIAMOND_BLOCKS, DIAMOND_BLOCKS), pygame.SRCALPHA)
    middle = DIAMOND_BLOCKS // 2
    for x, y in product(range(DIAMOND_BLOCKS), repeat=2):
        if abs(x - middle) + abs(y - middle) in range(middle, 0, -4):
            out.set_at((x, y), "white")
    return pen.image(pygame.transform.scale(out, pen.pixels((side, side))))


@cached
def _star(pen: Pen, side: float) -> Image:
    """A marshal's badge: a star in a ring."""
    points = (Vector2(0, -82 if n % 2 == 0 else -36).rotate(36 * n) for n in range(10))
    body = (
        '<g transform="translate(100 100)" fill="none" stroke="#fff" stroke-width="2.4">'
        '<circle r="98"/><circle r="84"/><circle r="91" stroke-width="4" stroke-dasharray="4 7"/>'
        f'<polygon points="{" ".join(f"{x},{y}" for x, y in points)}"/></g>'
    )
    return pen.svg((side, side), body, (200, 200))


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


@cached
def sparkle(pen: Pen, side: float, fill: Fill | None = None) -> Image:
    star = "M10 0Q11.2 8.8 20 10Q11.2 11.2 10 20Q8.8 11.2 0 10Q8.8 8.8 10 0"
    mask = pen.figure((side, side), f'<path d="{star}"/>', (20, 20))
    return mask.painted(fill or pen.theme.pale_highlight)


def arrow(pen: Pen, height: float, fill: Fill) -> Image:
    """A triangle that points right."""
    return pen.svg((height * 0.73, height), '<path d="M0 0L8 5L0 10Z"/>', (8, 10)).painted(fill)


@cached
def coin(pen: Pen, side: float) -> Image:
    theme = pen.theme
    rim = theme.highlight[0], theme.bevel
    out = pen.plate((side, side), theme.highlight, rim, side / 2, side / 14)
    out.put(pen.box((side * 0.72, side * 0.72), side, side / 30).painted(theme.coin_ring))
    ink = theme.bevel if theme.flat else (theme.highlight[-1], theme.bevel)
    out.put(pip(pen, Suit.SPADES, side * 0.44, ink))
    return out
