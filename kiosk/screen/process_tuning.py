"""Settings of the whole process that drawing needs."""

import ctypes
import sys
from collections.abc import Callable
from functools import cache

SWITCH_SECONDS = 0.0005  # how long the odds may keep the interpreter from a frame, at each wait
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # from glibc's malloc.h
LARGE_BYTES = 128 * 1024


def tune() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # Left alone, glibc keeps the holes that dropped pictures leave, and a heap for each thread.
    if mallopt := _from_glibc("mallopt"):
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        mallopt(M_ARENA_MAX, 1)


def release_spare_memory() -> None:
    """The gaps that small pictures and the odds' workings leave in the heap."""
    if trim := _from_glibc("malloc_trim"):
        trim(0)


@cache
def _from_glibc(name: str) -> Callable[..., int] | None:
    return getattr(ctypes.CDLL(None), name, None) if sys.platform == "linux" else None
