"""Titles: a game's placard, and the marquee with its chasing bulbs."""

import math
from functools import lru_cache

from pygame import FRect, Vector2

from kiosk.cards.card import Cards, parse_cards
from kiosk.engine.game import Game
from kiosk.money import credits_text
from kiosk.screen.art.cards import fan
from kiosk.screen.art.disk_cache import disk_cache
from kiosk.screen.art.image import Image, Point, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import gilded_block, text
from kiosk.screen.art.ornaments import emblem, logo, suit_row
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.theme import Stops
from kiosk.text import tr

MARQUEE: Size = (1500, 330)
MARQUEE_RIM, BULB_INSET, BULBS = 48, 26, 66
BULBS_DOWN = 5  # each end of a sign with square corners
CHASE_SECONDS = 0.14  # a bulb goes dark every third step: under three times a second
FAN_RISE = 395  # how far the cards stand above the marquee
LOGO_ROOM: Size = (1200, 330)
ROYAL = parse_cards("Ts Js Qs Ks As")


def bets_of(game: Game) -> str:
    low, high = credits_text(game.bets[0]), credits_text(game.bets[-1])
    if low == high:
        return tr("Bet {amount}", amount=low)
    return tr("Bet {least}–{most}", least=low, most=high)


@cached
def placard(pen: Pen, size: Size, heading: str, title: str, cloth: Stops) -> Image:
    width, height = size
    out = pen.plate(size, pen.radial(size, cloth, (0.5, 0.42)), line=4)
    out.put(emblem(pen, min(size) * 0.82, pen.theme.accent + "28"))
    edge = min(40, height / 7)
    words = text(pen, heading.upper(), 24, pen.theme.subtitle, track=5, width=width - 36)
    out.put(words, center=(width / 2, edge))
    out.put(gilded_block(pen, title, (width - 30, height - 2.9 * edge), 104))
    out.put(suit_row(pen, 26), center=(width / 2, height - edge))
    return pen.raised(out)


@cached
def name_plate(pen: Pen, size: Size, title: str, small_print: str = "") -> Image:
    width, height = size
    out = pen.plate(size, pen.radial(size, pen.theme.main_cloth, reach=0.8), line=4)
    foot = 44 * bool(small_print)
    name = gilded_block(pen, title, (width - 30, height - foot - 10), 74, most_lines=2)
    out.put(name, midtop=(width / 2, 6))
    if small_print:
        line = text(pen, small_print.upper(), 28, pen.theme.subtitle, track=2, width=width - 36)
        out.put(line, center=(width / 2, height - 32))
    return pen.raised(out)


def marquee(
    canvas: Canvas,
    title: str,
    cards: Cards,
    centre: Point,
    chasing: bool,
    with_logo: bool = True,
    flies: bool = False,
) -> FRect:
    """Draws a title in lights, under the logo or a fan of cards. Returns the sign's own box.

    If nothing will cover them, each lit bulb `flies`, so a step of the chase repaints nothing.
    """
    pen = canvas.pen
    top = centre[1] - MARQUEE[1] / 2 - FAN_RISE
    # The quick pictures first, as the fan uses up the time to draw ahead.
    dark, lit, sign = _bulb(pen, False), _bulb(pen, True), marquee_sign(pen, title)
    if with_logo and (mark := logo(pen, LOGO_ROOM)):
        canvas.put(mark, center=(centre[0], top + FAN_RISE / 2 + 8))
    elif cards:
        canvas.put(marquee_fan(pen, cards), midtop=(centre[0], top - 20))
    canvas.put(sign, center=centre)
    step = canvas.clock.beat(CHASE_SECONDS) if chasing and not canvas.calm else 0
    sockets = _round_sockets if pen.theme.largest_corner >= MARQUEE[1] / 2 else _square_sockets
    for number, offset in enumerate(sockets()):
        is_lit, place = (number - step) % 3 > 0, offset + centre
        canvas.put(lit if is_lit and not flies else dark, center=place)
        if is_lit and flies:
            canvas.fly(lit, center=place)
    return FRect(Vector2(centre) - Vector2(MARQUEE) / 2, MARQUEE)


def marquee_fan(pen: Pen, cards: Cards) -> Image:
    return fan(pen, cards, 400, 259, 6.4)


@cached
@disk_cache.stores
def marquee_sign(pen: Pen, title: str) -> Image:
    theme = pen.theme
    out = pen.plate(MARQUEE, theme.marquee_frame, theme.rim, MARQUEE[1] / 2, 6)
    inner = MARQUEE[0] - 2 * MARQUEE_RIM, MARQUEE[1] - 2 * MARQUEE_RIM
    cloth = textured(pen.radial(inner, theme.marquee_cloth, (0.5, 0.4)), 32, theme.accent + "14")
    out.put(pen.plate(inner, cloth, theme.rim, inner[1] / 2, 5))
    out.put(gilded_block(pen, title, (inner[0] - 130, inner[1] + 20), 196, most_lines=2))
    return out.shadowed(14)


@cached
def _bulb(pen: Pen, lit: bool) -> Image:
    theme = pen.theme
    out = pen.radial((52, 52), theme.bulb_glow, reach=0.5) if lit else pen.blank((52, 52))
    glass = theme.bulb_on if lit else theme.bulb_off
    out.put(
        pen.box((22, 22), min(11, theme.largest_corner)).painted(
            pen.radial((22, 22), glass, (0.45, 0.4), 0.5)
        )
    )
    return out


@lru_cache(maxsize=1)
def _round_sockets() -> list[Vector2]:
    """Where the bulbs go: evenly spaced round the sign, clockwise, measured from its centre."""
    radius, straight = MARQUEE[1] / 2 - BULB_INSET, MARQUEE[0] - MARQUEE[1]
    half = []
    for number in range(BULBS // 2):
        along = 2 * number / BULBS * (straight + math.pi * radius)
        bend = Vector2(0, -radius).rotate_rad(max(0, along - straight) / radius)
        half.append(Vector2(min(along, straight) - straight / 2, 0) + bend)
    return half + [-offset for offset in half]


@lru_cache(maxsize=1)
def _square_sockets() -> list[Vector2]:
    x, y = (side / 2 - BULB_INSET for side in MARQUEE)
    across = BULBS // 2 - BULBS_DOWN
    half = [Vector2(x * (2 * n / across - 1), -y) for n in range(across)]
    half += [Vector2(x, y * (2 * n / BULBS_DOWN - 1)) for n in range(BULBS_DOWN)]
    return half + [-offset for offset in half]
