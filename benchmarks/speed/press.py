"""The rules and the commit together, for each press that moves money, in every game."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from statistics import median

from benchmarks.ledger_size import SETUP, inputs, play_a_sample
from benchmarks.speed.bare_commit import BareCommit
from benchmarks.speed.row import Row, against_floor
from kiosk.cabinet.inputs import Press
from kiosk.cabinet.outcome import MoneyMoved
from kiosk.cabinet.step import step
from kiosk.ledger.ledger import Ledger

SAMPLE_ROUNDS, PRESSES, MOST_OVER_A_COMMIT = 400, 800, 1.5
CARD_SECONDS = 0.005  # a quick SD card's sync


def presses(ledger: Ledger) -> Iterator[float]:
    rng = SystemRandom()  # as the cabinet shuffles
    for given in inputs(ledger, rng):
        began = time.perf_counter()
        outcome = step(SETUP, ledger.state, given, rng)
        ledger.commit(outcome)
        taken = time.perf_counter() - began
        if isinstance(given, Press) and any(isinstance(e, MoneyMoved) for e in outcome.entries):
            yield taken


def slept(seconds: float) -> float:
    began = time.perf_counter()
    if seconds:
        time.sleep(seconds)
    return time.perf_counter() - began


def measure(work: Path, display: str) -> Iterator[Row]:
    play_a_sample(work / "data", SAMPLE_ROUNDS)
    bare = BareCommit(work)
    with closing(Ledger(work / "data")) as ledger:
        pressed = presses(ledger)
        for disk, delay in (("this disk", 0), (f"{1000 * CARD_SECONDS:g} ms added", CARD_SECONDS)):
            turns = [
                (next(pressed) + slept(delay), bare.seconds() + slept(delay))
                for _ in range(PRESSES)
            ]
            press, floor = map(median, zip(*turns, strict=True))
            what = f"A press that moves money ({disk})"
            row = against_floor(what, press, floor, MOST_OVER_A_COMMIT)
            yield row if delay else row._replace(target="", holds=True)
