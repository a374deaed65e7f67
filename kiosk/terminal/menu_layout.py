"""A page of the service menu as lines of text."""

import textwrap

from msgspec import Struct

from kiosk.cabinet.page_content import (
    LargeText,
    LetterGrid,
    Page,
    Pattern,
    ReturnBand,
    ReturnPlot,
    Row,
    Tone,
)
from kiosk.terminal.page_layout import letters
from kiosk.terminal.style import Ink, Style, one_line, padded, width_of

GUTTER, MARGIN = 2, 2
NAME_WIDTH, FIGURES_WIDTH, LEAST_COLUMN = 22, 20, 4
PATTERN_LINES = 12
INKS = {Tone.GOOD: Ink.GOOD, Tone.BAD: Ink.BAD, Tone.FAINT: Ink.FAINT}
MARKS = {Tone.GOOD: "+", Tone.BAD: "!"}


class MenuLayout(Struct, frozen=True):
    style: Style
    width: int

    def heading(self, page: Page) -> str:
        position = one_line(page.position)
        title = _cut(f"== {one_line(page.title)} ==", self.width - width_of(position) - 1)
        gap = " " * (self.width - width_of(title + position))
        return self.style.paint(title, Ink.GOLD) + gap + position

    def message(self, page: Page) -> list[str]:
        words = f"{MARKS.get(page.tone, '')} {page.message}".strip() if page.message else ""
        ink = INKS.get(page.tone, Ink.STRONG)
        return [self.style.paint(line, ink) for line in self._wrap(words)]

    def body(self, page: Page, cards: list[str], room: int) -> list[str]:
        """The text, figure and rows. Long cells wrap if there is room, and are cut short if not."""
        text = [line for words in page.text for line in self._wrap(words)]
        figure = cards or self._figure(page)
        for most_lines in (3, 2, 1):
            rows = self._rows(page, most_lines)
            parts = [part for part in (text, figure, rows) if part]
            if sum(map(len, parts)) + len(parts) - 1 <= room:
                return [line for part in parts for line in ("", *part)][1:]
        return [*text[: max(0, room - len(figure + rows))], *figure, *rows][: max(0, room)]

    def _figure(self, page: Page) -> list[str]:
        match page.figure:
            case LargeText(text, None):
                return [self.style.paint(_cut(f"    {one_line(text)}", self.width), Ink.GOLD)]
            case LargeText(text, int(cursor)):
                text = one_line(text).ljust(cursor + 1)
                marked = f"    {text[:cursor]}[{text[cursor]}]{text[cursor + 1 :]}"
                return [self.style.paint(_cut(marked, self.width), Ink.GOLD)]
            case LetterGrid() as grid:
                return letters(grid, self.style)
            case ReturnPlot(spreads) if spreads:
                return self._plot(spreads)
            case Pattern() as pattern:
                fill = {Pattern.GRID: "+---", Pattern.BARS: "░░░░    ", Pattern.WHITE: "░"}
                return [(fill.get(pattern, " ") * self.width)[: self.width]] * PATTERN_LINES
        return []

    def _plot(self, spreads: tuple[ReturnBand, ...]) -> list[str]:
        marks = [max(0, m) for s in spreads for m in (s.actual, s.exact, s.low, s.high)]
        low, reach = min(marks), max(marks) - min(marks) or 1
        length = max(LEAST_COLUMN, self.width - NAME_WIDTH - FIGURES_WIDTH - 1)
        legend = "● actual   | exact   ─ best play, 19 times in 20"
        lines = [legend.ljust(NAME_WIDTH + 1 + length) + f"{'Exact':>10}{'Actual':>10}"]
        for spread in spreads:
            first, last, exact, actual = (
                round((max(0, mark) - low) / reach * (length - 1))
                for mark in (spread.low, spread.high, spread.exact, spread.actual)
            )
            track = ["─" if first <= place <= last else " " for place in range(length)]
            track[exact], track[actual] = "|", "●"
            name = _padded(one_line(spread.label), NAME_WIDTH, left=True)
            lines.append(f"{name} {''.join(track)}{spread.exact:10.2%}{spread.actual:10.2%}")
        return [_cut(line, self.width) for line in lines]

    def _rows(self, page: Page, most_lines: int) -> list[str]:
        if not page.rows:
            return []
        widths, lines = self._widths(page), []
        if page.headings:
            [heading] = self._cells(Row(page.headings), widths, page.prose, 1)
            lines.append(self.style.paint(" " * MARGIN + heading, Ink.STRONG))
        for number, row in enumerate(page.rows):
            chosen = number == page.selected
            mark = ">" if chosen else MARKS.get(row.tone, "")
            ink = Ink.SELECTED if chosen else INKS.get(row.tone)
            for part in self._cells(row, widths, page.prose, most_lines):
                line, mark = mark.ljust(MARGIN) + part, ""
                lines.append(self.style.paint(line, ink) if ink else line)
        return lines

    def _widths(self, page: Page) -> list[int]:
        """Each column's width. The widest gives way until all fit."""
        rows = [page.headings, *(row.cells for row in page.rows if len(row.cells) > 1)]
        widths = [
            max(width_of(one_line(cells[column])) for cells in rows if column < len(cells))
            for column in range(max(map(len, rows)))
        ]
        room = self.width - MARGIN - GUTTER * (len(widths) - 1)
        widths = [min(width, self.width) for width in widths]
        while sum(widths) > max(0, room):
            widths[widths.index(max(widths))] -= 1
        return widths

    def _cells(self, row: Row, widths: list[int], prose: bool, most_lines: int) -> list[str]:
        widths = widths if len(row.cells) > 1 else [self.width - MARGIN]
        columns = []
        for words, width in zip(row.cells, widths, strict=False):
            parts = textwrap.wrap(one_line(words), max(1, width))
            columns.append([*parts[: most_lines - 1], " ".join(parts[most_lines - 1 :])])
        depth = max([1, *(sum(map(bool, parts)) for parts in columns)])
        return [
            (" " * GUTTER).join(
                _padded("".join(parts[line : line + 1]), widths[column], prose or column == 0)
                for column, parts in enumerate(columns)
            )
            for line in range(depth)
        ]

    def _wrap(self, words: str) -> list[str]:
        return [_cut(line, self.width) for line in textwrap.wrap(one_line(words), self.width)]


def _padded(words: str, width: int, left: bool) -> str:
    return padded(_cut(words, width), width, left)


def _cut(words: str, width: int) -> str:
    if width_of(words) <= width:
        return words
    words = words[: max(0, width)]
    while words and width_of(words) >= width:
        words = words[:-1]
    return words + "…" if width > 0 else words
