"""A draw of 100 hands beside one of 10, and what a round of 100 costs on disk."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from statistics import median

from benchmarks.ledger_size import SETUP
from benchmarks.speed.row import Row, against_floor
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Input, Insert, OpenGame, Press, SetHands
from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.step import boot, step
from kiosk.cabinet.view import view_of
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.ledger import Ledger
from kiosk.money import CREDIT

GAMES = "jacks-or-better", "deuces-wild"
ROUNDS, MOST_OVER_TEN, MOST_BYTES = 300, 3, 2000


def give(ledger: Ledger, given: Input) -> float:
    """The seconds that the rules, the commit and the view take."""
    began = time.perf_counter()
    ledger.commit(step(SETUP, ledger.state, given, SystemRandom()))
    view_of(SETUP, ledger.state)
    return time.perf_counter() - began


def opened(folder: Path, game: str) -> Ledger:
    ledger = Ledger(folder)
    ledger.commit(Outcome(boot(SETUP, ledger.state)))
    give(ledger, Insert(200 * ROUNDS * CREDIT, "mock"))
    give(ledger, OpenGame(game))
    return ledger


def draw_seconds(ledger: Ledger, hands: int) -> float:
    """Nothing is held, which is the most work and the most cards."""
    give(ledger, SetHands(hands))
    give(ledger, Press(Button.DEAL))
    return give(ledger, Press(Button.DEAL))


def bytes_a_round(folder: Path, rounds: int) -> float:
    opened(folder, GAMES[0]).close()
    before = (folder / FILE_NAME).stat().st_size
    with closing(Ledger(folder)) as ledger:
        for _ in range(rounds):
            draw_seconds(ledger, 100)
    return ((folder / FILE_NAME).stat().st_size - before) / rounds


def measure(work: Path, display: str) -> Iterator[Row]:
    for game in GAMES:
        with closing(opened(work / game, game)) as ledger:
            turns = [(draw_seconds(ledger, 100), draw_seconds(ledger, 10)) for _ in range(ROUNDS)]
        hundred, ten = map(median, zip(*turns, strict=True))
        yield against_floor(f"A draw of 100 hands, beside 10 ({game})", hundred, ten, MOST_OVER_TEN)
    size = bytes_a_round(work / "size", ROUNDS)
    target = f"under {MOST_BYTES:,}"
    yield Row("A round of 100 hands on disk", f"{size:,.0f} bytes", "", target, size < MOST_BYTES)
