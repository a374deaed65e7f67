"""One of the player's pages as lines of text."""

import textwrap
from itertools import zip_longest

from msgspec import Struct

from kiosk.cabinet.page_content import LetterGrid
from kiosk.cabinet.player_page import Cell, InfoPanel, PlayerPage
from kiosk.terminal.style import Ink, Style, one_line, padded, width_of

BETWEEN_PANELS = " " * 4


class PageLayout(Struct, frozen=True):
    style: Style
    width: int

    def body(self, page: PlayerPage, roomy: bool) -> list[str]:
        """Short of room, the words over the panels are left out."""
        text = page.text if roomy or not page.panels else ()
        lines = [line for words in text for line in self._wrap(words)]
        lines += self.panels(page.panels)
        for number, tile in enumerate(page.tiles, 1):
            if tile:
                words = ": ".join(filter(None, (tile.title, ", ".join(tile.lines))))
                lines += self._wrap(f"{number}. {words}")[:2]
        return lines + (letters(page.letters, self.style) if page.letters else [])

    def panels(self, panels: tuple[InfoPanel, ...]) -> list[str]:
        """As many side by side as will fit."""
        bands: list[list[str]] = []
        for lines in map(self._panel, panels):
            left = max(map(width_of, bands[-1]), default=0) if bands else self.width
            if left + len(BETWEEN_PANELS) + max(map(width_of, lines), default=0) > self.width:
                bands.append(lines)
            else:
                pairs = zip_longest(bands[-1], lines, fillvalue="")
                bands[-1] = [padded(a, left, True) + BETWEEN_PANELS + b for a, b in pairs]
        return [line for band in bands for line in band]

    def _panel(self, panel: InfoPanel) -> list[str]:
        title = [self.style.paint(one_line(panel.title), Ink.GOLD)] if panel.title else []
        if not panel.rows:
            return title + self._wrap(panel.empty)
        rows = [list(map(self._cell, row)) for row in (panel.headings, *panel.rows) if row]
        widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
        lines = [
            "  ".join(padded(cell, widths[n], n < panel.wide) for n, cell in enumerate(row))
            for row in rows
        ]
        if panel.marked is not None:
            own = panel.marked + bool(panel.headings)
            lines[own] = self.style.paint(lines[own], Ink.SELECTED)
        too_wide = any(width_of(line) > self.width for line in lines)
        return title + (self._in_prose(rows) if too_wide else lines)

    def _in_prose(self, rows: list[list[str]]) -> list[str]:
        return [line for row in rows for line in self._wrap("  ".join(filter(None, row)))]

    def _cell(self, cell: Cell) -> str:
        return one_line(cell) if isinstance(cell, str) else " ".join(map(self.style.name_of, cell))

    def _wrap(self, words: str) -> list[str]:
        return textwrap.wrap(one_line(words), self.width, subsequent_indent="  ")


def letters(grid: LetterGrid, style: Style) -> list[str]:
    """The name so far, over the letters, with brackets round the one that Deal adds."""
    keys = [
        f"[{letter}]" if place == grid.cursor else f" {letter} "
        for place, letter in enumerate(grid.letters.replace(" ", "_"))
    ]
    rows = ("".join(keys[n : n + grid.columns]) for n in range(0, len(keys), grid.columns))
    return [style.paint(one_line(grid.text).ljust(grid.most, "."), Ink.GOLD), *rows]
