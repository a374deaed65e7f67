"""A game's help, set from its own rules and pays."""

from functools import partial

from pygame import FRect, Vector2

from kiosk.cabinet.controls import HELP_PAGES
from kiosk.engine.game import Game
from kiosk.screen.art.cards import fan
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, gilded, text, wrapped
from kiosk.screen.art.ornaments import SUIT_ORDER, pip
from kiosk.screen.art.patterns import paper
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.scene_loader import with_scene
from kiosk.screen.widgets import header, message

GAP, HEADER, PADDING, BULLET_ROOM = 18, 124, 48, 64
LETTERING, LEADING, PARAGRAPH_GAP = 43, 1.24, 0.55
TALLEST_ROW, TWO_LINE_ROW = 170, 120  # a row this tall has its meaning under its name
EMBLEM_ROOM = 260, 420  # least and most, above a short list of pays
PAY_COLUMNS = (0.27, 0.47, 0.26)  # hand, meaning, pay
RULES_PAGE, PAYS_PAGE = range(len(HELP_PAGES))


def draw(canvas: Canvas, shown: Shown) -> None:
    line = page(canvas, shown.view.game, shown.view.help_page or RULES_PAGE)
    message.draw(canvas, line, shown)


def page(canvas: Canvas, game: Game, number: int) -> FRect:
    """Draws one page, and returns the place left for the message line."""
    grid = canvas.grid
    canvas.backdrop()
    area, line = message.at_bottom(canvas, GAP)
    if grid.portrait:
        topper = partial(header.under_a_topper, canvas, area, game.title, area.height)
        area = with_scene(game, lambda scene: topper(tuple(scene.emblem())))
    titles = (HELP_PAGES[number], "") if grid.portrait else (game.title, HELP_PAGES[number])
    image = _page_image(canvas.pen, area.size, grid.zoom, game, number, titles)
    canvas.put(image, center=area.center)
    return line


@cached
def _page_image(
    pen: Pen, size: Size, zoom: float, game: Game, number: int, titles: tuple[str, str]
) -> Image:
    width, head = size[0], HEADER * zoom
    sheet = pen.for_sheets
    out = paper(pen, size, sheet.theme.panel)
    band = partial(pen.radial, (width, head), centre=(0.3, 0.4), reach=0.9)
    out.put(with_scene(game, lambda scene: band(scene.cloth(pen.theme))), topleft=(0, 0))
    out.put(pen.block((width, 3), pen.theme.highlight), topleft=(0, head))
    title = gilded(pen, titles[0], 84 * zoom, width=width * 0.64)
    out.lay(title, 3, midleft=(PADDING, head / 2))
    name = text(pen, titles[1].upper(), 42 * zoom, pen.theme.subtitle, track=6, width=width * 0.28)
    out.put(name, midright=(width - PADDING, head / 2))
    body = FRect(PADDING, head + GAP, width - 2 * PADDING, size[1] - head - 2 * GAP)
    if number == RULES_PAGE:
        _write_rules(sheet, out, body, game.help().rules, LETTERING * zoom)
    else:
        pays = game.help().pays
        spare = min(body.height - len(pays) * TALLEST_ROW * zoom, EMBLEM_ROOM[1] * zoom)
        if spare >= EMBLEM_ROOM[0]:
            shape = spare * 0.74, spare * 0.36, 9
            cards = with_scene(game, lambda scene: fan(pen, tuple(scene.emblem()), *shape))
            out.put(cards, center=(body.centerx, body.top + spare * 0.54))
            body = FRect(body.left, body.top + spare, body.width, body.height - spare)
        _write_pays(sheet, out, body, pays, TALLEST_ROW * zoom)
    return pen.raised(pen.frame(out, line=4))


def _write_rules(pen: Pen, out: Image, body: FRect, rules: tuple[str, ...], size: float) -> None:
    room = body.width - BULLET_ROOM
    while True:
        paragraphs = [wrapped(pen, rule, size, room) for rule in rules]
        height = size * sum(len(lines) * LEADING + PARAGRAPH_GAP for lines in paragraphs)
        if height <= body.height:
            break
        size *= 0.95
    spare = min(size, (body.height - height) / (len(rules) + 1))
    top = body.centery - (height + spare * (len(rules) - 1)) / 2
    y = top + size * (LEADING + PARAGRAPH_GAP) / 2
    for number, lines in enumerate(paragraphs):
        suit, side = SUIT_ORDER[number % len(SUIT_ORDER)], min(48, round(size * 0.8))
        out.put(pip(pen, suit, side, pen.theme.highlight), midleft=(body.left, y))
        for line in lines:
            out.put(text(pen, line, size, width=room), midleft=(body.left + BULLET_ROOM, y))
            y += size * LEADING
        y += size * PARAGRAPH_GAP + spare


def _write_pays(
    pen: Pen, out: Image, body: FRect, pays: tuple[tuple[str, str, str], ...], tallest: float
) -> None:
    row = min(tallest, body.height / max(1, len(pays)))
    names, meanings, figures = (share * body.width for share in PAY_COLUMNS)
    if row >= TWO_LINE_ROW:
        size, meaning_size = row * 0.42, row * 0.27
        names = meanings = names + meanings
        name_rise, meaning_offset = row * 0.16, Vector2(0, row * 0.24)
    else:
        size = min(42, row * 0.74)
        meaning_size, name_rise, meaning_offset = size * 0.86, 0, Vector2(names, 0)
    for number, (hand, meaning, pay) in enumerate(pays):
        y = body.centery + (number - (len(pays) - 1) / 2) * row
        if number % 2:
            out.put(pen.block((out.width, row), pen.theme.stripe), midleft=(0, y))
        name = text(pen, hand.upper(), size, track=1, width=names - GAP)
        out.put(name, midleft=(body.left, y - name_rise))
        about = text(pen, meaning, meaning_size, pen.theme.muted, width=meanings - GAP)
        out.put(about, midleft=Vector2(body.left, y) + meaning_offset)
        room = body.width - name.width - 2 * GAP if name_rise else figures
        figure = text(pen, pay, size, pen.theme.accent, Font.HEAVY, width=room)
        out.put(figure, midright=(body.right, y - name_rise if figure.width > figures else y))
