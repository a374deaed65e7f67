"""Each picture is made once. Past a budget, those unused for longest are dropped."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec

from pygame import Surface

from kiosk.screen.art.image import Image

Arguments = ParamSpec("Arguments")

SCREENFULS = 6
SMALLEST_BUDGET = 20_000_000


class OutOfTime(Exception):
    pass


class OutOfRoom(Exception):
    """Another picture could push out one that is wanted."""


@dataclass
class Ration:
    until: float
    wanted: set[Surface]
    made_one: bool = False


class Gallery:
    def __init__(self) -> None:
        self._pictures: OrderedDict[Hashable, Image] = OrderedDict()
        self._ration: Ration | None = None
        self.budget = SMALLEST_BUDGET
        self.used = 0

    def start_afresh(self, screen_pixels: int) -> None:
        self._pictures.clear()
        self.budget, self.used = max(SMALLEST_BUDGET, SCREENFULS * 4 * screen_pixels), 0

    @contextmanager
    def working_ahead(self, until: float, wanted: set[Surface]) -> Iterator[None]:
        """`fetch` adds to `wanted`, and may raise OutOfRoom, or OutOfTime after one picture."""
        self._ration = Ration(until, wanted)
        try:
            yield
        finally:
            self._ration = None

    def fetch(self, key: Hashable, make: Callable[[], Image]) -> Image:
        if picture := self._pictures.get(key):
            self._pictures.move_to_end(key)
        else:
            picture = self._pictures[key] = (
                self._within(self._ration, make) if self._ration else make()
            )
            self.used += picture.bytes
            while self.used > self.budget and len(self._pictures) > 1:
                self.used -= self._pictures.popitem(last=False)[1].bytes
        if self._ration:
            self._ration.wanted.add(picture.surface)
        return picture

    def _within(self, ration: Ration, make: Callable[[], Image]) -> Image:
        wanted = sum(p.bytes for p in self._pictures.values() if p.surface in ration.wanted)
        if wanted > self.budget * (1 - 1 / SCREENFULS):
            raise OutOfRoom
        if ration.made_one and time.monotonic() > ration.until:
            raise OutOfTime
        self._ration, ration.made_one = None, True  # so its parts are not stopped half way
        picture = make()
        self._ration = ration
        return picture


gallery = Gallery()


def cached(make: Callable[Arguments, Image]) -> Callable[Arguments, Image]:
    """The picture is shared, so a caller may place it but must not draw on it."""

    @wraps(make)
    def fetch(*args: Arguments.args, **named: Arguments.kwargs) -> Image:
        return gallery.fetch((make, args, *named.items()), lambda: make(*args, **named))

    return fetch
