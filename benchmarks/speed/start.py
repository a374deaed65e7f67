"""From starting the real command until attract mode is on screen and the cabinet answers."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.displays import DUMMY, OPENGL, SIZE, X11
from benchmarks.speed.row import Row, against_floor, ms

RUNS = 7
MOST = {DUMMY: 2.5, X11: 2, OPENGL: 1.3}
BARE = f"""import pygame
pygame.display.init()
pygame.display.set_mode(({SIZE.replace("x", ",")}))
pygame.display.flip()
print("attract", flush=True)"""
LIBRARIES = f"""import gc
gc.disable()
import argparse, concurrent.futures, ctypes, importlib.metadata, json, sqlite3, tomllib
import gpiozero, msgspec, platformdirs
importlib.metadata.entry_points()
pins = [gpiozero.InputDevice(pin, pull_up=True) for pin in range(4, 26)]
{BARE}"""


def seconds_until_ready(arguments: list[str], cache: Path, bytecode: Path) -> float:
    """With compiled bytecode, as an installed package has."""
    environment = os.environ | {
        "GPIOZERO_PIN_FACTORY": "mock",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(bytecode),
        "XDG_CACHE_HOME": str(cache),
    }
    command, began = [sys.executable, *arguments], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, text=True) as process:
        assert process.stdout
        line, taken = process.stdout.readline(), time.perf_counter() - began
    assert "attract" in line and process.returncode == 0, line
    return taken


def measure(work: Path, display: str) -> Iterator[Row]:
    # A script's line runs only once the ledger is open and the first frame is on show.
    (script := work / "script").write_text("state\n")
    (config := work / "cabinet.toml").write_text('[panel]\nbackend = "gpio"\n')
    kiosk = ["-m", "kiosk", "--size", SIZE, "--config", str(config), "--script", str(script)]
    runs = []
    for number in range(RUNS + 1):
        (home := work / str(number)).mkdir()
        cabinet = [*kiosk, "--data", str(home / "data")]
        turns = ["-c", BARE], ["-c", LIBRARIES], cabinet, cabinet
        runs.append([seconds_until_ready(t, home / "cache", work / "bytecode") for t in turns])
    floor, libraries, first, later = map(median, zip(*runs[1:], strict=True))
    yield against_floor(f"Start ({display})", later, floor, MOST[display])
    yield against_floor(f"The very first start ({display})", first, floor, 3)
    found = f"{ms(libraries)}, {libraries / floor:.2f}×"
    yield Row(f"Its libraries alone, with none of its code ({display})", found, ms(floor), "", True)
