"""Each picture is made once. Past a budget, those unused for longest are dropped."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from kiosk.screen.art.image import Image

Arguments = ParamSpec("Arguments")

SCREENFULS = 9
SMALLEST_BUDGET = 24_000_000


class Gallery:
    def __init__(self) -> None:
        self._pictures: OrderedDict[Hashable, Image] = OrderedDict()
        self.budget = SMALLEST_BUDGET
        self.used = 0

    def start_afresh(self, screen_pixels: int) -> None:
        self._pictures.clear()
        self.budget, self.used = max(SMALLEST_BUDGET, SCREENFULS * 4 * screen_pixels), 0

    def fetch(self, key: Hashable, make: Callable[[], Image]) -> Image:
        if picture := self._pictures.get(key):
            self._pictures.move_to_end(key)
            return picture
        picture = self._pictures[key] = make()
        self.used += picture.bytes
        while self.used > self.budget and len(self._pictures) > 1:
            self.used -= self._pictures.popitem(last=False)[1].bytes
        return picture


gallery = Gallery()


def cached(make: Callable[Arguments, Image]) -> Callable[Arguments, Image]:
    """The picture is shared, so a caller may place it but must not draw on it."""

    @wraps(make)
    def fetch(*args: Arguments.args, **named: Arguments.kwargs) -> Image:
        return gallery.fetch((make, args, *named.items()), lambda: make(*args, **named))

    return fetch
