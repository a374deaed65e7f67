"""Keeps pictures in memory, so each is made once. Past a budget, the stalest are dropped."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import partial, wraps
from itertools import chain
from typing import Concatenate, ParamSpec
from weakref import WeakKeyDictionary

from msgspec import Struct
from msgspec.structs import astuple
from pygame import Surface

from kiosk.screen import process_tuning
from kiosk.screen.art import interruption
from kiosk.screen.art.image import Image
from kiosk.screen.art.interruption import OutOfTime
from kiosk.screen.art.pen import Pen
from kiosk.text import ENGLISH, Language

Arguments = ParamSpec("Arguments")
Make = Callable[Concatenate[Pen, Arguments], Image]

SCREENFULS = 6
TIGHT_PIXELS, TIGHT_SCREENFULS = 1280 * 720, 4  # up to this size, the whole must fit in 100 MB
SMALLEST_BUDGET = 14_000_000
LARGE_SHARE = 0.03  # of the budget
MOST_WANTED = 0.86  # of the budget; the rest would hold a help page, but not a backdrop


class OutOfRoom(BaseException):
    """Another picture could push out one that is wanted. Like OutOfTime, it is no Exception."""


class PrefetchLimits(Struct):
    until: float
    wanted: set[Surface]
    made_one: bool = False
    making: bool = False  # the parts of a picture are neither stopped half way nor wanted after


class Deadline(Struct):
    at: float
    missed: bool = False  # a picture was left out


class ImageCache:
    def __init__(self) -> None:
        self._pictures: dict[Hashable, Image] = {}  # the stalest first
        # A frame on show keeps a dropped picture alive, and a second copy would be a peak.
        self._dropped: WeakKeyDictionary[Surface, tuple[Hashable, Pen]] = WeakKeyDictionary()
        self._limits: PrefetchLimits | None = None
        self._deadline: Deadline | None = None
        self.budget = SMALLEST_BUDGET
        self.used = 0

    def reset(self, screen_pixels: int) -> None:
        self._pictures.clear()
        self._dropped.clear()
        screenfuls = SCREENFULS if screen_pixels > TIGHT_PIXELS else TIGHT_SCREENFULS
        self.budget, self.used = max(SMALLEST_BUDGET, screenfuls * 4 * screen_pixels), 0

    @contextmanager
    def prefetching(self, until: float, wanted: set[Surface]) -> Iterator[None]:
        """Meanwhile `fetch` adds to `wanted`, and may raise OutOfRoom or OutOfTime."""
        self._limits = PrefetchLimits(until, wanted)
        try:
            yield
        finally:
            self._limits = None

    @contextmanager
    def by(self, moment: float) -> Iterator[Deadline]:
        """Meanwhile a picture that cannot be made in time is given as a blank."""
        self._deadline = Deadline(moment)
        try:
            yield self._deadline
        finally:
            self._deadline = None

    def fetch_in_time(
        self, key: Hashable, make: Callable[[], Image], pen: Pen, least_seconds: float
    ) -> Image:
        if not (deadline := self._deadline):
            return self.fetch(key, make)
        self._deadline = None  # a picture's own parts are never left out
        try:
            if time.monotonic() + least_seconds < deadline.at:
                with (
                    suppress(OutOfTime),
                    interruption.allowed(lambda: time.monotonic() > deadline.at),
                ):
                    return self.fetch(key, make)
            deadline.missed = True
            return pen.blank((1, 1))
        finally:
            self._deadline = deadline

    def fetch(self, key: Hashable, make: Callable[[], Image]) -> Image:
        return self.find(key) or self._add(key, make)

    def find(self, key: Hashable) -> Image | None:
        if picture := self._pictures.pop(key, None):
            self._pictures[key] = picture
        elif not (picture := self._taken_back(key)):
            return None
        self._note_wanted(picture)
        return picture

    def _taken_back(self, key: Hashable) -> Image | None:
        for surface, (its_key, pen) in list(self._dropped.items()):
            if its_key == key:
                del self._dropped[surface]
                return self._keep(key, pen.image(surface))
        return None

    def _add(self, key: Hashable, make: Callable[[], Image]) -> Image:
        limits = self._limits
        picture = self._within(limits, make) if limits and not limits.making else make()
        self._note_wanted(self._keep(key, picture))
        return picture

    def _note_wanted(self, picture: Image) -> None:
        if self._limits and not self._limits.making:
            self._limits.wanted.add(picture.surface)

    def make_room(self, needed: int, at_any_cost: bool = True) -> None:
        """Drops the stalest pictures. Those that are wanted go last, and only at any cost."""
        wanted = self._limits.wanted if self._limits else set()
        while self.used + needed > self.budget:
            spare = (k for k, other in self._pictures.items() if other.surface not in wanted)
            if (key := next(chain(spare, self._pictures if at_any_cost else ()), None)) is None:
                return
            dropped = self._pictures.pop(key)
            self.used -= dropped.bytes
            wanted.discard(dropped.surface)
            if dropped.bytes > self.budget * LARGE_SHARE:
                self._dropped[dropped.surface] = key, Pen(dropped.scale, theme=dropped.theme)

    def _within(self, limits: PrefetchLimits, make: Callable[[], Image]) -> Image:
        wanted = sum(p.bytes for p in self._pictures.values() if p.surface in limits.wanted)
        if wanted > self.budget * MOST_WANTED:
            raise OutOfRoom
        if limits.made_one and time.monotonic() > limits.until:
            raise OutOfTime
        limits.making = limits.made_one = True
        try:
            return make()
        finally:
            limits.making = False

    def _keep(self, key: Hashable, picture: Image) -> Image:
        self.make_room(picture.bytes)
        self.used += picture.bytes
        self._pictures[key] = picture
        return picture


image_cache = ImageCache()


def cached(make: Make[Arguments]) -> Make[Arguments]:
    """Makes a picture once. It is shared, so a caller may place it but must not draw on it."""
    last_bytes, least_seconds = 0, 0.0

    def made(pen: Pen, /, *args: Arguments.args, **named: Arguments.kwargs) -> Image:
        nonlocal last_bytes, least_seconds
        interruption.check()
        # Memory peaks while a picture and its working copy are being made.
        image_cache.make_room(2 * last_bytes, at_any_cost=False)
        if last_bytes > image_cache.budget * LARGE_SHARE:
            process_tuning.release_spare_memory()
        began = time.monotonic()
        picture = make(pen, *args, **named)
        last_bytes, taken = picture.bytes, time.monotonic() - began
        least_seconds = min(least_seconds or taken, taken)
        return picture

    @wraps(make)
    def fetch(pen: Pen, /, *args: Arguments.args, **named: Arguments.kwargs) -> Image:
        key: Hashable = make, pen, args, *named.items()
        if pen.language is not ENGLISH:
            key = make, key, translations(pen.language, (*args, *named.values()))
        return image_cache.find(key) or image_cache.fetch_in_time(
            key, partial(made, pen, *args, **named), pen, least_seconds
        )

    return fetch


def translations(language: Language, value: object) -> Hashable:
    """The words in a value, for a key: two Texts that are equal in English may differ in these."""
    if isinstance(value, Struct):
        value = astuple(value)
    if isinstance(value, tuple):
        return tuple(translations(language, part) for part in value)
    return language.say(value) if isinstance(value, str) else None
