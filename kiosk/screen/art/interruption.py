"""Lets a picture that is being made ahead of need be given up half way, as when a press comes."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LOOK_SECONDS = 0.001

_wanted_elsewhere: Callable[[], bool] | None = None
_next_look = 0.0


class OutOfTime(BaseException):
    """The prefetcher must stop. It is no Exception, so it passes through a plug-in's scene."""


@contextmanager
def allowed(wanted_elsewhere: Callable[[], bool]) -> Iterator[None]:
    global _wanted_elsewhere, _next_look
    _wanted_elsewhere, _next_look = wanted_elsewhere, 0.0
    try:
        yield
    finally:
        _wanted_elsewhere = None


def check() -> None:
    """Called between the steps of a picture. Raises OutOfTime if it is to be given up."""
    global _next_look
    if _wanted_elsewhere and (now := time.monotonic()) >= _next_look:
        _next_look = now + LOOK_SECONDS
        if _wanted_elsewhere():
            raise OutOfTime
