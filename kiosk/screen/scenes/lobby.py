"""The lobby: a tile for each Hold button."""

from functools import partial
from itertools import zip_longest
from typing import NamedTuple
from zlib import crc32

from pygame import FRect

from kiosk.buttons import HOLDS
from kiosk.cabinet.lobby import Tile
from kiosk.cabinet.view import View
from kiosk.engine.game import Game
from kiosk.money import credits_text
from kiosk.screen.art.cards import fan
from kiosk.screen.art.image import Image, Point, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import gilded, gilded_block, text
from kiosk.screen.art.ornaments import emblem, logo, suit_row
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.scenes.scene_loader import with_scene
from kiosk.screen.theme import Stops
from kiosk.screen.widgets import header, message, signs
from kiosk.screen.widgets.badges import BRIGHT, PLAIN, badge
from kiosk.text import figure, ngettext, tr

TILE_HEIGHT, BADGE_HEIGHT, GAP = 640, 42, 20
MOST_LINES, NUMBER_HEIGHT = 4, 84
WIDE_HEIGHT, WIDE_ZOOM = 470, 1.7


class TilePlan(NamedTuple):
    """Where the parts of a tile lie, in shares of its width and height."""

    column: float  # the width of any part
    emblem: Point
    emblem_height: float
    jackpot: Point
    title: float
    title_height: float
    says: Point  # its return
    lines: Point  # the first
    line_pitch: float


UPRIGHT_TILE = TilePlan(
    1, (0.5, 0.2), 0.37, (0.5, 0.33), 0.52, 0.28, (0.5, 0.705), (0.5, 0.775), 0.056
)
WIDE_TILE = TilePlan(
    0.34, (0.18, 0.5), 0.9, (0.18, 0.84), 0.43, 0.7, (0.5, 0.86), (0.83, 0.26), 0.16
)


def _plan(size: Size) -> TilePlan:
    return WIDE_TILE if size[0] > size[1] else UPRIGHT_TILE


def draw(canvas: Canvas, shown: Shown) -> None:
    pen, grid, tiles = canvas.pen, canvas.grid, shown.view.tiles
    canvas.backdrop()
    boxes = _rows(canvas) if grid.portrait else _columns(canvas)
    for button, box, tile, cloth in zip_longest(HOLDS, boxes, tiles, _cloths(pen, tiles)):
        canvas.touchable(box, button)
        if tile:
            canvas.put(_tile(pen, box.size, tile, cloth), center=box.center)
            _draw_badges(canvas, box, tile, shown.view)
        if tile and grid.portrait:  # it is not above its button
            number = badge(pen, figure(HOLDS.index(button) + 1), NUMBER_HEIGHT, BRIGHT, box.width)
            canvas.put(number, topleft=(box.left + GAP, box.top + GAP))
    top = boxes[0].top
    line = message.box_above(canvas, top - GAP * grid.zoom)
    message.draw(canvas, line, shown)
    families = {game.family for tile in tiles for game in tile.games}
    title = families.pop() if len(families) == 1 else canvas.settings.cabinet.name
    if grid.portrait:
        header.under_a_topper(canvas, FRect(0, 0, grid.width, line.top), title, grid.height)
    else:
        room = grid.table.width
        if mark := logo(pen, (grid.span(), line.top - GAP)):
            room = grid.span(3)
            for place in (0, len(HOLDS) - 1):
                canvas.put(mark, center=(grid.column(place), line.top / 2))
        heading = _heading(pen, title, min(line.top * 0.72, 170), room)
        canvas.put(heading, center=(grid.middle, line.top / 2))


def _columns(canvas: Canvas) -> list[FRect]:
    """A box above each Hold button."""
    grid = canvas.grid
    box = FRect(0, 0, grid.span() + GAP, TILE_HEIGHT * grid.zoom)
    bottom = grid.bottom_bar.top - GAP * grid.zoom
    return [box.move_to(midbottom=(grid.column(place), bottom)) for place in range(len(HOLDS))]


def _rows(canvas: Canvas) -> list[FRect]:
    """Boxes one above another, for an upright screen."""
    grid = canvas.grid
    top = header.LOW_TOPPER_HEIGHT + (message.HEIGHT + GAP) * grid.zoom
    pitch = (grid.bottom_bar.top - top) / len(HOLDS)
    first = FRect(grid.table.left, top, grid.table.width, pitch - GAP * grid.zoom)
    return [first.move(0, place * pitch) for place in range(len(HOLDS))]


def _cloths(pen: Pen, tiles: tuple[Tile, ...]) -> list[Stops]:
    """A cloth for each tile, no two alike: its game's own, or else one that its label picks."""
    cloths: list[Stops] = []
    spare = pen.theme.tile_cloths
    for tile in tiles:
        own = with_scene(tile.games[0], lambda scene: scene.cloth(pen.theme))
        start = crc32(tile.label.encode()) % len(spare)
        wanted = pen.theme.plain_cloth if tile.overflow else own, *spare[start:], *spare[:start]
        cloths.append(next((cloth for cloth in wanted if cloth not in cloths), own))
    return cloths


def _draw_badges(canvas: Canvas, box: FRect, tile: Tile, view: View) -> None:
    """What changes while the lobby is open, laid over the tile so that it is drawn only once."""
    pen, height = canvas.pen, BADGE_HEIGHT * canvas.grid.zoom**0.5
    plan = _plan(box.size)
    room = box.width * plan.column - 24

    def at(shares: Point) -> Point:
        return box.left + shares[0] * box.width, box.top + shares[1] * box.height

    if said := tile.game and dict(view.returns).get(tile.game.name):
        mark = badge(pen, said, height, PLAIN, room)
    else:
        mark = _suits(pen)
    canvas.put(mark, center=at(plan.says))
    names = {game.name for game in tile.games}
    if pools := [pool for game, pool in view.jackpots if game.name in names]:
        words = tr("Jackpot {amount}", amount=credits_text(max(pools)))
        canvas.put(badge(pen, words, height, BRIGHT, room), center=at(plan.jackpot))
    if tile.last_played:
        canvas.put(badge(pen, tr("Last played"), height * 0.8, BRIGHT, room), center=box.midtop)


@cached
def _suits(pen: Pen) -> Image:
    return suit_row(pen, 18)


@cached
def _heading(pen: Pen, title: str, size: float, width: float) -> Image:
    return gilded(pen, title, size, width=width).shadowed(4)


@cached
def _tile(pen: Pen, size: Size, tile: Tile, cloth: Stops) -> Image:
    return with_scene(tile.games[0], partial(_draw_tile, pen, size, tile, cloth))


def _draw_tile(pen: Pen, size: Size, tile: Tile, cloth: Stops, scene: Scene[Game]) -> Image:
    (width, height), theme, plan = size, pen.theme, _plan(size)
    ground = textured(pen.radial(size, cloth, (0.5, 0.3), 0.85), 32, pen.theme.accent + "10")
    out, room = pen.frame(ground, line=4), width * plan.column - 30
    zoom = 1 if plan is UPRIGHT_TILE else min(WIDE_ZOOM, height / WIDE_HEIGHT * WIDE_ZOOM)
    emblem_at = width * plan.emblem[0], height * plan.emblem[1]
    rosette = emblem(pen, min(room, height * plan.emblem_height), theme.accent + "38")
    out.put(rosette, center=emblem_at)
    out.put(fan(pen, tuple(scene.emblem()), 180 * zoom, 56 * zoom, 11), center=emblem_at)
    title = gilded_block(pen, tile.label, (room, height * plan.title_height), 84 * zoom)
    out.put(title, center=(width / 2, height * plan.title))
    lettering = 29 * zoom * max(1, height / TILE_HEIGHT) ** 0.5
    for number, line in enumerate(_lines(tile, scene)):
        ink = theme.text if number < MOST_LINES - 1 else theme.subtitle
        centre = width * plan.lines[0], height * (plan.lines[1] + plan.line_pitch * number)
        out.put(text(pen, line, lettering, ink, width=room), center=centre)
    return pen.raised(out)


def _lines(tile: Tile, scene: Scene[Game]) -> list[str]:
    if game := tile.game:
        return [*scene.features()[: MOST_LINES - 1], signs.bets_of(game)]
    titles = [game.title for game in tile.games]
    if len(titles) > MOST_LINES:
        more = len(titles) - MOST_LINES + 1
        titles[MOST_LINES - 1 :] = [ngettext("and {n} more", "and {n} more", more)]
    return titles
