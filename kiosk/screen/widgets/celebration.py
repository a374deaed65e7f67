"""What a win earns beyond the blinking row: a shine, a shower of coins, or the whole screen."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random

import pygame
from msgspec.structs import replace
from pygame import FRect

from kiosk.buttons import Button
from kiosk.cabinet.win_tier import WinTier
from kiosk.engine.table import face_up
from kiosk.money import CREDIT
from kiosk.screen import kept_layer
from kiosk.screen.art.cards import CORNER, HEIGHT
from kiosk.screen.art.image import Image, Point, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.ornaments import coin
from kiosk.screen.art.pen import Pen
from kiosk.screen.art.scenery import stored_vista
from kiosk.screen.canvas import Canvas
from kiosk.screen.clock import FRAME_SECONDS
from kiosk.screen.playback import CountUp, Shown
from kiosk.screen.widgets import bottom_bar, counter, signs
from kiosk.text import title_case, tr

SHINE_SECONDS, SHINE_STEPS, SHINE_STAGGER = 0.45, 8, 0.09
COINS, COIN_SIDES, COIN_TURNS, FALL_SECONDS = 40, (64, 84, 104), 6, 1.3
MOST_FANNED = 5
JACKPOT_DELAY, PARTING_SECONDS = 0.6, 0.45  # the hand is seen on the table first
EDGE, EDGE_GLOW = 14, 56
EVERY_DIGIT = 1_234_567_890 * CREDIT


def draw(canvas: Canvas, shown: Shown, winning_cards: Iterable[FRect]) -> None:
    count = shown.count
    if count is None:
        return
    parted = _parted(canvas, shown)
    if shown.win_tier >= WinTier.SHINE and not canvas.calm and canvas.effects == 1:
        for place, box in enumerate(winning_cards):
            progress = canvas.clock.progress(count.start + place * SHINE_STAGGER, SHINE_SECONDS)
            if 0 < progress < 1 and not parted:
                step = int(progress * SHINE_STEPS)
                canvas.fly(_shine(canvas.pen, box.size, step), center=box.center)
    if parted == 1:
        _jackpot(canvas, shown, is_open=True)
        # Stay is unlit after a round, so a touch skips to the end and presses no hidden key.
        canvas.touchable(FRect((0, 0), canvas.grid.size), Button.STAY)
    elif parted:
        _part_the_table(canvas, shown, parted)
    with canvas.between(0, canvas.grid.height):
        _coins_of(canvas, shown, count)


def covers_the_table(canvas: Canvas, shown: Shown) -> bool:
    return _parted(canvas, shown) == 1


def make_digits(canvas: Canvas, shown: Shown) -> None:
    """Draws each digit of the win as it is counted, for the sake of their pictures."""
    if shown.win_tier >= WinTier.SHINE:
        bottom_bar.meters(canvas, replace(shown.view, win=EVERY_DIGIT))
    if shown.win_tier is WinTier.JACKPOT:
        _amount(canvas, EVERY_DIGIT, (0, 0), math.inf)


def moments(shown: Shown) -> list[float]:
    """The times whose frames have nearly all of its pictures. The slowest comes first."""
    if not shown.count or shown.win_tier < WinTier.SHINE:
        return []
    steps = [(step + 0.5) * SHINE_SECONDS / SHINE_STEPS for step in range(SHINE_STEPS)]
    parting = JACKPOT_DELAY + PARTING_SECONDS / 2
    steps += [FALL_SECONDS + turn * FRAME_SECONDS * 3 for turn in range(1, COIN_TURNS)]
    return [shown.count.start + after for after in (FALL_SECONDS, parting, *steps)]


def _parted(canvas: Canvas, shown: Shown) -> float:
    """How much of a jackpot's own screen is showing, from 0 to 1."""
    if not shown.count or shown.win_tier is not WinTier.JACKPOT:
        return 0
    start = shown.count.start + JACKPOT_DELAY
    return canvas.clock.progress(start, 0 if canvas.calm else PARTING_SECONDS)


def _part_the_table(canvas: Canvas, shown: Shown, parted: float) -> None:
    """Opens it like a shutter, so a frame repaints two strips. Level ones are the quicker."""
    width, height = canvas.grid.size
    reach = (height + EDGE_GLOW) / 2 * parted
    gap = height / 2 - reach, height / 2 + reach
    with canvas.between(*gap):
        _jackpot(canvas, shown, is_open=False)
    with canvas.between(0, height):
        for y in gap:
            canvas.fly(_shutter_edge(canvas.pen, width), midleft=(0, y))


@cached
def _shutter_edge(pen: Pen, width: float) -> Image:
    theme = pen.theme
    clear, dim = theme.jackpot_glow + "00", theme.jackpot_glow + "50"
    out = pen.block((width, EDGE_GLOW), (clear, dim, theme.jackpot_rays + "F0", dim, clear))
    out.put(pen.block((width, EDGE), (theme.highlight_line, theme.bright, theme.highlight_line)))
    return out


def _won_a_pool(shown: Shown) -> bool:
    return bool(shown.table and shown.table.pool_won)


def _jackpot(canvas: Canvas, shown: Shown, is_open: bool) -> None:
    grid, table, theme = canvas.grid, shown.view.table, canvas.theme
    assert table
    colours = theme.novelty_backdrop if _won_a_pool(shown) else theme.jackpot_backdrop
    canvas.fill(stored_vista(canvas.pen, grid.size, colours, theme.jackpot_rays))
    best = max(table.hands, key=lambda hand: (hand.won_pool, hand.won))
    cards = face_up(best)[-MOST_FANNED:]
    centre = grid.middle, grid.height / 2 + 64
    title = tr("Jackpot!") if table.pool_won else title_case(table.message)
    inputs = title, cards, centre, is_open
    sign = kept_layer.draw(
        canvas,
        "marquee",
        inputs,
        lambda layer: signs.marquee(layer, *inputs, with_logo=False, flies=is_open),
    )
    _amount(canvas, shown.view.win, (grid.middle, sign.bottom + 150 * grid.zoom**2), sign.width)


def _amount(canvas: Canvas, amount: int, centre: Point, room: float) -> None:
    size = 250 * canvas.grid.zoom
    counter.draw(canvas, amount, size, canvas.theme.highlight, room, center=centre)


def _coins_of(canvas: Canvas, shown: Shown, count: CountUp) -> None:
    if shown.win_tier >= WinTier.SHOWER and not canvas.calm:
        elapsed = canvas.clock.progress(count.start, count.seconds) * count.seconds
        delays = (0, FALL_SECONDS * 1.5) if _won_a_pool(shown) else (0,)
        coins = [c for d in delays for c in _shower(canvas, elapsed - d, count.seconds - d)]
        for image, centre in sorted(coins, key=lambda c: c[0].size):  # a GPU draws a run at once
            canvas.fly(image, center=centre)


def coins_fall(canvas: Canvas) -> None:
    """Draws a shower of coins, for as long as it is called."""
    canvas.clock.wake_at(canvas.clock.now + FRAME_SECONDS)
    for image, centre in _shower(canvas, canvas.clock.now, math.inf):
        canvas.put(image, center=centre)


def _shower(canvas: Canvas, elapsed: float, seconds: float) -> Iterator[tuple[Image, Point]]:
    for across, delay, side, spin in _coins()[:: round(1 / canvas.effects)]:
        falls, falling = divmod(elapsed / FALL_SECONDS - delay, 1)
        lands_at = (delay + falls + 1) * FALL_SECONDS
        if falls >= 0 and lands_at <= seconds:
            x = (across + 0.37 * falls) % 1 * canvas.grid.width
            y = (canvas.grid.height + 2 * side) * (0.35 * falling + 0.65 * falling**2) - side
            turn = int(elapsed * spin) % COIN_TURNS
            yield _spinning_coin(canvas.pen, side, min(turn, COIN_TURNS - turn)), (x, y)


@lru_cache(maxsize=1)
def _coins() -> list[tuple[float, float, int, float]]:
    scatter = Random(0)
    return [
        (scatter.random(), number / COINS, scatter.choice(COIN_SIDES), scatter.uniform(9, 16))
        for number in range(COINS)
    ]


@cached
def _spinning_coin(pen: Pen, side: float, turn: int) -> Image:
    squeeze = max(0.16, math.cos(math.pi * turn / COIN_TURNS))
    return coin(pen, side).resized((side * squeeze, side))


@cached
def _shine(pen: Pen, size: Size, step: int) -> Image:
    """A slanting band of light, part of the way across a card."""
    out = pen.box(size, size[1] * CORNER / HEIGHT).paint(pen.theme.shine + "9E")
    x, (across, down) = -1 + 2.6 * (step + 0.5) / SHINE_STEPS, out.surface.size
    for left, right in (-2, x), (x + 0.3, x + 0.36), (x + 0.44, 3):  # what is not lit, at the foot
        corners = (left, 1), (right, 1), (right + 0.5, 0), (left + 0.5, 0)
        pygame.draw.polygon(out.surface, 0, [(a * across, b * down) for a, b in corners])
    return out
