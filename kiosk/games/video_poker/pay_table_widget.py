"""A pay table, with the bet's column lit and the rows that the hand makes marked."""

from collections.abc import Collection

from msgspec import Struct
from pygame import FRect

from kiosk.games.video_poker.pay_table import PayRow, PayTable
from kiosk.money import credits_text
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, measure, text
from kiosk.screen.art.ornaments import arrow
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas

PADDING, INDENT, FIGURE_INSET = 10, 46, 24
NAMES_SHARE, NARROW_NAMES_SHARE = 0.33, 0.72
TALLEST_ROW = 132
BLINK_SECONDS = 0.4


class PayBoard(Struct, frozen=True):
    pays: PayTable
    size: Size
    bet: int
    columns: tuple[int, ...]  # the bets that it lists

    @property
    def row_height(self) -> float:
        return min(TALLEST_ROW, (self.size[1] - 2 * PADDING) / max(1, len(self.pays.rows)))

    @property
    def names_width(self) -> float:
        return self.size[0] * (NAMES_SHARE if len(self.columns) > 1 else NARROW_NAMES_SHARE)

    @property
    def column_width(self) -> float:
        return (self.size[0] - self.names_width - PADDING) / len(self.columns)

    def column_left(self, bet: int) -> float:
        return self.names_width + self.columns.index(bet) * self.column_width

    def row_middle(self, number: int) -> float:
        return self.size[1] / 2 + (number - (len(self.pays.rows) - 1) / 2) * self.row_height

    def lettering(self, pen: Pen) -> float:
        """One size for every row: the largest at which the longest name fits."""
        names = (measure(pen, row.hand.caption.upper(), 40, track=1) for row in self.pays.rows)
        room = self.names_width - INDENT - 2 * PADDING
        return min(self.row_height * 0.88, 40 * room / max(names, default=room))


def draw(
    canvas: Canvas, box: FRect, board: PayBoard, made: Collection[str | None], paid_at: float | None
) -> None:
    """Draws the table. A made hand is outlined; from `paid_at` it blinks between that and solid."""
    canvas.put(_board(canvas.pen, board), center=box.center)
    for number, row in enumerate(board.pays.rows):
        if row.hand.key in made:
            solid = paid_at is not None and (
                canvas.calm or canvas.clock.beat(BLINK_SECONDS, paid_at) % 2 == 0
            )
            centre = box.centerx, box.top + board.row_middle(number)
            canvas.put(_marker(canvas.pen, board, row, solid), center=centre)


@cached
def _board(pen: Pen, board: PayBoard) -> Image:
    (width, height), theme = board.size, pen.theme
    panel = pen.block(board.size, theme.panel)
    for number in range(1, len(board.pays.rows), 2):
        stripe = pen.block((width, board.row_height), theme.stripe)
        panel.put(stripe, midleft=(0, board.row_middle(number)))
    lit_width = board.column_width + PADDING * (board.bet == board.columns[-1])
    panel.put(pen.block((lit_width, height), theme.hot), topleft=(board.column_left(board.bet), 0))
    rule = pen.block((2, height), (theme.engraving + "90", theme.engraving + "50"))
    for bet in board.columns:
        panel.put(rule, midtop=(board.column_left(bet), 0))
    for number, row in enumerate(board.pays.rows):
        _write_row(pen, panel, board, row, board.row_middle(number), highlighted=False)
    return pen.plate(board.size, panel, line=4).shadowed()


@cached
def _marker(pen: Pen, board: PayBoard, row: PayRow, solid: bool) -> Image:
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
    pen: Pen, out: Image, board: PayBoard, row: PayRow, y: float, highlighted: bool
) -> None:
    theme = pen.theme
    size = board.lettering(pen)
    room = board.names_width - INDENT - PADDING
    ink = theme.on_highlight if highlighted else theme.text
    name = text(pen, row.hand.caption.upper(), size, ink, track=1, width=room)
    out.put(name, midleft=(INDENT, y))
    for bet in board.columns:
        lit = bet == board.bet
        unlit = theme.on_highlight if highlighted else theme.accent
        ink, font = (theme.bright, Font.HEAVY) if lit else (unlit, Font.BODY)
        words = credits_text(row.pays(bet)) if row.pays(bet) else "–"
        figure = text(pen, words, size, ink, font, width=board.column_width - 1.5 * FIGURE_INSET)
        out.put(figure, midright=(board.column_left(bet) + board.column_width - FIGURE_INSET, y))
