"""A titled table of words, figures and small cards, as on the boards and the strategy card."""

from kiosk.cabinet.player_page import Cell, InfoPanel
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, fitted, measure, text
from kiosk.screen.art.patterns import paper
from kiosk.screen.art.pen import Pen
from kiosk.screen.widgets.coach_remark import small_card

TITLE_ROWS, HEADING_ROWS = 1.25, 0.8  # their heights, in rows
TALLEST_ROW, PADDING, GUTTER = 84, 30, 0.7
LETTERING, HEADING_LETTERING, CARD_HEIGHT, CARD_PITCH = 0.72, 0.7, 1.1, 1.9
TWO_LINES, WRAPPED = 0.44, 0.58  # the lettering that fits a row twice; the width that it then takes
LEADING = 1.05
LEAST_ROWS = 3  # of room, so that an empty one has some


def rows_in(panel: InfoPanel) -> float:
    """Its height, in rows."""
    head = TITLE_ROWS * bool(panel.title) + HEADING_ROWS * bool(panel.headings and panel.rows)
    return head + max(len(panel.rows), LEAST_ROWS) + 0.3


@cached
def panel_image(pen: Pen, size: Size, panel: InfoPanel, row: float) -> Image:
    (width, height), theme = size, pen.theme
    sheet = pen.for_sheets
    out, y = paper(pen, size, sheet.theme.panel), 0.0
    if panel.title:
        y = TITLE_ROWS * row
        out.put(pen.radial((width, y), theme.main_cloth, reach=0.9), topleft=(0, 0))
        out.put(pen.block((width, 3), theme.highlight), topleft=(0, y))
        room = width - 2 * PADDING
        title = text(pen, panel.title.upper(), y * 0.56, theme.subtitle, Font.HEAVY, 3, room)
        out.put(title, center=(width / 2, y / 2 + 2))
    if panel.rows:
        _write_rows(sheet, out, panel, y + 0.15 * row, row)
    else:
        room = width - 2 * PADDING
        lines, lettering = fitted(pen, panel.empty, row * 0.6, (room, height - y))
        for number, line in enumerate(lines):
            drop = (number - (len(lines) - 1) / 2) * lettering * 1.2
            words = text(pen, line, lettering, sheet.theme.muted, width=room)
            out.put(words, center=(width / 2, (y + height) / 2 + drop))
    return pen.raised(pen.frame(out, line=4))


def _write_rows(pen: Pen, out: Image, panel: InfoPanel, y: float, row: float) -> None:
    theme = pen.theme
    size, columns = _columns(pen, panel, out.width - 2 * PADDING, row * LETTERING, 1)
    if size < row * TWO_LINES and all(
        isinstance(cells[panel.wide - 1], str) for cells in panel.rows
    ):
        size, columns = _columns(pen, panel, out.width - 2 * PADDING, row * TWO_LINES, WRAPPED)

    def put(image: Image, column: int, middle: float) -> None:
        left, room = columns[column]
        if column < panel.wide:
            out.put(image, midleft=(PADDING + left, middle))
        else:
            out.put(image, midright=(PADDING + left + room, middle))

    for column, words in enumerate(panel.headings):
        small, room = size * HEADING_LETTERING, columns[column][1]
        put(text(pen, words.upper(), small, theme.muted, width=room), column, y + row * 0.4)
    y += HEADING_ROWS * row * bool(panel.headings)
    for number, cells in enumerate(panel.rows):
        middle, marked = y + (number + 0.5) * row, number == panel.marked
        if marked:
            bar = pen.plate((out.width - 20, row), theme.pale_highlight, theme.highlight, 8)
            out.put(bar, center=(out.width / 2, middle))
        elif number % 2 == 0:
            out.put(pen.block((out.width, row), theme.stripe), midleft=(0, middle))
        for column, cell in enumerate(cells):
            ink = theme.text if column < panel.wide else theme.accent
            if column >= panel.wide and isinstance(cell, str) and cell and cell[0] in panel.codes:
                inks = theme.text, theme.accent, theme.good, theme.muted, theme.bad
                ink = inks[panel.codes.index(cell[0]) % len(inks)]
            if cell:
                room = columns[column][1]
                put(
                    _cell(pen, cell, size, theme.on_highlight if marked else ink, room),
                    column,
                    middle,
                )


def _cell(pen: Pen, cell: Cell, size: float, ink: str, room: float) -> Image:
    if isinstance(cell, str):
        if measure(pen, cell, size) <= room * 1.02:
            return text(pen, cell, size, ink, width=room)
        lines, size = fitted(pen, cell, size, (room, 2 * size * LEADING), LEADING)
        out = pen.blank((room, size * (LEADING * len(lines) + 0.4)))
        for number, line in enumerate(lines):
            middle = size * (0.2 + LEADING * (number + 0.5))
            out.put(text(pen, line, size, ink, width=room), midleft=(0, middle))
        return out
    out = pen.blank((len(cell) * size * CARD_PITCH, size * CARD_HEIGHT))
    for place, card in enumerate(cell):
        centre = (place + 0.5) * size * CARD_PITCH, out.height / 2
        out.put(small_card(pen, card, size * CARD_HEIGHT), center=centre)
    return out


def _columns(
    pen: Pen, panel: InfoPanel, room: float, size: float, share: float
) -> tuple[float, list[tuple[float, float]]]:
    """One size of lettering for every cell, and each column's left and width.

    The last column of words is given only `share` of the width that it would take on one line.
    """
    widths = [0.0] * len(panel.rows[0])
    for column, words in enumerate(panel.headings):
        widths[column] = measure(pen, words.upper(), size * HEADING_LETTERING)
    for cells in panel.rows:
        for column, cell in enumerate(cells):
            wide = (
                measure(pen, cell, size) if isinstance(cell, str) else len(cell) * size * CARD_PITCH
            )
            widths[column] = max(widths[column], wide * 1.04)
    widths[panel.wide - 1] *= share
    gutter = GUTTER * size
    shrink = min(1, room / max(1, sum(widths) + gutter * (len(widths) - 1)))
    widths, gutter = [max(1, width * shrink) for width in widths], gutter * shrink
    spare = max(0, room - sum(widths) - gutter * (len(widths) - 1))
    # A first column of places stays narrow, and the last of the words takes what is left over.
    sharing = [n for n in range(len(widths)) if n or widths[0] > 2 * size]
    each = min(spare / max(1, len(sharing)), 3 * size)
    widths = [width + each * (n in sharing) for n, width in enumerate(widths)]
    widths[panel.wide - 1] += spare - each * len(sharing)
    return size * shrink, [(sum(widths[:n]) + gutter * n, width) for n, width in enumerate(widths)]
