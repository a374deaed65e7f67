"""From an edge on a pin to the frame and lamps that answer it, over hands of video poker."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from gpiozero import Device

from benchmarks.speed.bare_commit import BareCommit
from benchmarks.speed.live import Frames, watched
from benchmarks.speed.row import FRAME, Row, ms, p99
from kiosk.buttons import HOLDS, Button
from kiosk.settings.load import load

HANDS, HOLDS_A_HAND = 18, 10
AFTER_A_HOLD, AFTER_CARDS = 0.04, 0.55  # seconds; a press any sooner would only skip the cards
TOML = '[cabinet]\nfree_play = true\nspeed = "turbo"'


def play(work: Path, frames: Frames) -> tuple[list[float], list[float]]:
    wires, rng, bare = load(None).panel.buttons, Random(1), BareCommit(work)
    answers, floors = [], []
    time.sleep(1)
    for _ in range(HANDS):
        for button in (Button.DEAL, *rng.choices(HOLDS, k=HOLDS_A_HAND), Button.DEAL):
            pin = Device.pin_factory.pin(wires[button].pin)
            frames.answered.clear()
            began = time.monotonic()
            pin.drive_low()
            if not frames.answered.wait(5):
                raise TimeoutError(f"nothing answered {button}")
            answers.append(frames.answered_at - began)
            pin.drive_high()
            time.sleep(AFTER_CARDS if button is Button.DEAL else AFTER_A_HOLD)
            floors.append(bare.seconds())
            time.sleep(rng.uniform(0, FRAME))
    return answers, floors


def measure(work: Path, display: str) -> Iterator[Row]:
    answer, floor = map(p99, watched(work, TOML, ["--game", "bonus-poker"], partial(play, work)))
    what = f"An edge on a pin to its frame and lamp, 99th percentile ({display})"
    yield Row(what, ms(answer), ms(floor), f"{ms(FRAME)} more", answer <= floor + FRAME)
