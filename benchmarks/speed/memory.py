"""The most memory resident, in a process with the screen, sounds, ledger, pins and odds."""

import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path

from msgspec.structs import replace

import hardware.panel.gpio  # noqa: F401
import kiosk.cli.play  # noqa: F401  # these two bring in the rest of what a cabinet loads
from benchmarks.speed.fake_clock import FakeClockCabinet, quickest_move
from benchmarks.speed.first_use import visit_every_game
from benchmarks.speed.row import Row
from kiosk import coach
from kiosk.buttons import Button
from kiosk.cabinet.controls import controls
from kiosk.cabinet.demo import demo_round
from kiosk.cabinet.inputs import Input, Insert, OpenGame, Press
from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.step import step
from kiosk.cabinet.view import Update, view_of
from kiosk.ledger.ledger import Ledger
from kiosk.money import CREDIT
from kiosk.settings.screen import BUILT_IN_THEMES

LIMITS = {"1920x1080": 150, "1280x720": 100}  # MB
ROUNDS, ROUNDS_A_FRAME = 100_000, 400
WEEK, SECONDS_A_FRAME = 7 * 24 * 3600, 600
FLAT_WITHIN = 0.03


def peak_megabytes() -> float:
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes) / 1024


def every_game(work: Path, size: str) -> Row:
    """Each game's demo comes first, since attract mode leaves its odds in memory."""
    with closing(Ledger(work / size)):
        cabinet = FakeClockCabinet(size=size)
        for game in cabinet.setup.games.values():
            coach.executor.submit(list, demo_round(game, cabinet.rng, coach.advise)).result()
        visit_every_game(cabinet)
        for theme in BUILT_IN_THEMES[1:]:
            screen = replace(cabinet.settings.screen, theme=theme)
            cabinet.screen.configure(replace(cabinet.settings, screen=screen))
            visit_every_game(cabinet, one_of_a_kind=True)
    peak, most = peak_megabytes(), LIMITS[size]
    return Row(
        f"Memory, every game and theme visited ({size})",
        f"{peak:.0f} MB",
        "",
        f"{most} MB",
        peak <= most,
    )


def many_rounds(work: Path) -> Row:
    """The quickest rounds of each game in turn, committed, and now and then one of them shown."""
    cabinet, peaks = FakeClockCabinet(), []
    setup, games = cabinet.setup, cycle(cabinet.setup.games)
    with closing(Ledger(work / "rounds")) as ledger:
        ledger._db.execute("PRAGMA synchronous = OFF")  # this play is not timed
        ledger.commit(Outcome(cabinet.state))

        def give(given: Input) -> None:
            ledger.commit(step(setup, ledger.state, given, cabinet.rng))

        for _ in range(ROUNDS // ROUNDS_A_FRAME):
            give(Insert(ROUNDS_A_FRAME * 3 * CREDIT, "mock"))
            give(OpenGame(next(games)))
            for _ in range(ROUNDS_A_FRAME):
                give(Press(Button.DEAL))
                while ledger.state.open_play:
                    give(Press(quickest_move(controls(setup, ledger.state).actions)))
            cabinet.show(Update(view_of(setup, ledger.state)))
            peaks.append(peak_megabytes())
        assert ledger.state.rounds_dealt == ROUNDS
    return flat(f"{ROUNDS:,} rounds", peaks[len(peaks) // 2])


def a_week() -> Row:
    cabinet, peaks = FakeClockCabinet(screen="blank_after = 0"), []
    for _ in range(WEEK // SECONDS_A_FRAME):
        cabinet.now += SECONDS_A_FRAME
        cabinet.turn()
        coach.executor.submit(int).result()  # a fake clock would outrun it
        peaks.append(peak_megabytes())
    return flat("a week of attract mode", peaks[len(peaks) // 2])


def flat(what: str, halfway: float) -> Row:
    peak, most = peak_megabytes(), max(LIMITS.values())
    found = f"{halfway:.1f} MB halfway, {peak:.1f} at the end"
    holds = peak <= min(most, halfway * (1 + FLAT_WITHIN))
    return Row(f"Memory over {what}", found, "", f"{most} MB, flat within {FLAT_WITHIN:.0%}", holds)


def measure(work: Path, display: str) -> Iterator[Row]:
    with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as processes:
        rounds, week = processes.submit(many_rounds, work), processes.submit(a_week)
        visits = [processes.submit(every_game, work, size) for size in LIMITS]
        yield from (job.result() for job in (*visits, rounds, week))
