"""Dates as text, from a clock that may never have been set."""

import time

EARLIEST_BELIEVED = 1_700_000_000  # late 2023
TO_THE_MINUTE = "%Y-%m-%d %H:%M"
TO_THE_DAY = "%Y-%m-%d"
DAY_SECONDS = 24 * 3600


def date_text(at: float, form: str = TO_THE_MINUTE) -> str:
    """The date, in local time."""
    try:
        return time.strftime(form, time.localtime(at))
    except (OverflowError, OSError, ValueError):
        return "unknown"


def today() -> int:
    """The local date, in days since 1970."""
    now = time.time()
    return int(now + time.localtime(now).tm_gmtoff) // DAY_SECONDS


def day_text(day: int) -> str:
    return time.strftime(TO_THE_DAY, time.gmtime(day * DAY_SECONDS))


def stamp(at: float) -> str:
    """The date in a form that any file system takes in a name."""
    return date_text(at, "%Y-%m-%d-%H%M%S")
