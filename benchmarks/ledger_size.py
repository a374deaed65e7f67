"""Does a long life slow the cabinet? python -m benchmarks.ledger_size [SMALL LARGE] [--in DIR]

Each ledger is one sample of real play, of every game, copied over and over with new numbers.
`verify` proves each copy. It exits 1 if a row misses its target.
"""

import argparse
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from kiosk.buttons import Button
from kiosk.cabinet.betting import can_play
from kiosk.cabinet.controls import controls
from kiosk.cabinet.inputs import Input, Insert, OpenGame, Press
from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.state import State
from kiosk.cabinet.step import boot, step
from kiosk.engine.game import FollowUp, Move
from kiosk.ledger import revision, schema
from kiosk.ledger.audit import audit
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.history import recent_events, recent_rounds
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.meter_reader import GAMES_PLAYED
from kiosk.ledger.state_reader import meters_in
from kiosk.loop.worker import STALLED_SECONDS
from kiosk.money import CREDIT
from kiosk.settings.load import load

SIZES = 100_000, 1_000_000
SAMPLE_ROUNDS, ROUNDS_A_PLAYER = 2000, 25
REPEATS, RECALLED = 30, 100
SAME_WITHIN, MOST_BYTES_A_ROUND = 1.5, 500
SETUP = load(None).setup


@dataclass(frozen=True)
class Row:
    what: str
    small: float
    large: float
    sound: bool


def inputs(ledger: Ledger, rng: Random) -> Iterator[Input]:
    """Players who feed in coins of 5 credits, press at random, and have the attendant pay."""
    for game in cycle(SETUP.games.values()):
        yield OpenGame(game.name)
        last = ledger.state.rounds_dealt + ROUNDS_A_PLAYER
        while (state := ledger.state).open_play or state.rounds_dealt < last:
            offered = controls(SETUP, state).actions.items()
            moves = [button for button, act in offered if isinstance(act, Move | FollowUp)]
            if state.open_play:
                yield Press(rng.choice(moves))
            elif not can_play(game, state.credits):
                yield Insert(5 * CREDIT, "coin acceptor #1234567 at address 2")
            else:
                yield Press(rng.choice([*moves, Button.DEAL, Button.BET]))
        yield Press(Button.CASH_OUT)


def play_a_sample(folder: Path, rounds: int) -> None:
    """It ends as it began, with no credits and no open round, so copies can follow each other."""
    rng = Random(1)
    with closing(Ledger(folder)) as ledger:
        ledger._db.execute("PRAGMA synchronous = OFF")  # this play is not timed
        ledger.commit(Outcome(boot(SETUP, ledger.state)))
        for given in inputs(ledger, rng):
            ledger.commit(step(SETUP, ledger.state, given, rng))
            if given == Press(Button.CASH_OUT) and ledger.state.rounds_dealt >= rounds:
                return


def lengthen(sample: Path, folder: Path, copies: int) -> None:
    shutil.copytree(sample, folder)
    with closing(Ledger(folder)) as ledger:
        rounds, pays = ledger.state.rounds_dealt, ledger.state.pays_booked
    with closing(sqlite3.connect(folder / FILE_NAME)) as db, db:
        [money] = db.execute("SELECT max(id) FROM money").fetchone()
        for copy in range(1, copies):
            db.execute(
                "INSERT INTO money SELECT NULL, at, book, meter, amount, balance, source,"
                " number + iif(meter = 'cash_out', ?, ?), destination"
                " FROM money WHERE id <= ? ORDER BY id",
                (copy * pays, copy * rounds, money),
            )
            db.execute(
                "INSERT INTO rounds SELECT NULL, at, book, number + ?, rules, bet, cards, moves,"
                " staked, won, stacked, wager, pool, pool_rate, pool_won, player"
                " FROM rounds WHERE id <= ? ORDER BY id",
                (copy * rounds, rounds),
            )
        played = [name + when for name in ("rounds", "staked", "won") for when in ("", "_since")]
        for table, columns in (("meters", ["value", "since"]), ("played", played)):
            db.execute(f"UPDATE {table} SET " + ", ".join(f"{c} = {c} * {copies}" for c in columns))
        db.execute(
            "UPDATE state SET saved = json_set(saved, '$.rounds_dealt', :rounds,"
            " '$.pays_booked', :pays, '$.uncleared[0][1]', :pays)",
            {"rounds": copies * rounds, "pays": copies * pays},
        )
        revision.renew_checksum(db)


def in_format_1(folder: Path) -> Path:
    """The same rows, in a ledger that the next start must upgrade."""
    old = folder.with_suffix(".old")
    old.mkdir()
    with closing(sqlite3.connect(old / FILE_NAME, isolation_level=None)) as db:
        schema.migrate(db, to=1)
        db.execute("ATTACH ? AS new", (str(folder / FILE_NAME),))
        for (table,) in db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'"
        ).fetchall():
            columns = ", ".join(row[1] for row in db.execute(f"PRAGMA main.table_info({table})"))
            db.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
    return old


def wall_seconds(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.thread_time()
    work()
    return time.thread_time() - began


def start_up(folder: Path) -> State:
    with closing(Ledger(folder)) as ledger:
        return boot(SETUP, ledger.state)


def quickest(read: Callable[[Path], object], folders: list[Path]) -> list[float]:
    """The ledgers take turns, so that other load falls on each alike."""
    times = [[cpu_seconds(partial(read, folder)) for folder in folders] for _ in range(REPEATS)]
    return [min(column) for column in zip(*times, strict=True)]


def measure(work: Path, sizes: list[int], sample: int) -> Iterator[Row]:
    def alike(what: str, small: float, large: float) -> Row:
        return Row(what, small, large, max(small, large) <= SAME_WITHIN * min(small, large))

    play_a_sample(work / "sample", sample)
    folders = [work / "small", work / "large"]
    for folder, size in zip(folders, sizes, strict=True):
        lengthen(work / "sample", folder, max(1, round(size / sample)))
    rounds = [meters_in(folder)[SETUP.book].total(GAMES_PLAYED) for folder in folders]
    yield Row("rounds", rounds[0], rounds[1], True)
    small, large = (
        (f / FILE_NAME).stat().st_size / n for f, n in zip(folders, rounds, strict=True)
    )
    yield Row("bytes a round", small, large, max(small, large) < MOST_BYTES_A_ROUND)
    reads: dict[str, Callable[[Path], object]] = {
        "start-up": start_up,
        "meters": meters_in,
        f"recall of {RECALLED} rounds": partial(recent_rounds, count=RECALLED),
        f"log of {RECALLED} events": partial(recent_events, count=RECALLED),
    }
    for what, read in reads.items():
        yield alike(f"{what}, CPU ms", *(1000 * taken for taken in quickest(read, folders)))
    small, large = (1000 * wall_seconds(partial(start_up, in_format_1(f))) for f in folders)
    yield Row("start-up from format 1, ms", small, large, large < 1000 * STALLED_SECONDS)
    small, large = (
        1e6 * cpu_seconds(partial(audit, folder)) / dealt
        for folder, dealt in zip(folders, rounds, strict=True)
    )
    yield Row("verify, CPU µs a round", small, large, large <= SAME_WITHIN * small)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=SIZES, metavar="ROUNDS")
    parser.add_argument("--in", dest="parent", metavar="DIR", help="a folder on a real disk")
    options = parser.parse_args()
    if len(options.sizes) != len(SIZES):
        parser.error("give two sizes, or none")
    with tempfile.TemporaryDirectory(dir=options.parent) as work:
        rows = []
        print(f"{'':32}{'small':>12}{'large':>12}")
        for row in measure(Path(work), options.sizes, SAMPLE_ROUNDS):
            figures = f"{row.small:12.2f}{row.large:12.2f}"
            print(f"{row.what:32}{figures}" + ("" if row.sound else "  MISSED"), flush=True)
            rows.append(row)
    return int(not all(row.sound for row in rows))


if __name__ == "__main__":
    sys.exit(main())
