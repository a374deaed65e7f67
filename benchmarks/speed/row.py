"""One line of the table."""

import math
from collections.abc import Iterable
from typing import NamedTuple

FRAME = 1 / 60
HEADING = "| What | Cabinet | Floor | Target | Verdict |\n| --- | --- | --- | --- | --- |"


class Row(NamedTuple):
    what: str
    cabinet: str
    floor: str
    target: str  # empty for a figure that has none
    holds: bool

    def __str__(self) -> str:
        verdict = "" if not self.target else "holds" if self.holds else "**missed**"
        return f"| {' | '.join(self[:-1])} | {verdict} |"


def against_floor(what: str, seconds: float, floor: float, most: float) -> Row:
    ratio = seconds / floor
    return Row(what, f"{ms(seconds)}, {ratio:.2f}×", ms(floor), f"{most:g}×", ratio <= most)


def ms(seconds: float) -> str:
    return f"{1000 * seconds:.{0 if seconds >= 0.1 else 1 if seconds >= 0.01 else 2}f} ms"


def p99(samples: Iterable[float]) -> float:
    ordered = sorted(samples)
    return ordered[math.ceil(0.99 * len(ordered)) - 1]
