"""The lobby: a tile above each Hold button."""

from functools import partial
from itertools import zip_longest
from zlib import crc32

from pygame import FRect

from kiosk.buttons import HOLDS
from kiosk.cabinet.lobby import Tile
from kiosk.cabinet.view import View
from kiosk.engine.game import Game
from kiosk.money import credits_text
from kiosk.screen.art.cards import fan
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import gilded, gilded_block, text
from kiosk.screen.art.ornaments import SUIT_ORDER, emblem, logo, pip, suit_row
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.scenes.scene_loader import with_scene
from kiosk.screen.theme import Stops
from kiosk.screen.widgets import header, message, signs
from kiosk.screen.widgets.badges import BRIGHT, PLAIN, badge
from kiosk.text import ngettext, tr

TILE_HEIGHT, BADGE_HEIGHT, GAP = 640, 42, 20
MOST_LINES = 4


def draw(canvas: Canvas, shown: Shown) -> None:
    pen, grid, tiles = canvas.pen, canvas.grid, shown.view.tiles
    canvas.backdrop()
    size = grid.span() + GAP, TILE_HEIGHT * grid.zoom
    top = grid.bottom_bar.top - GAP * grid.zoom - size[1]
    for place, (button, tile, cloth) in enumerate(zip_longest(HOLDS, tiles, _cloths(pen, tiles))):
        box = FRect((grid.column(place) - size[0] / 2, top), size)
        picture = _tile(pen, size, tile, cloth) if tile else _empty_tile(pen, size)
        canvas.put(picture, center=box.center)
        if tile:
            _draw_badges(canvas, box, tile, shown.view)
        canvas.touchable(box, button)
    line = message.box_above(canvas, top - GAP * grid.zoom)
    message.draw(canvas, line, shown)
    families = {game.family for tile in tiles for game in tile.games}
    title = families.pop() if len(families) == 1 else canvas.settings.cabinet.name
    if grid.portrait:
        header.under_a_topper(canvas, FRect(0, 0, grid.width, line.top), title, wanted=0)
    else:
        room = grid.table.width
        if mark := logo(pen, (grid.span(), line.top - GAP)):
            room = grid.span(3)
            for place in (0, len(HOLDS) - 1):
                canvas.put(mark, center=(grid.column(place), line.top / 2))
        heading = _heading(pen, title, min(line.top * 0.72, 170), room)
        canvas.put(heading, center=(grid.middle, line.top / 2))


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
    pen, room, height = canvas.pen, box.width - 24, BADGE_HEIGHT * canvas.grid.zoom**0.5
    if said := tile.game and dict(view.returns).get(tile.game.name):
        mark = badge(pen, said, height, PLAIN, room)
    else:
        mark = _suits(pen)
    canvas.put(mark, center=(box.centerx, box.top + box.height * 0.705))
    names = {game.name for game in tile.games}
    if pools := [pool for game, pool in view.jackpots if game.name in names]:
        words = tr("Jackpot {amount}", amount=credits_text(max(pools)))
        canvas.put(
            badge(pen, words, height, BRIGHT, room),
            center=(box.centerx, box.top + box.height * 0.33),
        )
    if tile.last_played:
        canvas.put(badge(pen, tr("Last played"), height * 0.8, BRIGHT, room), center=box.midtop)


@cached
def _suits(pen: Pen) -> Image:
    return suit_row(pen, 18)


@cached
def _heading(pen: Pen, title: str, size: float, width: float) -> Image:
    return gilded(pen, title, size, width=width).shadowed(4)


@cached
def _empty_tile(pen: Pen, size: Size) -> Image:
    theme = pen.theme
    cloth = textured(pen.block(size, theme.empty_tile + "B0"), 32, theme.muted + "12")
    out = pen.plate(size, cloth, theme.empty_tile_rim, line=2)
    out.put(emblem(pen, size[0] * 0.8, theme.muted + "38"))
    out.put(pip(pen, SUIT_ORDER[0], size[0] * 0.3, theme.muted + "38"))
    return out


@cached
def _tile(pen: Pen, size: Size, tile: Tile, cloth: Stops) -> Image:
    return with_scene(tile.games[0], partial(_draw_tile, pen, size, tile, cloth))


def _draw_tile(pen: Pen, size: Size, tile: Tile, cloth: Stops, scene: Scene[Game]) -> Image:
    (width, height), theme = size, pen.theme
    ground = textured(pen.radial(size, cloth, (0.5, 0.3), 0.85), 32, pen.theme.accent + "10")
    out = pen.frame(ground, line=4)
    emblem_at = width / 2, height * 0.2
    out.put(emblem(pen, min(width - 30, height * 0.37), theme.accent + "38"), center=emblem_at)
    out.put(fan(pen, tuple(scene.emblem()), 180, 56, 11), center=emblem_at)
    title = gilded_block(pen, tile.label, (width - 30, height * 0.28), 84)
    out.put(title, center=(width / 2, height * 0.52))
    lettering = 29 * (height / TILE_HEIGHT) ** 0.5
    for number, line in enumerate(_lines(tile, scene)):
        ink = theme.text if number < MOST_LINES - 1 else theme.subtitle
        words = text(pen, line, lettering, ink, width=width - 32)
        out.put(words, center=(width / 2, height * (0.775 + 0.056 * number)))
    return pen.raised(out)


def _lines(tile: Tile, scene: Scene[Game]) -> list[str]:
    if game := tile.game:
        return [*scene.features()[: MOST_LINES - 1], signs.bets_of(game)]
    titles = [game.title for game in tile.games]
    if len(titles) > MOST_LINES:
        more = len(titles) - MOST_LINES + 1
        titles[MOST_LINES - 1 :] = [ngettext("and {n} more", "and {n} more", more)]
    return titles
