"""Tables for a terminal."""

from itertools import zip_longest

from kiosk.terminal.style import padded, width_of


def aligned(rows: list[list[str]], names: int = 1) -> str:
    """Rows as a table: so many columns of names, and then figures. A row may stop short."""
    widths = [max(map(width_of, column)) for column in zip_longest(*rows, fillvalue="")]
    return "\n".join(
        "  ".join(padded(cell, widths[n], left=n < names) for n, cell in enumerate(row))
        for row in rows
    )
