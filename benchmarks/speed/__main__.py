"""Prints the table of docs/performance.md. It exits 1 if a row misses its target."""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

import benchmarks.speed
from benchmarks.speed import displays
from benchmarks.speed.measures import MEASURES, measured
from benchmarks.speed.row import HEADING, Row


def main() -> int:
    parser = argparse.ArgumentParser(description=benchmarks.speed.__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MEASURES))
    parser.add_argument("--in", dest="parent", metavar="DIR", help="a folder on a real disk")
    options = parser.parse_args()
    if unknown := set(options.names) - MEASURES.keys():
        parser.error(f"there is no row called {min(unknown)}; choose from {', '.join(MEASURES)}")
    rows: list[Row] = []
    with ExitStack() as opened:
        work = opened.enter_context(tempfile.TemporaryDirectory(dir=options.parent))
        environments = opened.enter_context(displays.available())
        print(HEADING)
        for name in options.names or MEASURES:
            for display in filter(environments.__contains__, MEASURES[name]):
                folder = Path(tempfile.mkdtemp(dir=work))
                with ProcessPoolExecutor(1, get_context("spawn")) as process:
                    job = process.submit(measured, name, display, environments[display], folder)
                    print(*job.result(), sep="\n", flush=True)
                    rows += job.result()
    return int(not all(row.holds for row in rows))


if __name__ == "__main__":
    sys.exit(main())
