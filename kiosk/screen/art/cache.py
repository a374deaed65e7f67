"""Each picture is made once. Past a budget, those unused for longest are dropped."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from itertools import chain
from typing import ParamSpec

from pygame import Surface

from kiosk.screen import process
from kiosk.screen.art.image import Image

Arguments = ParamSpec("Arguments")

SCREENFULS = 6
TIGHT_PIXELS, TIGHT_SCREENFULS = 1280 * 720, 5  # up to this size, the whole must fit in 100 MB
SMALLEST_BUDGET = 16_000_000
LARGE_SHARE = 0.03  # of the budget
MOST_WANTED = 0.86  # of the budget; the rest would hold a help page, but not a backdrop


class OutOfTime(Exception):
    pass


class OutOfRoom(Exception):
    """Another picture could push out one that is wanted."""


@dataclass
class Ration:
    until: float
    wanted: set[Surface]
    made_one: bool = False
    making: bool = False  # the parts of a picture are neither stopped half way nor wanted after


class Gallery:
    def __init__(self) -> None:
        self._pictures: OrderedDict[Hashable, Image] = OrderedDict()
        self._ration: Ration | None = None
        self.budget = SMALLEST_BUDGET
        self.used = 0

    def start_afresh(self, screen_pixels: int) -> None:
        self._pictures.clear()
        screenfuls = SCREENFULS if screen_pixels > TIGHT_PIXELS else TIGHT_SCREENFULS
        self.budget, self.used = max(SMALLEST_BUDGET, screenfuls * 4 * screen_pixels), 0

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
        elif self._ration and not self._ration.making:
            picture = self._keep(key, self._within(self._ration, make))
        else:
            picture = self._keep(key, make())
        if self._ration and not self._ration.making:
            self._ration.wanted.add(picture.surface)
        return picture

    def make_room(self, needed: int) -> None:
        wanted = self._ration.wanted if self._ration else ()
        while self.used + needed > self.budget and self._pictures:
            spare = (k for k, other in self._pictures.items() if other.surface not in wanted)
            self.used -= self._pictures.pop(next(chain(spare, self._pictures))).bytes

    def _within(self, ration: Ration, make: Callable[[], Image]) -> Image:
        wanted = sum(p.bytes for p in self._pictures.values() if p.surface in ration.wanted)
        if wanted > self.budget * MOST_WANTED:
            raise OutOfRoom
        if ration.made_one and time.monotonic() > ration.until:
            raise OutOfTime
        ration.making = ration.made_one = True
        picture = make()
        ration.making = False
        return picture

    def _keep(self, key: Hashable, picture: Image) -> Image:
        self.make_room(picture.bytes)
        self.used += picture.bytes
        self._pictures[key] = picture
        return picture


gallery = Gallery()


def cached(make: Callable[Arguments, Image]) -> Callable[Arguments, Image]:
    """The picture is shared, so a caller may place it but must not draw on it."""
    last_bytes = 0

    def made(*args: Arguments.args, **named: Arguments.kwargs) -> Image:
        nonlocal last_bytes
        gallery.make_room(last_bytes)  # first, since memory peaks while a picture is being made
        if last_bytes > gallery.budget * LARGE_SHARE:
            process.release_spare_memory()
        picture = make(*args, **named)
        last_bytes = picture.bytes
        return picture

    @wraps(make)
    def fetch(*args: Arguments.args, **named: Arguments.kwargs) -> Image:
        return gallery.fetch((make, args, *named.items()), lambda: made(*args, **named))

    return fetch
