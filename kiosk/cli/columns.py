"""Tables for a terminal."""

from itertools import zip_longest


def aligned(rows: list[list[str]]) -> str:
    """Rows as a table, with names to the left and figures to the right. A row may stop short."""
    first, *others = (max(map(len, column)) for column in zip_longest(*rows, fillvalue=""))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, figures, others)]) for name, *figures in rows
    )
