"""The real command on gpiozero's mock pins, in this process, with a thread that watches it."""

import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar
from unittest.mock import patch

from benchmarks.speed.displays import SIZE
from kiosk import cli
from kiosk.screen.screen import Screen

T = TypeVar("T")

START_SECONDS = 30


@dataclass
class Frames:
    """A frame is done once it is on the display and its lamps are lit."""

    lateness: list[float] = field(default_factory=list)  # from when each was due until it was done
    answered: threading.Event = field(default_factory=threading.Event)  # by one with a new view
    answered_at: float = 0
    done_at: float = 0
    view: object = None


def watched(work: Path, toml: str, flags: list[str], watch: Callable[[Frames], T]) -> T:
    (config := work / "cabinet.toml").write_text(f'{toml}\n[panel]\nbackend = "gpio"\n')
    os.environ["GPIOZERO_PIN_FACTORY"] = "mock"
    frames, draw_frame = Frames(), Screen._draw_frame

    def noted(screen: Screen, playback: Any, clock: Any, idle: float) -> None:
        due = max(screen._due or clock.now, frames.done_at)
        draw_frame(screen, playback, clock, idle)
        done = frames.done_at = time.monotonic()
        frames.lateness.append(done - due)
        if playback.view is not frames.view:
            frames.view, frames.answered_at = playback.view, done
            frames.answered.set()

    def watch_and_stop() -> T:
        if not frames.answered.wait(START_SECONDS):
            raise TimeoutError("the cabinet did not start")
        try:
            return watch(frames)
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    with patch.object(Screen, "_draw_frame", noted), ThreadPoolExecutor() as watcher:
        result = watcher.submit(watch_and_stop)
        cli.main(["--size", SIZE, "--config", str(config), "--data", str(work / "data"), *flags])
        return result.result()


def share_of_a_core(seconds: float) -> float:
    """Of the whole process, over the next so many seconds."""
    began = time.process_time()
    time.sleep(seconds)
    return (time.process_time() - began) / seconds
