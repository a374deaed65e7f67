"""Attract mode from its first frame: numpy's import, the odds and the demo's art all count."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.live import Frames, share_of_a_core, watched
from benchmarks.speed.row import FRAME, Row, ms

SECONDS, MOST_OF_A_CORE = 42, 0.05  # about one whole programme
TOML = '[cabinet]\ngames = ["jacks-or-better"]'


def watch(frames: Frames) -> tuple[float, list[float]]:
    return share_of_a_core(SECONDS), frames.lateness[1:]


def measure(work: Path, display: str) -> Iterator[Row]:
    share, lateness = watched(work, TOML, [], watch)
    target = f"under {MOST_OF_A_CORE:.0%}"
    yield Row("Attract mode", f"{share:.1%} of a core", "", target, share < MOST_OF_A_CORE)
    late = sum(seconds > FRAME for seconds in lateness)
    found = f"{late} of {len(lateness)} frames late, the longest {ms(max(lateness))}"
    yield Row("First use of the odds and a demo", found, "", f"none over {ms(FRAME)}", not late)
