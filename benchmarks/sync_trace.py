"""Shows, with strace, that each commit is on the disk before it is shown or the hopper is told.

    python -m benchmarks.sync_trace [--unsynced]

SIGKILL leaves the page cache intact, so the power-cut run cannot show this. The cabinet here is
the terminal, whose every page is a write call.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from hardware.cctalk.codes import Header
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.settings import HOPPER_ADDRESS
from hardware.serial_port.emulator_server import EmulatorServer
from kiosk.settings.load import load

CALL = re.compile(r'(\d+) +(?:(\w+)\((\d+)<([^>]*)>(?:, "([^"]*))?|<\.\.\. (\w+) resumed)')
RETURN = re.compile(rb": Returns .*")  # added to a lobby page once it is worked out
SYNCS = ("fsync", "fdatasync")
WITHOUT_SYNC = """
import sys
from kiosk import cli
from kiosk.ledger import database
writing = database.writing
database.writing = lambda folder: writing(folder).execute("PRAGMA synchronous = OFF").connection
sys.exit(cli.main())
"""


def judge(trace: Iterable[str]) -> Counter[str]:
    """A write to the log is unsynced until a sync of the log has returned."""
    tally: Counter[str] = Counter()
    unsynced, fresh, syncing, last_page = False, False, set(), b""
    for line in trace:
        if not (call := CALL.match(line)):
            continue
        thread, name, descriptor, path, data, resumed = call.groups()
        to_log = _text(path).endswith(b"ledger.db-wal")
        if name in SYNCS and to_log and "unfinished" in line:
            syncing.add(thread)
        elif (name in SYNCS and to_log) or (resumed in SYNCS and thread in syncing):
            syncing.discard(thread)
            unsynced, fresh = False, fresh or unsynced
            tally["syncs"] += 1
        elif to_log:
            unsynced = True
        elif descriptor == "1" and _text(data).startswith(b"=="):
            page, before, last_page = _text(data), last_page, _text(data)
            if page != before and RETURN.sub(b"", page) == RETURN.sub(b"", before):
                continue
            counting_out = b"Paying Out" in page  # coins that fell, while a batch is pending
            first = not tally["pages shown"]  # what the ledger already held
            tally["pages shown"] += 1
            tally["early"] += not (first or counting_out) and (unsynced or not fresh)
            fresh &= counting_out
        elif _text(data)[0:4:3] == bytes([HOPPER_ADDRESS, Header.DISPENSE]):
            tally["payout commands"] += 1
            tally["early"] += unsynced or not fresh
    return tally


def traced(folder: Path, entry: list[str]) -> Counter[str]:
    bus = EmulatedBus()
    bus.hopper.coins_per_second = 500
    lines = []
    for game in load(None).lobby:
        lines += ["coin 30", f"game {game}", *["deal", "hold1", "stay", "stay", "deal"] * 3]
        lines += [*["stay"] * 6, "hold1", "hold2", "deal"]
    with closing(EmulatorServer(bus)) as server:
        (folder / "c.toml").write_text(f'[hopper]\nport = "{server.path}"\n')
        strace = ["strace", "-f", "-y", "-xx", "-s", "2000", "-o", str(folder / "trace")]
        calls = ["-e", "trace=write,pwrite64,fsync,fdatasync"]
        places = ["--config", str(folder / "c.toml"), "--data", str(folder / "data")]
        script = "\n".join(["coin 300", "cash_out", "wait 6", *lines, ""])
        command = [*strace, *calls, sys.executable, *entry, "terminal", "--mock", *places]
        subprocess.run(command, input=script.encode(), capture_output=True, check=True)
    return judge((folder / "trace").read_text().splitlines())


def _text(escaped: str | None) -> bytes:
    return bytes.fromhex("".join(re.findall(r"\\x(..)", escaped or "")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        entry = ["-c", WITHOUT_SYNC] if "--unsynced" in sys.argv else ["-m", "kiosk"]
        result = traced(Path(scratch), entry)
    for what in ("syncs", "pages shown", "payout commands", "early"):
        print(f"{result[what]:>6}  {what}")
    sys.exit(result["early"] > 0 or not result["payout commands"])
