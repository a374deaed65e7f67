"""A fault that the cabinet has worked around, and so shows for a short while only."""

import math
from collections.abc import Iterable
from pathlib import Path

from hardware.signals import Emit, Fault, Mended
from kiosk.errors import printable

SECONDS = 30.0
MOST_NAMED = 3


class PassingFault:
    def __init__(self, part: str, emit: Emit) -> None:
        self._part = part
        self._emit = emit
        self._on_show = False
        self._ends = math.inf

    def show(self, words: str) -> None:
        """Its time starts with the next frame."""
        self._on_show, self._ends = True, math.inf
        self._emit(Fault(self._part, words))

    def keep_time(self, now: float) -> None:
        if self._on_show:
            self._ends = min(self._ends, now + SECONDS)
            if now >= self._ends:
                self.end()

    def end(self) -> None:
        if self._on_show:
            self._on_show = False
            self._emit(Mended(self._part))


def file_names(paths: Iterable[Path]) -> str:
    names = [printable(path.name) for path in dict.fromkeys(paths)]
    more = f" (+{len(names) - MOST_NAMED})" if len(names) > MOST_NAMED else ""
    return ", ".join(names[:MOST_NAMED]) + more
