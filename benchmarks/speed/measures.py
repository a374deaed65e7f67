"""The names that the command takes."""

import os
from importlib import import_module
from pathlib import Path

from benchmarks.speed.displays import DUMMY, OPENGL, X11
from benchmarks.speed.row import Row

# Each is a module, whose `measure` runs in a new process on each of these displays.
MEASURES = {
    "start": (DUMMY, X11, OPENGL),
    "frames": (OPENGL,),
    "slow_board": (OPENGL,),
    "first_use": (DUMMY,),
    "answer": (DUMMY, X11),
    "press": (DUMMY,),
    "many_hands": (DUMMY,),
    "expert": (DUMMY,),
    "still": (DUMMY,),
    "attract": (DUMMY,),
    "memory": (DUMMY,),
}


def measured(name: str, display: str, environment: dict[str, str], work: Path) -> list[Row]:
    os.environ.update(environment, XDG_CACHE_HOME=str(work / "cache"))
    return list(import_module(f"benchmarks.speed.{name}").measure(work, display))
