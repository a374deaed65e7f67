"""Known faults, played on the failing disk. It needs the hook, so it is a program of its own."""

import errno
import json
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.bad_disk import scenario
from benchmarks.bad_disk.cabinet import Cabinet
from benchmarks.bad_disk.disk import Disk, Failure, Lasts

DEAD, FULL = Failure(0, errno.EIO, Lasts.FOR_GOOD), Failure(0, errno.ENOSPC, Lasts.GROWTH)
NO_SYNCS = Failure(0, errno.EIO, Lasts.SYNCS)
FAULTS = {
    # The failure, what goes in, and what happens before the next start.
    "failed sync": (NO_SYNCS, Cabinet.insert_byte_coin, "mended"),
    "failed sync, cut": (NO_SYNCS, Cabinet.insert_byte_coin, "cut"),
    "full disk, bill": (FULL, scenario.bill, "mended"),
    "full disk, bill, cut": (FULL, scenario.bill, "cut"),
    "full disk, bill, unattended": (FULL, scenario.bill, "still failing"),
    "dead disk, bill, cut": (DEAD, scenario.bill, "cut"),
    "dead disk, bill, unattended": (DEAD, scenario.bill, "still failing"),
}


def play(cabinet, disk, failure, put_in, then):
    seen = {}

    def first_run():
        yield from scenario.switch_on(cabinet)
        disk.fail(failure)
        yield from put_in(cabinet)
        seen["screen"] = cabinet.view.faults[1:]

    def next_run():
        yield from scenario.switch_on(cabinet)
        seen["out of order"] = cabinet.view.page and cabinet.view.page.text[1:]
        disk.mend()
        yield from scenario.switch_on(cabinet)
        seen["credits"] = cabinet.view.credits // 100
        disk.frozen = True

    seen["standard error"] = cabinet.run(first_run).splitlines()[1:]
    if then == "cut":
        disk.cut_power()
        cabinet.bus.power_cut()
    if then != "still failing":
        disk.mend()
    cabinet.run(next_run)
    disk.frozen = False
    disk.cut_power()
    seen["verify"] = cabinet.verify()[1]
    return seen


if __name__ == "__main__":
    results = {}
    for name, fault in FAULTS.items():
        with TemporaryDirectory() as scratch:
            cabinet = Cabinet(Path(scratch).resolve() / "data")
            with closing(Disk(cabinet.data)) as disk:
                results[name] = play(cabinet, disk, *fault)
    print(json.dumps(results))
