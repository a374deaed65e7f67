"""One of the player's pages: a heading, some words, tables, and a tile above each soft key."""

from pygame import FRect

from kiosk.buttons import HOLDS
from kiosk.cabinet.player_page import InfoPanel, KeyTile, PlayerPage
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import fitted, gilded, gilded_block, label, text, wrapped
from kiosk.screen.art.ornaments import SUIT_ORDER, emblem, pip
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import header, letter_grid, message
from kiosk.screen.widgets.info_panel import TALLEST_ROW, panel_image, rows_in

GAP, HEADER, LETTERING, LEADING = 18, 104, 40, 1.22
LONE_LETTERING, TEXT_SHARE = 56, 0.24  # with nothing under it; and otherwise its most of the page
LOW_TILE, TALL_TILE, TILE_TITLE, TILE_LETTERING = 230, 620, 150, 40
WIDEST_LONE_PANEL = 1500


def draw(canvas: Canvas, page: PlayerPage, prompt: str) -> None:
    canvas.backdrop()
    area, line = message.at_bottom(canvas, GAP)
    message.put(canvas, line, prompt)
    wanted = area.height if page.panels else area.height / 2
    area = header.under_a_topper(canvas, area, canvas.settings.cabinet.name, wanted)
    area = _under_the_heading(canvas, area, page)
    if page.text:
        area = _under_the_text(canvas, area, page)
    if page.tiles:
        area = _over_the_tiles(canvas, area, page)
    if page.panels:
        draw_panels(canvas, area, page.panels)
    if page.letters:
        letter_grid.draw(canvas, area, page.letters)


def draw_panels(canvas: Canvas, area: FRect, panels: tuple[InfoPanel, ...]) -> None:
    """Side by side, or on a tall screen one over another. Their rows are all of one height."""
    pen, grid, gaps = canvas.pen, canvas.grid, GAP * (len(panels) - 1)
    rows = list(map(rows_in, panels))
    if grid.portrait:
        row, y = min(TALLEST_ROW * grid.zoom, (area.height - gaps) / sum(rows)), area.top
        spare = (area.height - gaps - row * sum(rows)) / len(panels)
        for panel, count in zip(panels, rows, strict=True):
            box = FRect(area.left, y, area.width, count * row + spare)
            canvas.put(panel_image(pen, box.size, panel, row), center=box.center)
            y = box.bottom + GAP
        return
    row = min(TALLEST_ROW, area.height / max(rows))
    width = (area.width - gaps) / len(panels)
    if len(panels) == 1 and len(panels[0].headings) < len(HOLDS) - 1:
        width = min(width, WIDEST_LONE_PANEL)
    for place, panel in enumerate(panels):
        x = area.centerx + (place - (len(panels) - 1) / 2) * (width + GAP)
        canvas.put(panel_image(pen, (width, area.height), panel, row), center=(x, area.centery))


def _under_the_heading(canvas: Canvas, area: FRect, page: PlayerPage) -> FRect:
    pen, height = canvas.pen, HEADER * canvas.grid.zoom
    middle, room = area.top + height / 2, area.width
    if page.subtitle:
        ink, words = canvas.theme.subtitle, page.subtitle.upper()
        subtitle = label(pen, words, height * 0.4, ink, track=4, width=area.width * 0.36)
        room -= canvas.put(subtitle, midright=(area.right, middle)).width + GAP
    title = _title(pen, page.title, height * 0.82, room)
    if page.subtitle:
        canvas.put(title, midleft=(area.left, middle))
    else:
        canvas.put(title, center=(area.centerx, middle))
    return _below(area, area.top + height + GAP / 2)


def _under_the_text(canvas: Canvas, area: FRect, page: PlayerPage) -> FRect:
    pen, alone = canvas.pen, not (page.panels or page.tiles)
    size = (LONE_LETTERING if alone else LETTERING) * canvas.grid.zoom
    while True:
        paragraphs = [wrapped(pen, words, size, area.width) for words in page.text]
        height = size * (LEADING * sum(map(len, paragraphs)) + (len(paragraphs) - 1) / 2)
        if height <= area.height * (1 if alone else TEXT_SHARE):
            break
        size *= 0.95
    y = area.centery - height / 2 if alone else area.top
    for lines in paragraphs:
        for line in lines:
            canvas.write(
                line, size, width=area.width, center=(area.centerx, y + size * LEADING / 2)
            )
            y += size * LEADING
        y += size / 2
    return _below(area, y - size / 2 + GAP)


def _over_the_tiles(canvas: Canvas, area: FRect, page: PlayerPage) -> FRect:
    grid = canvas.grid
    height = min(area.height, (LOW_TILE if page.panels else TALL_TILE) * grid.zoom)
    for place, (button, tile) in enumerate(zip(HOLDS, page.tiles, strict=False)):
        if tile:
            box = FRect(0, area.bottom - height, grid.span() + GAP, height)
            box.centerx = grid.column(place)
            canvas.put(_tile(canvas.pen, box.size, tile, place, grid.zoom), center=box.center)
            canvas.touchable(box, button)
    return FRect(area.topleft, (area.width, area.height - height - GAP))


def _below(area: FRect, top: float) -> FRect:
    return FRect(area.left, top, area.width, area.bottom - top)


@cached
def _title(pen: Pen, words: str, size: float, width: float) -> Image:
    return gilded(pen, words, size, width=width - 24).shadowed(3)


@cached
def _tile(pen: Pen, size: Size, tile: KeyTile, place: int, zoom: float) -> Image:
    (width, height), theme = size, pen.theme
    cloth = pen.radial(size, theme.tile_cloths[place % len(theme.tile_cloths)], (0.5, 0.3), 0.85)
    out, y = pen.plate(size, textured(cloth, 32, theme.accent + "10"), line=4), 14.0
    if height > 2 * LOW_TILE * zoom and len(tile.lines) <= 2:
        centre = width / 2, height * 0.2
        out.put(emblem(pen, min(width - 40, height * 0.34), theme.accent + "38"), center=centre)
        out.lay(pip(pen, SUIT_ORDER[place % len(SUIT_ORDER)], 110, theme.highlight), center=centre)
        y = height * 0.39
    room = width - 30, min(TILE_TITLE * zoom, height * 0.48)
    y = out.put(gilded_block(pen, tile.title, room, 76), midtop=(width / 2, y)).bottom
    each = room[0], (height - y - 20) / max(1, len(tile.lines))
    for words in tile.lines:
        lines, lettering = fitted(pen, words, TILE_LETTERING * zoom**0.5, each)
        for line in lines:
            image = text(pen, line, lettering, width=room[0])
            out.put(image, center=(width / 2, y + lettering * 0.6))
            y += lettering * 1.2
    return pen.raised(out)
