"""Settings of the whole process that drawing needs."""

import ctypes
import sys

SWITCH_SECONDS = 0.0005  # how long the odds may keep the interpreter from a frame, at each wait
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # from glibc's malloc.h
LARGE_BYTES = 128 * 1024


def tune() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # Left alone, glibc keeps the holes that dropped pictures leave, and a heap for each thread.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        mallopt(M_ARENA_MAX, 1)
