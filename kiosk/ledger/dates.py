"""Dates as text, from a clock that may never have been set."""

import time

EARLIEST_BELIEVED = 1_700_000_000  # late 2023
TO_THE_MINUTE = "%Y-%m-%d %H:%M"


def date_text(at: float, form: str = TO_THE_MINUTE) -> str:
    """The date, in local time."""
    try:
        return time.strftime(form, time.localtime(at))
    except (OverflowError, OSError, ValueError):
        return "unknown"


def stamp(at: float) -> str:
    """The date in a form that any file system takes in a name."""
    return date_text(at, "%Y-%m-%d-%H%M%S")
