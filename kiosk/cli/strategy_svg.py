"""A strategy card drawn on one sheet of A4. All lengths are in millimetres."""

import textwrap
from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from math import ceil

from kiosk.cards.card import RANK_LETTERS, TEN, Card, Suit
from kiosk.cli.strategy_sheet import SheetLine, StrategySheet
from kiosk.errors import inert
from kiosk.terminal.style import width_of

WIDTH, HEIGHT, MARGIN = 210, 297, 12
_INSIDE, _GUTTER = WIDTH - 2 * MARGIN, 5
_BLACK, _RED, _PALE = "#000", "#c00", "#f0f0f0"
_FAINT = {_BLACK: "#888", _RED: "#d77"}  # for a discard
_SIGNS = dict(zip(Suit, "♣♦♥♠", strict=True))
_LETTER = 0.5  # the mean width of a letter, as a share of the type's size
_PAY_COLUMNS, _PAY_ROW, _NOTE_ROW, _NOTE_LETTERS = 3, 4.4, 4.2, 120
_TALLEST_ROW, _ROW_LENGTH = 12, 15  # the second is a row's least width, in row heights


def sheet_svg(sheet: StrategySheet) -> str:
    notes = textwrap.wrap(" ".join(sheet.notes), _NOTE_LETTERS)
    pay_rows = ceil(len(sheet.pays) / _PAY_COLUMNS)
    pay_row = min(_PAY_ROW, 40 / max(1, pay_rows))
    top = MARGIN + 24 + pay_rows * pay_row
    bottom = HEIGHT - MARGIN - 8 - len(notes) * _NOTE_ROW
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}mm" height="{HEIGHT}mm"'
        f' viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif"'
        ' stroke="none">',
        f"<title>{escape(inert(sheet.title))}</title>",
        _box(0, 0, WIDTH, HEIGHT, 'fill="#fff"'),
        _text(sheet.title, WIDTH / 2, MARGIN + 8, 10, _INSIDE * 0.85, "middle", bold=True),
        _text(sheet.subtitle, WIDTH / 2, MARGIN + 15, 4, _INSIDE, "middle"),
        _rule(MARGIN + 18),
        *_pays(sheet.pays, MARGIN + 19, pay_rows, pay_row),
        _rule(top - 3),
        *_lines(sheet.lines, top, bottom - 2 - top),
        _rule(bottom),
        *(
            _text(note, MARGIN, bottom + 1 + row * _NOTE_ROW, 3.1)
            for row, note in enumerate(notes, 1)
        ),
        _text(sheet.result, WIDTH / 2, HEIGHT - MARGIN, 3.6, _INSIDE, "middle", bold=True),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _pays(pays: Sequence[tuple[str, str]], top: float, rows: int, height: float) -> Iterator[str]:
    width, size = _column_width(_PAY_COLUMNS), height * 0.72
    for place, (hand, pay) in enumerate(pays):
        column, row = divmod(place, rows)
        left, base = MARGIN + column * (width + _GUTTER), top + (row + 1) * height
        yield _text(hand, left, base, size, width * 0.72)
        yield _text(pay, left + width - 2, base, size, width * 0.22, "end", bold=True)


def _lines(lines: list[SheetLine], top: float, space: float) -> Iterator[str]:
    """The lines under their headings, in as many columns as make them largest."""
    rows: list[SheetLine | str] = []
    for section, some in groupby(lines, key=lambda line: line.section):
        rows += filter(None, (section, *some))

    def scale(columns: int) -> float:
        height = space / max(map(len, _in_columns(rows, columns)))
        return min(height, _column_width(columns) / _ROW_LENGTH)

    columns = _in_columns(rows, max(range(1, 6), key=scale))
    size, width = scale(len(columns)), _column_width(len(columns))
    height = min(space / max(map(len, columns)), 1.8 * size, _TALLEST_ROW)
    for column, some_rows in enumerate(columns):
        left = MARGIN + column * (width + _GUTTER)
        for place, row in enumerate(some_rows):
            y = top + place * height
            base = y + height / 2 + size * 0.19
            if isinstance(row, str):
                yield _box(left, y + height * 0.08, width, height * 0.84, f'fill="{_BLACK}"')
                yield _text(row, left + size * 0.3, base, size * 0.55, bold=True, colour="#fff")
                continue
            if row.number % 2:
                yield _box(left, y, width, height, f'fill="{_PALE}"')
            yield from _line(row, left, base, width, size)


def _in_columns(rows: list[SheetLine | str], count: int) -> list[list[SheetLine | str]]:
    columns: list[list[SheetLine | str]] = [[]]
    for row in rows:
        needs = 2 if isinstance(row, str) else 1  # a heading stays with its first line
        if (
            columns[-1]
            and len(columns) < count
            and len(columns[-1]) + needs > ceil(len(rows) / count)
        ):
            columns.append([])
        columns[-1].append(row)
    return columns


def _line(line: SheetLine, left: float, base: float, width: float, size: float) -> Iterator[str]:
    step = size * 0.98
    cards = left + width - len(line.example) * step
    yield _text(f"{line.number}.", left + size * 0.85, base, size * 0.36, size * 0.8, "end")
    yield _text(line.text, left + size * 1.2, base, size * 0.52, cards - left - size * 1.3)
    for place, card in enumerate(line.example):
        x, is_held = cards + place * step, place in line.held
        if is_held:
            style = (
                f'rx="{size / 10:.2f}" fill="#fff" stroke="{_BLACK}" stroke-width="{size / 30:.2f}"'
            )
            yield _box(x, base - size * 0.57, step * 0.92, size * 0.76, style)
        ink = _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else _BLACK
        yield _text(
            _face(card),
            x + step * 0.46,
            base - size * 0.04,
            size * 0.42,
            step * 0.68,
            "middle",
            bold=is_held,
            colour=ink if is_held else _FAINT[ink],
        )


def _face(card: Card) -> str:
    if not card.suit:
        return str(card)
    return ("10" if card.rank == TEN else RANK_LETTERS[card.rank]) + _SIGNS[card.suit]


def _column_width(columns: int) -> float:
    return (_INSIDE + _GUTTER) / columns - _GUTTER


def _text(
    words: str,
    x: float,
    y: float,
    size: float,
    room: float = WIDTH,
    anchor: str = "start",
    *,
    bold: bool = False,
    colour: str = _BLACK,
) -> str:
    """Words in type that is made smaller if they would not fit their room."""
    words = inert(words)
    size = min(size, room / (_LETTER * max(1, width_of(words))))
    return (
        f'<text x="{x:.2f}" y="{y:.2f}" font-size="{size:.2f}" text-anchor="{anchor}"'
        f' font-weight="{"bold" if bold else "normal"}" fill="{colour}">{escape(words)}</text>'
    )


def _box(x: float, y: float, width: float, height: float, style: str) -> str:
    return f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}" {style}/>'


def _rule(y: float) -> str:
    return _box(MARGIN, y, _INSIDE, 0.4, f'fill="{_BLACK}"')
