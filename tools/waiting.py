"""Waits for something that another process or thread does."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

TIMEOUT_SECONDS = 60.0


def wait_for(what: Callable[[], T], seconds: float = TIMEOUT_SECONDS) -> T:
    """The first true value. The time limit is only so that a hang ends."""
    deadline = time.monotonic() + seconds
    while not (found := what()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{what} never came true")
        time.sleep(0.01)
    return found
