"""How fast the odds are, beside other programs if given: python -m benchmarks.odds --help."""

import os
import shlex
import subprocess
import sys
import time
import tomllib
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from kiosk.cards.card import STANDARD_DECK, Cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine.game import Game
from kiosk.odds.game_odds import best_return, odds_of
from kiosk.odds.par_sheet import par_sheet
from kiosk.settings.load import load

RUNS, HANDS, SEED = 5, 200, 1
GAMES = ("jacks-or-better", "deuces-wild", "joker-poker", "deuces-and-joker", "blackjack")
HARD_TABLES = Path(__file__).with_name("hard_tables.toml")


class Cost(NamedTuple):
    wall: float
    cpu: float  # user and system
    megabytes: float = 0


def of_process(command: str) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, shell=True, stdout=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command} failed")
    return Cost(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def of_call(work: Callable[[], object], times: int = 1) -> Cost:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return Cost((time.perf_counter() - wall) / times, (time.process_time() - cpu) / times)


def some_hands() -> list[Cards]:
    rng = Random(SEED)
    return [tuple(rng.sample(STANDARD_DECK, HAND_SIZE)) for _ in range(HANDS)]


def before_and_after_a_change(work: Callable[[Game, int], object]) -> list[Cost]:
    game = load(None).games[GAMES[0]]
    changed = game.with_pays({"two-pair": tuple(game.bets)})
    return [of_call(partial(work, each, game.bets[-1])) for each in (game, changed)]


def warm_holds() -> Cost:
    game, hands = load(None).games[GAMES[0]], some_hands()
    odds = odds_of(game)
    assert odds
    odds.hint(game.bets[-1], hands[0], None)
    return of_call(lambda: [odds.hint(game.bets[-1], each, None) for each in hands], HANDS)


def one_run(poker: str, blackjack: str, holds: str) -> Iterator[tuple[str, Cost]]:
    hard = tomllib.loads(HARD_TABLES.read_text(encoding="utf-8"))["games"]
    for games, config, mark in ((GAMES, os.devnull, ""), (hard, str(HARD_TABLES), ", hard")):
        for game in games:
            command = [sys.executable, "-m", "kiosk", "par", game, "--config", config]
            yield f"kiosk par {game}{mark}", of_process(shlex.join(command))
    with get_context("spawn").Pool(1, maxtasksperchild=1) as fresh:
        for name, work in (("the return", best_return), ("the par sheet", par_sheet)):
            first, again = fresh.apply(before_and_after_a_change, [work])
            yield f"{name}, the first time", first
            yield f"{name}, after one pay changes", again
        yield "32 holds, warm", fresh.apply(warm_holds)
    for name, peer in (("poker", poker), ("blackjack", blackjack)):
        if peer:
            yield f"the other program's {name}", of_process(peer)
    if holds:
        lines = "\n".join("".join(map(str, hand)) for hand in some_hands())
        printed = subprocess.check_output(holds, shell=True, input=lines, text=True)
        yield "the other program's 32 holds", Cost(*map(float, printed.split()))


def main() -> None:
    parser = ArgumentParser(description="Each COMMAND is a shell command for another program.")
    parser.add_argument("--runs", type=int, default=RUNS, help="interleaved; medians are shown")
    for flag, does in (
        ("--poker", "works out the return of 9/6 Jacks or Better"),
        ("--blackjack", "works out the return of the built-in blackjack"),
        ("--holds", "reads hands such as JsJd2c7h9s; prints wall and CPU seconds for one, warm"),
    ):
        parser.add_argument(flag, metavar="COMMAND", default="", help=does)
    options, costs = parser.parse_args(), defaultdict(list)
    for _ in range(options.runs):
        for work, cost in one_run(options.poker, options.blackjack, options.holds):
            costs[work].append(cost)
    print("| Work | Wall, ms | CPU, ms | Peak, MB |\n| --- | --- | --- | --- |")
    for work, runs in costs.items():
        wall, cpu, megabytes = map(median, zip(*runs, strict=True))
        print(f"| {work} | {wall * 1000:.2f} | {cpu * 1000:.2f} | {round(megabytes) or ''} |")


if __name__ == "__main__":
    main()
