"""Every frame of each lively animation, turn about with the first release, through OpenGL."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.speed import animation
from benchmarks.speed.row import Row, ms, p99
from tools import host

RELEASE, ITS_ANIMATIONS, TURNS = "9c9d642", 3, 2
OUR_CABINET = "benchmarks.speed.fake_clock:FakeClockCabinet"
ITS_CABINET = "benchmarks.speed.wound:WoundCabinet"
ITS_RENDERER = {"SDL_FRAMEBUFFER_ACCELERATION": "opengl"}  # which SDL chose for it on a Pi
MOST_OF_ITS_TIME, MOST_OF_ITS_BYTES = 1 / 3, 1 / 4

Frames = dict[str, list[tuple[float, int]]]  # by animation: seconds and bytes


def _play(frames: Frames, name: str, tree: Path, cabinet: str, more: dict[str, str]) -> None:
    command = sys.executable, "-P", animation.__file__, cabinet, name
    environment = os.environ | more | {"PYTHONPATH": str(tree), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    frames.setdefault(name, []).extend(
        json.loads(subprocess.check_output(command, env=environment))
    )


def measure(work: Path, display: str) -> Iterator[Row]:
    host.export(RELEASE, work / "release")
    ours: Frames = {}
    theirs: Frames = {}
    for _ in range(TURNS):
        for number, name in enumerate(animation.ANIMATIONS):
            if number < ITS_ANIMATIONS:
                _play(theirs, name, work / "release", ITS_CABINET, ITS_RENDERER)
            _play(ours, name, host.CLONE, OUR_CABINET, {})
    busiest = max(p99(seconds for seconds, _ in frames) for frames in theirs.values())
    for name, frames in ours.items():
        slow = p99(seconds for seconds, _ in frames)
        found, holds = f"{ms(slow)}, {slow / busiest:.2f}×", slow <= busiest * MOST_OF_ITS_TIME
        what = f"A frame of {name}, 99th percentile, beside the first release's busiest"
        yield Row(what, found, ms(busiest), "a third", holds)
    for name, frames in ours.items():
        like = name if name in theirs else next(iter(theirs))
        now, then = (mean(sent for _, sent in each) / 1e6 for each in (frames, theirs[like]))
        what = (
            f"Uploaded in a frame of {name}, beside {'the first release' if like == name else like}"
        )
        found, holds = f"{now:.2f} MB, {now / then:.2f}×", now <= then * MOST_OF_ITS_BYTES
        yield Row(what, found, f"{then:.2f} MB", "a quarter", holds)
