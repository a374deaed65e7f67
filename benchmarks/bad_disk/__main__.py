"""Fails each write and sync of a scenario of play in turn, then flips bits in what it wrote.

python -m benchmarks.bad_disk [--runs N] [--flips N]

It needs Linux and a C compiler, and exits 1 if any credit is unaccounted for.
"""

import argparse
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
CLONE = HERE.parents[1]
LIBRARY = "disk-hook.so"
IN_MEMORY = Path("/dev/shm")  # the run models what reaches the disk, so real syncs only slow it
MOST_PRINTED = 20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, help="a random sample of the failures (default: all)")
    parser.add_argument("--flips", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--lanes", type=int, default=os.cpu_count(), help="runs at once")
    options = parser.parse_args()
    if LIBRARY in os.environ.get("LD_PRELOAD", ""):
        return _measure(options)
    return run_with_the_hook(["-m", "benchmarks.bad_disk", *sys.argv[1:]])


def run_with_the_hook(arguments: Sequence[str]) -> int:
    """Runs Python with these arguments, where a `Disk` can be used. Returns its exit status."""
    with TemporaryDirectory() as built, TemporaryDirectory(dir=IN_MEMORY) as scratch:
        library = Path(built) / LIBRARY
        subprocess.run(("cc", "-shared", "-fPIC", "-o", library, HERE / "hook.c"), check=True)
        settings = {"LD_PRELOAD": str(library), "PYTHONPATH": str(CLONE), "TMPDIR": scratch}
        command = sys.executable, *arguments
        return subprocess.run(command, cwd=built, env=os.environ | settings).returncode


def _measure(options: argparse.Namespace) -> int:
    from benchmarks.bad_disk import failing_writes, flipped_bits

    rng, calls = Random(options.seed), failing_writes.calls_of_the_scenario()
    cases = list(failing_writes.cases(calls))
    if options.runs is not None:
        cases = rng.sample(cases, min(options.runs, len(cases)))
    print(f"{len(calls):>8,}  writes and syncs in the scenario", flush=True)
    with TemporaryDirectory() as home:
        folders = flipped_bits.make_folders(Path(home).resolve()) if options.flips else []
        flips = list(flipped_bits.flips(folders, options.flips, rng)) if folders else []
        with ProcessPoolExecutor(options.lanes) as lanes:
            wrong = _report("runs", lanes.map(failing_writes.try_case, cases))
            wrong += _report("flips", lanes.map(flipped_bits.try_flip, flips))
    return int(wrong > 0)


def _report(what: str, verdicts: Iterable[tuple[Counter[str], str]]) -> int:
    total: Counter[str] = Counter()
    wrong = 0
    for tally, complaint in verdicts:
        total.update({what: 1, **tally})
        wrong += bool(complaint)
        if complaint and wrong <= MOST_PRINTED:
            print(complaint, file=sys.stderr, flush=True)
    for name, count in [*sorted(total.items()), (f"{what} that went wrong", wrong)]:
        print(f"{count:>8,}  {name}", flush=True)
    return wrong


if __name__ == "__main__":
    sys.exit(main())
