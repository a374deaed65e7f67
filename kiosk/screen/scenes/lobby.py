"""The lobby: a tile above each Hold button."""

from itertools import zip_longest

from pygame import FRect

from kiosk.buttons import HOLDS
from kiosk.cabinet.lobby import Tile
from kiosk.screen.art.cache import cached
from kiosk.screen.art.cards import fan
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import gilded, gilded_block, text
from kiosk.screen.art.ornaments import SUIT_ORDER, backdrop, pip, rosette, suit_row, weave
from kiosk.screen.art.palette import CREAM, IVORY, SAPPHIRE
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.games import scene_of
from kiosk.screen.widgets import glass, message, signs

TILE_HEIGHT, GAP = 640, 20
MOST_LINES = 4


def draw(canvas: Canvas, shown: Shown) -> None:
    pen, grid, tiles = canvas.pen, canvas.grid, shown.view.tiles
    canvas.fill(backdrop(pen, grid.size))
    size = grid.span() + GAP, TILE_HEIGHT * grid.zoom
    top = grid.console.top - GAP * grid.zoom - size[1]
    for place, (button, tile) in enumerate(zip_longest(HOLDS, tiles)):
        box = FRect((grid.column(place) - size[0] / 2, top), size)
        canvas.put(_tile(pen, size, tile) if tile else _vacancy(pen, size), center=box.center)
        canvas.touchable(box, button)
    line = message.box_above(canvas, top - GAP * grid.zoom)
    message.draw(canvas, line, shown)
    families = {game.family for tile in tiles for game in tile.games}
    title = families.pop() if len(families) == 1 else canvas.settings.cabinet.name
    if grid.portrait:
        glass.under_a_topper(canvas, FRect(0, 0, grid.width, line.top), title, wanted=0)
    else:
        heading = _heading(pen, title, min(line.top * 0.72, 170), grid.table.width)
        canvas.put(heading, center=(grid.middle, line.top / 2))


@cached
def _heading(pen: Pen, title: str, size: float, width: float) -> Image:
    return gilded(pen, title, size, width=width).shadowed(4)


@cached
def _vacancy(pen: Pen, size: Size) -> Image:
    out = pen.plate(size, weave(pen.block(size, "#060C30B0"), 32, "#A9BCF012"), "#2C3A78", line=2)
    out.put(rosette(pen, size[0] * 0.8, "#A9BCF038"))
    out.put(pip(pen, SUIT_ORDER[0], size[0] * 0.3, "#A9BCF038"))
    return out


@cached
def _tile(pen: Pen, size: Size, tile: Tile) -> Image:
    width, height = size
    first = tile.games[0]
    scene = scene_of(first)
    cloth = SAPPHIRE if tile.overflow else scene.CLOTH
    out = pen.plate(size, weave(pen.radial(size, cloth, (0.5, 0.3), 0.85), 32, "#FFD54A10"), line=4)
    emblem_at = width / 2, height * 0.2
    out.put(rosette(pen, min(width - 30, height * 0.37), "#FFD54A38"), center=emblem_at)
    out.put(fan(pen, scene.emblem(first), 180, 56, 11), center=emblem_at)
    title = gilded_block(pen, tile.label, (width - 30, height * 0.31), 84)
    out.put(title, center=(width / 2, height * 0.535))
    out.put(suit_row(pen, 18), center=(width / 2, height * 0.715))
    lettering = 29 * (height / TILE_HEIGHT) ** 0.5
    for number, line in enumerate(_lines(tile)):
        ink = IVORY if number < MOST_LINES - 1 else CREAM
        words = text(pen, line, lettering, ink, width=width - 32)
        out.put(words, center=(width / 2, height * (0.775 + 0.056 * number)))
    return out.shadowed()


def _lines(tile: Tile) -> list[str]:
    if game := tile.game:
        return [*scene_of(game).features(game)[: MOST_LINES - 1], signs.bets_of(game)]
    titles = [game.title for game in tile.games]
    if len(titles) > MOST_LINES:
        titles[MOST_LINES - 1 :] = [f"and {len(titles) - MOST_LINES + 1} more"]
    return titles
