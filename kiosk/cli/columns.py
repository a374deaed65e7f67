"""Tables for a terminal."""

from itertools import zip_longest

from kiosk.terminal.style import padded, width_of


def aligned(rows: list[list[str]]) -> str:
    """Rows as a table, with names to the left and figures to the right. A row may stop short."""
    widths = [max(map(width_of, column)) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join(
        "  ".join(padded(cell, widths[n], left=not n) for n, cell in enumerate(row)) for row in rows
    )
