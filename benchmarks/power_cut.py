"""Kills the real cabinet at random moments, against emulators that keep books of their own.

python -m benchmarks.power_cut --kills 10000 --lanes 12
"""

import argparse
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks.killed_cabinet import SABOTAGE
from benchmarks.power_cut_run import PowerCutRun

KILLS_A_RUN = 50


def one_run(kills: int, sabotage: str | None, seed: int) -> tuple[Counter[str], list[str]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(PowerCutRun(Path(folder), seed)) as run,
    ):
        run.run(kills, sabotage)
        return run.tally, [f"seed {seed}: {failure}" for failure in run.failures]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=10_000)
    parser.add_argument("--lanes", type=int, default=12, help="cabinets running at once")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sabotage", choices=SABOTAGE, help="a fault for the run to catch")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + max(1, options.kills // KILLS_A_RUN))
    play = partial(one_run, min(options.kills, KILLS_A_RUN), options.sabotage)
    total: Counter[str] = Counter()
    with ProcessPoolExecutor(options.lanes) as lanes:
        for tally, failures in lanes.map(play, seeds):
            total.update(tally, failures=len(failures))
            print(*failures, f"{total['kills']} kills", sep="\n", file=sys.stderr, flush=True)
            if failures:
                lanes.shutdown(cancel_futures=True)
                break
    for name, count in sorted(total.items()):
        print(f"{count:>10,}  {name}")
    return int(total["failures"] > 0)


if __name__ == "__main__":
    sys.exit(main())
