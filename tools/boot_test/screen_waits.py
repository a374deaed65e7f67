"""Waiting for the screen, whose pace in an emulator cannot be foretold."""

import sys
import time
from collections.abc import Callable

from tools.boot_test.guest import TIMEOUT_SECONDS, Guest
from tools.boot_test.picture import Picture

STILL_SECONDS = 8


def until(guest: Guest, name: str, wanted: Callable[[Picture], bool]) -> Picture:
    """Keeps the dump under this name, whether or not it is the one wanted."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (found := wanted(picture := guest.screen())) and time.monotonic() < deadline:
        time.sleep(1)
    dump = guest.image.dumps / f"{name}.png"
    picture.save(dump)
    if not found:
        print(guest.attempt("journalctl --boot --lines 40")[1])
        sys.exit(f"FAILED: the screen never showed {name}. It stayed at {dump}")
    return picture


def until_it_shows(guest: Guest, name: str, *any_of: Picture) -> Picture:
    return until(guest, name, lambda now: any(now.difference(one) == 0 for one in any_of))


def until_it_leaves(guest: Guest, name: str, before: Picture) -> Picture:
    """Until it shows something else, and has come to rest."""
    last, since = before, time.monotonic()

    def at_rest(now: Picture) -> bool:
        nonlocal last, since
        if now.difference(last):
            last, since = now, time.monotonic()
        return now.difference(before) > 0 and time.monotonic() - since > STILL_SECONDS

    return until(guest, name, at_rest)
