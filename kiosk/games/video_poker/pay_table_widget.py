"""A pay table, with the bet's column lit and the rows that the hand makes marked."""

import math
from collections.abc import Collection, Mapping

from msgspec import Struct
from pygame import FRect

from kiosk.games.video_poker.pay_table import PayTable
from kiosk.money import credits_text
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, label, measure, split_lines, text
from kiosk.screen.art.ornaments import arrow
from kiosk.screen.art.patterns import paper
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.text import tr

PADDING, INDENT, FIGURE_INSET = 10, 46, 24
NAMES_SHARE, NARROW_NAMES_SHARE, HITS_SHARE = 0.33, 0.74, 0.15
LONG_NAME = 420  # wide, in letters of size 40
ROOMY_ROW, TALLEST_ROW = 132, 170
BLINK_SECONDS = 0.4


class BoardRow(Struct, frozen=True):
    key: str
    caption: str
    totals: tuple[int, ...]  # one for each column


class PayBoard(Struct, frozen=True):
    """One panel of a pay table."""

    every_row: tuple[BoardRow, ...]
    first: int
    length: int  # the rows that it has room for
    size: Size
    bet: int
    columns: tuple[int, ...]  # the bets that it lists
    hits_width: float

    @property
    def rows(self) -> tuple[BoardRow, ...]:
        return self.every_row[self.first : self.first + self.length]

    @property
    def row_height(self) -> float:
        return min(TALLEST_ROW, (self.size[1] - 2 * PADDING) / max(1, self.length))

    @property
    def names_width(self) -> float:
        share = NAMES_SHARE if len(self.columns) > 1 else NARROW_NAMES_SHARE
        return (self.size[0] - self.hits_width) * share

    @property
    def column_width(self) -> float:
        return (self.size[0] - self.hits_width - self.names_width - PADDING) / len(self.columns)

    def column_left(self, bet: int) -> float:
        return self.names_width + self.columns.index(bet) * self.column_width

    def row_middle(self, number: int) -> float:
        return self.size[1] / 2 + (number - (self.length - 1) / 2) * self.row_height

    def lettering(self, pen: Pen) -> float:
        """The largest size at which every name fits, but for any long one, which shrinks alone."""
        names = (measure(pen, row.caption.upper(), 40, track=1) for row in self.every_row)
        room = self.names_width - INDENT - 2 * PADDING
        plain = all(pen.language.say(row.caption).isascii() for row in self.every_row)
        tallest = self.row_height * (0.88 if plain else 0.75)  # an accent needs headroom
        return min(tallest, 40 * room / min(max(names, default=room), LONG_NAME))


Boards = list[tuple[FRect, PayBoard]]


def boards(
    pays: PayTable, area: FRect, panels: int, bet: int, columns: tuple[int, ...], hits: bool = False
) -> Boards:
    """The table on so many panels, side by side. With `hits`, each has a column to count them."""
    rows = tuple(
        BoardRow(row.hand.key, row.hand.caption, tuple(map(row.pays, columns))) for row in pays.rows
    )
    length, pitch = math.ceil(len(rows) / panels), (area.width + PADDING) / panels
    box = FRect(area.topleft, (pitch - PADDING, area.height))
    hits_width = box.width * HITS_SHARE if hits else 0
    return [
        (
            box.move(n * pitch, 0),
            PayBoard(rows, n * length, length, box.size, bet, columns, hits_width),
        )
        for n in range(panels)
    ]


def draw(
    canvas: Canvas,
    boards: Boards,
    made: Collection[str | None],
    paid_at: float | None,
    hits: Mapping[str | None, int] | None = None,
) -> None:
    """Draws the table. A made hand is outlined; from `paid_at` it blinks between that and solid."""
    pen = canvas.pen.for_sheets
    theme = pen.theme
    for box, board in boards:
        canvas.put(_board(pen, board), center=box.center)
        for number, row in enumerate(board.rows):
            if row.key not in made:
                continue
            solid = paid_at is not None and (
                canvas.calm or canvas.clock.beat(BLINK_SECONDS, paid_at) % 2 == 0
            )
            y = box.top + board.row_middle(number)
            canvas.put(_marker(pen, board, row, solid), center=(box.centerx, y))
            if hits and (times := hits.get(row.key)):
                words, ink = tr("×{n}", n=times), theme.on_highlight if solid else theme.accent
                size, room = min(board.row_height, board.hits_width * 0.56), board.hits_width
                count = label(pen, words, 0.88 * size, ink, Font.HEAVY, width=room - PADDING)
                canvas.put(count, center=(box.right - PADDING - room / 2, y))


@cached
def _board(pen: Pen, board: PayBoard) -> Image:
    (width, height), theme = board.size, pen.theme
    panel = paper(pen, board.size, theme.panel)
    for number in range(1, len(board.rows), 2):
        stripe = pen.block((width, board.row_height), theme.stripe)
        panel.put(stripe, midleft=(0, board.row_middle(number)))
    lit_width = board.column_width
    if board.bet == board.columns[-1] and not board.hits_width:
        lit_width += PADDING
    panel.put(pen.block((lit_width, height), theme.hot), topleft=(board.column_left(board.bet), 0))
    rule = pen.block((2, height), (theme.engraving + "90", theme.engraving + "50"))
    for bet in board.columns:
        panel.put(rule, midtop=(board.column_left(bet), 0))
    for number, row in enumerate(board.rows):
        _write_row(pen, panel, board, row, board.row_middle(number), highlighted=False)
    return pen.raised(pen.frame(panel, line=4))


@cached
def _marker(pen: Pen, board: PayBoard, row: BoardRow, solid: bool) -> Image:
    theme = pen.theme
    height = board.row_height + 2
    out = pen.blank((board.size[0], height))
    fill = theme.pale_highlight if solid else theme.accent + "30"
    out.put(pen.plate((board.size[0] - 14, height), fill, theme.highlight, 8))
    pointer = arrow(pen, min(22, height * 0.56), theme.on_highlight if solid else theme.accent)
    out.put(pointer, midleft=(20, height / 2))
    if solid:
        dark = theme.background, theme.inset
        cell = pen.plate((board.column_width + 2, height), dark, theme.highlight, 8)
        out.put(cell, topleft=(board.column_left(board.bet), 0))
        _write_row(pen, out, board, row, height / 2, highlighted=True)
    return out


def _write_row(
    pen: Pen, out: Image, board: PayBoard, row: BoardRow, y: float, highlighted: bool
) -> None:
    theme = pen.theme
    size = board.lettering(pen)
    room = board.names_width - INDENT - PADDING
    ink = theme.on_highlight if highlighted else theme.text
    name, halved = row.caption.upper(), min(size, board.row_height * 0.48)
    if not pen.language.say(name).isascii():
        y += size * 0.05  # so that an accent clears the marker's rim
    if size * room / measure(pen, name, size, track=1) < halved * 0.8:  # much larger on two lines
        for line, drop in zip(split_lines(pen.language.say(name), 2), (-0.47, 0.47), strict=False):
            out.put(text(pen, line, halved, ink, width=room), midleft=(INDENT, y + drop * halved))
    else:
        out.put(text(pen, name, size, ink, track=1, width=room), midleft=(INDENT, y))
    size = min(board.row_height * 0.88, size * 1.25)
    inset = min(FIGURE_INSET, board.column_width / 7)
    for bet, total in zip(board.columns, row.totals, strict=True):
        lit = bet == board.bet
        unlit = theme.on_highlight if highlighted else theme.accent
        ink, font = (theme.bright, Font.HEAVY) if lit else (unlit, Font.BODY)
        words = credits_text(total) if total else "–"
        figure = text(pen, words, size, ink, font, width=board.column_width - 1.5 * inset)
        out.put(figure, midright=(board.column_left(bet) + board.column_width - inset, y))
