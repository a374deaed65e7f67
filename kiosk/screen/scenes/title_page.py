"""The title page of attract mode: the cabinet's name in lights."""

import math
from itertools import cycle

from pygame import FRect

from kiosk.cabinet.view import View
from kiosk.cards.card import Suit
from kiosk.screen.art.image import Image
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, measure, text
from kiosk.screen.art.ornaments import SUIT_ORDER, pip, sparkle
from kiosk.screen.art.pen import Pen
from kiosk.screen.art.scenery import own_backdrop, stored_vista
from kiosk.screen.canvas import Canvas, DrawStep
from kiosk.screen.widgets import bottom_bar, jackpot_meter, signs
from kiosk.text import tr

FOOTER_HEIGHT, CREDITS_WIDTH = 110, 500
MOST_LISTED = 8  # games or families, in the footer
JACKPOT_STEPS, RISING_STEPS = 33, 12  # of the bulbs: each jackpot's turn, and its count up
JACKPOT_ROOM = 24  # by which the sign is raised
DRIFT = 14  # the sign hangs a little differently each time, to spare the screen
PULSE = (1.0, 1.0, 1.0, 1.0, 1.0, 0.85, 0.65, 0.5, 0.65, 0.85)
TWINKLE = (1.0, 1.0, 0.8, 0.55, 0.3, 0.55, 0.8, 1.0, 1.0, 1.0, 1.0)
STARS = (  # shares of the width and height, and size; mirrored
    *((0.078, 0.12, 56), (0.13, 0.057, 24), (0.047, 0.27, 28), (0.102, 0.345, 40)),
    *((0.054, 0.52, 22), (0.05, 0.69, 34), (0.078, 0.81, 22)),
)
SLOW_PARTS: tuple[DrawStep, ...] = (
    lambda canvas: _backdrop(canvas),
    lambda canvas: canvas.theme.logo or signs.marquee_fan(canvas.pen, signs.ROYAL),
    lambda canvas: signs.marquee_sign(canvas.pen, canvas.settings.cabinet.name),
)


def draw(canvas: Canvas, view: View, showing: int, began: float) -> None:
    pen, grid = canvas.pen, canvas.grid
    step = 0 if canvas.calm else canvas.clock.beat(signs.CHASE_SECONDS)
    canvas.fill(_backdrop(canvas))
    for number, (x, y, side) in enumerate([*STARS, *((1 - x, y + 0.03, s) for x, y, s in STARS)]):
        opacity = TWINKLE[(step + 4 * number) % len(TWINKLE)]
        canvas.put(_star(pen, side), opacity, center=(x * grid.width, y * grid.height))
    height = FOOTER_HEIGHT * grid.zoom
    footer = FRect(0, grid.height - height, grid.width, height)
    drift = DRIFT * ((showing + 1) % 3 - 1)
    centre = (
        grid.middle + 2 * drift,
        footer.top / 2 + 119 + drift - JACKPOT_ROOM * bool(view.jackpots),
    )
    name = canvas.settings.cabinet.name
    sign = signs.marquee(canvas, name, signs.ROYAL, centre, chasing=True)
    size, below = 124 * grid.zoom, (sign.centerx, sign.bottom + 100 * grid.zoom**2)
    if view.jackpots:
        meter = FRect(sign.left, sign.bottom + 14 * grid.zoom**2, sign.width, 104 * grid.zoom)
        _jackpot(canvas, meter, view, showing, began)
        size, below = 72 * grid.zoom, (sign.centerx, meter.bottom + 48 * grid.zoom**2)
    invitation = _invitation(pen, view.prompt.upper(), size, sign.width)
    canvas.put(invitation, PULSE[step % len(PULSE)], center=below)
    _footer(canvas, footer, view)


def _jackpot(canvas: Canvas, box: FRect, view: View, showing: int, began: float) -> None:
    """Each game's pool in turn, counting up to what it holds."""
    if canvas.calm:
        turn, step = canvas.clock.beat(JACKPOT_STEPS * signs.CHASE_SECONDS, began), RISING_STEPS
    else:
        steps = canvas.clock.beat(signs.CHASE_SECONDS) - math.floor(began / signs.CHASE_SECONDS)
        turn, step = divmod(steps, JACKPOT_STEPS)
    game, pool = view.jackpots[(showing + turn) % len(view.jackpots)]
    short = pool // 10 * max(0, RISING_STEPS - step) ** 2 // RISING_STEPS**2
    jackpot_meter.draw(canvas, box, pool - short, game.title)


def _backdrop(canvas: Canvas) -> Image:
    theme = canvas.theme
    pen, size = canvas.pen, canvas.grid.size
    return own_backdrop(pen, size) or stored_vista(
        pen, size, theme.title_backdrop, theme.title_rays
    )


def _footer(canvas: Canvas, footer: FRect, view: View) -> None:
    pen, grid = canvas.pen, canvas.grid
    canvas.put(bottom_bar.strip(pen, footer.size), topleft=footer.topleft)
    meter = FRect(0, 0, CREDITS_WIDTH * grid.zoom**0.8, bottom_bar.METER_HEIGHT * grid.zoom)
    meter.midright = grid.table.right, footer.centery + 1
    bottom_bar.credit_meter(canvas, meter, view)
    games = canvas.settings.setup.games.values()
    names = tuple(dict.fromkeys(game.family for game in games))
    if len(names) == 1:
        names = tuple(game.title for game in games)
    room = meter.left - grid.table.left - 30
    if len(names) > MOST_LISTED:
        names = (*names[: MOST_LISTED - 1], tr("and more"))
    entries = list(zip(cycle(SUIT_ORDER), names))
    two_lines = grid.portrait or len(names) > len(SUIT_ORDER) + 1
    first = max(2, math.ceil(len(entries) / 2)) if two_lines else len(entries)
    lines = [line for line in (entries[:first], entries[first:]) if line]
    for number, line in enumerate(lines):
        y = footer.top + footer.height * (number + 0.7) / (len(lines) + 0.4)
        canvas.put(_game_list(pen, tuple(line), room, grid.zoom**0.5), midleft=(grid.table.left, y))


@cached
def _game_list(pen: Pen, names: tuple[tuple[Suit, str], ...], room: float, zoom: float) -> Image:
    """The games' names, in a row."""
    mark = gap = 44
    length = sum(mark + measure(pen, name.upper(), 34, track=1) + gap for _, name in names)
    fitted = pen.times(min(zoom, room / length))
    words = [text(fitted, name.upper(), 34, track=1) for _, name in names]
    out = fitted.blank((sum(mark + line.width + gap for line in words) - gap + 4, 60))
    x = 0.0
    for (suit, _), line in zip(names, words, strict=True):
        out.put(pip(fitted, suit, 32, pen.theme.highlight), midleft=(x, 30))
        x = out.put(line, midleft=(x + mark, 30)).right + gap
    return pen.adopt(out)


@cached
def _invitation(pen: Pen, words: str, size: float, width: float) -> Image:
    return text(pen, words, size, pen.theme.bright, Font.HEAVY, 12, width).glowing(pen.theme.glow)


@cached
def _star(pen: Pen, side: float) -> Image:
    if pen.theme.flat:
        return sparkle(pen, side, pen.theme.bright)
    glow = pen.theme.title_rays + "80", pen.theme.glow + "20", pen.theme.glow + "00"
    out = pen.radial((2 * side, 2 * side), glow, reach=0.5)
    out.put(sparkle(pen, side, pen.theme.highlight[0]))
    return out
