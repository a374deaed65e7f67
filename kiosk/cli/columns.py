"""Tables for a terminal."""


def aligned(rows: list[list[str]]) -> str:
    """Names to the left, and figures to the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, figures, others)]) for name, *figures in rows
    )
