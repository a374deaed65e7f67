"""A game that is waiting for its player."""

import re
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.live import Frames, share_of_a_core, watched
from benchmarks.speed.row import Row

SETTLING, SECONDS, MOST_OF_A_CORE = 6, 10, 0.01


def bytes_written() -> int:
    """To any file, or to a page that maps one."""
    counts = re.findall(r"(?m)^(?:wchar|write_bytes): (\d+)", Path("/proc/self/io").read_text())
    return sum(map(int, counts))


def watch(frames: Frames) -> tuple[float, int, int]:
    time.sleep(SETTLING)
    drawn, written = len(frames.lateness), bytes_written()
    share = share_of_a_core(SECONDS)
    return share, len(frames.lateness) - drawn, bytes_written() - written


def measure(work: Path, display: str) -> Iterator[Row]:
    share, drawn, written = watched(work, "", ["--game", "jacks-or-better"], watch)
    found = f"{drawn} frames, {written} bytes written, {share:.2%} of a core"
    holds = not drawn and not written and share < MOST_OF_A_CORE
    yield Row("A still screen", found, "", f"0, 0, under {MOST_OF_A_CORE:.0%}", holds)
