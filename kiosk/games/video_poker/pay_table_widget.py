"""A pay table, with the bet's column lit and the rows that the hand makes marked."""

import math
from collections.abc import Collection, Mapping

from msgspec import Struct
from pygame import FRect

from kiosk.games.video_poker.pay_table import PayRow, PayTable
from kiosk.money import credits_text
from kiosk.screen.art.image import Image, Point, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, label, measure, split_lines, text
from kiosk.screen.art.ornaments import arrow
from kiosk.screen.art.patterns import paper
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.theme import Fill
from kiosk.text import tr

PADDING, INDENT, FIGURE_INSET, RIM = 10, 46, 24, 4
NAMES_SHARE, NARROW_NAMES_SHARE, HITS_SHARE = 0.33, 0.74, 0.15
LONG_NAME = 420  # wide, in letters of size 40
ROOMY_ROW, TALLEST_ROW = 132, 170
BLINK_SECONDS = 0.4


class BoardLayout(Struct, frozen=True):
    """One panel of a pay table without its figures, so it is the same at every bet."""

    every_caption: tuple[str, ...]
    first: int
    length: int  # the rows that it has room for
    size: Size
    columns: int
    hits_width: float

    @property
    def captions(self) -> tuple[str, ...]:
        return self.every_caption[self.first : self.first + self.length]

    @property
    def row_height(self) -> float:
        return min(TALLEST_ROW, (self.size[1] - 2 * PADDING) / max(1, self.length))

    @property
    def names_width(self) -> float:
        share = NAMES_SHARE if self.columns > 1 else NARROW_NAMES_SHARE
        return (self.size[0] - self.hits_width) * share

    @property
    def column_width(self) -> float:
        return (self.size[0] - self.hits_width - self.names_width - PADDING) / self.columns

    def column_left(self, column: int) -> float:
        return self.names_width + column * self.column_width

    def row_middle(self, number: int) -> float:
        return self.size[1] / 2 + (number - (self.length - 1) / 2) * self.row_height

    def lettering(self, pen: Pen) -> float:
        """The largest size at which every name fits, but for any long one, which shrinks alone."""
        names = (measure(pen, caption.upper(), 40, track=1) for caption in self.every_caption)
        room = self.names_width - INDENT - 2 * PADDING
        plain = all(pen.language.say(caption).isascii() for caption in self.every_caption)
        tallest = self.row_height * (0.88 if plain else 0.75)  # an accent needs headroom
        return min(tallest, 40 * room / min(max(names, default=room), LONG_NAME))


class PayBoard(Struct, frozen=True):
    """One panel of a pay table, in its place."""

    box: FRect
    layout: BoardLayout
    rows: tuple[PayRow, ...]
    bets: tuple[int, ...]  # one for each column
    lit: int  # the column


def boards(
    pays: PayTable, area: FRect, panels: int, bet: int, columns: tuple[int, ...], hits: bool = False
) -> list[PayBoard]:
    """The table on so many panels, side by side. With `hits`, each has a column to count them."""
    captions = tuple(row.hand.caption for row in pays.rows)
    length, pitch = math.ceil(len(captions) / panels), (area.width + PADDING) / panels
    box = FRect(area.topleft, (pitch - PADDING, area.height))
    hits_width = box.width * HITS_SHARE if hits else 0
    return [
        PayBoard(
            box.move(n * pitch, 0),
            BoardLayout(captions, n * length, length, box.size, len(columns), hits_width),
            pays.rows[n * length : (n + 1) * length],
            columns,
            columns.index(bet),
        )
        for n in range(panels)
    ]


def draw(
    canvas: Canvas,
    boards: list[PayBoard],
    made: Collection[str | None],
    paid_at: float | None,
    hits: Mapping[str | None, int] | None = None,
) -> None:
    """Draws the table. A made hand is outlined; from `paid_at` it blinks between that and solid."""
    pen = canvas.pen.for_sheets
    for board in boards:
        _draw_board(canvas, pen, board)
        box, layout = board.box, board.layout
        for number, row in enumerate(board.rows):
            if row.hand.key not in made:
                continue
            solid = paid_at is not None and (
                canvas.calm or canvas.clock.beat(BLINK_SECONDS, paid_at) % 2 == 0
            )
            if solid:
                totals = tuple(map(row.pays, board.bets))
                marker = _solid_marker(pen, layout, row.hand.caption, totals, board.lit)
            else:
                marker = _marker(pen, layout)
            y = box.top + layout.row_middle(number)
            canvas.put(marker, center=(box.centerx, y))
            if hits and (times := hits.get(row.hand.key)):
                words = tr("×{n}", n=times)
                ink = pen.theme.on_highlight if solid else pen.theme.accent
                size, room = min(layout.row_height, layout.hits_width * 0.56), layout.hits_width
                count = label(pen, words, 0.88 * size, ink, Font.HEAVY, width=room - PADDING)
                canvas.put(count, center=(box.right - PADDING - room / 2, y))


def _draw_board(canvas: Canvas, pen: Pen, board: PayBoard) -> None:
    """Each column is a picture of its own, so that a new bet changes only two small ones."""
    layout = board.layout
    size = [side / pen.scale for side in pen.pixels(layout.size)]
    # In whole pixels, so that the lit column's rim falls exactly on the panel's.
    left = pen.snapped(board.box.centerx - size[0] / 2)
    top = canvas.snapped_top(board.box.centery - size[1] / 2)
    canvas.put(_board(pen, layout), center=(left + size[0] / 2, top + size[1] / 2))
    for number, bet in enumerate(board.bets):
        totals = tuple(row.pays(bet) for row in board.rows)
        column = _column(pen, layout, number, totals, number == board.lit)
        canvas.put(column, topleft=(left + pen.snapped(layout.column_left(number)), top))


@cached
def _board(pen: Pen, layout: BoardLayout) -> Image:
    """The panel with its names."""
    panel = paper(pen, layout.size, pen.theme.panel)
    for number in range(1, len(layout.captions), 2):
        stripe = pen.block((layout.size[0], layout.row_height), pen.theme.stripe)
        panel.put(stripe, midleft=(0, layout.row_middle(number)))
    rule = pen.block((2, layout.size[1]), (pen.theme.engraving + "90", pen.theme.engraving + "50"))
    for column in range(layout.columns):
        panel.put(rule, midtop=(layout.column_left(column), 0))
    size = layout.lettering(pen)
    for number, caption in enumerate(layout.captions):
        _write_name(pen, panel, layout, caption, size, layout.row_middle(number), pen.theme.text)
    return pen.raised(pen.frame(panel, line=RIM))


@cached
def _column(
    pen: Pen, layout: BoardLayout, column: int, totals: tuple[int, ...], lit: bool
) -> Image:
    width, height = layout.column_width, layout.size[1]
    if column == layout.columns - 1 and not layout.hits_width:
        width += PADDING
    out, left = pen.blank((width, height)), layout.column_left(column)
    if lit:
        whole = pen.blank(layout.size)
        whole.put(pen.block((width, height), pen.theme.hot), topleft=(left, 0))
        out.surface.blit(pen.frame(whole, line=RIM).surface, (-round(left * pen.scale), 0))
    size = layout.lettering(pen)
    for number, total in enumerate(totals):
        ink, y = pen.theme.bright if lit else pen.theme.accent, layout.row_middle(number)
        _write_figure(pen, out, layout, total, size, (0, y), ink, lit)
    return out


def _row_frame(pen: Pen, layout: BoardLayout, fill: Fill, pointer: str) -> Image:
    width, height = layout.size[0], layout.row_height + 2
    out = pen.blank((width, height))
    out.put(pen.plate((width - 14, height), fill, pen.theme.highlight, 8))
    out.put(arrow(pen, min(22, height * 0.56), pointer), midleft=(20, height / 2))
    return out


@cached
def _marker(pen: Pen, layout: BoardLayout) -> Image:
    return _row_frame(pen, layout, pen.theme.accent + "30", pen.theme.accent)


@cached
def _solid_marker(
    pen: Pen, layout: BoardLayout, caption: str, totals: tuple[int, ...], lit: int
) -> Image:
    theme, size, height = pen.theme, layout.lettering(pen), layout.row_height + 2
    out = _row_frame(pen, layout, theme.pale_highlight, theme.on_highlight)
    dark = theme.background, theme.inset
    cell = pen.plate((layout.column_width + 2, height), dark, theme.highlight, 8)
    out.put(cell, topleft=(layout.column_left(lit), 0))
    _write_name(pen, out, layout, caption, size, height / 2, theme.on_highlight)
    for column, total in enumerate(totals):
        ink = theme.bright if column == lit else theme.on_highlight
        left = layout.column_left(column)
        _write_figure(pen, out, layout, total, size, (left, height / 2), ink, column == lit)
    return out


def _write_name(
    pen: Pen, out: Image, layout: BoardLayout, caption: str, size: float, y: float, ink: Fill
) -> None:
    room = layout.names_width - INDENT - PADDING
    name, halved = caption.upper(), min(size, layout.row_height * 0.48)
    if not pen.language.say(name).isascii():
        y += size * 0.05  # so that an accent clears the marker's rim
    if size * room / measure(pen, name, size, track=1) < halved * 0.8:  # much larger on two lines
        for line, drop in zip(split_lines(pen.language.say(name), 2), (-0.47, 0.47), strict=False):
            out.put(text(pen, line, halved, ink, width=room), midleft=(INDENT, y + drop * halved))
    else:
        out.put(text(pen, name, size, ink, track=1, width=room), midleft=(INDENT, y))


def _write_figure(
    pen: Pen,
    out: Image,
    layout: BoardLayout,
    total: int,
    name_size: float,
    midleft: Point,
    ink: Fill,
    lit: bool,
) -> None:
    size, width = min(layout.row_height * 0.88, name_size * 1.25), layout.column_width
    inset, font = min(FIGURE_INSET, width / 7), Font.HEAVY if lit else Font.BODY
    words = credits_text(total) if total else "–"
    figure = text(pen, words, size, ink, font, width=width - 1.5 * inset)
    out.put(figure, midright=(midleft[0] + width - inset, midleft[1]))
