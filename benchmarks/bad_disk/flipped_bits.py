"""Flips one bit in a data folder. Either nothing that matters changes, or the damage is named."""

import errno
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.bad_disk import scenario
from benchmarks.bad_disk.cabinet import Cabinet, Steps
from benchmarks.bad_disk.disk import Disk, Failure, Lasts
from benchmarks.bad_disk.failing_writes import Verdict
from kiosk.cabinet.inputs import Collect, OpenGame
from kiosk.cabinet.state_line import state_line
from kiosk.errors import InputError

CLOSED, KILLED, FULL = "closed", "killed", "killed-on-a-full-disk"
DATABASE, LOG, UNSAVED = "ledger.db", "ledger.db-wal", "unsaved-coins"
MONEY = "SELECT json_array(book, meter, amount, balance, number) FROM money ORDER BY id"
HEADER_BYTES = 100


@dataclass(frozen=True)
class Flip:
    folder: Path
    file: str
    bit: int

    def __str__(self) -> str:
        return f"{self.folder.name}, {self.file}, bit {self.bit % 8} of byte {self.bit // 8}"


def make_folders(home: Path) -> list[Path]:
    """After the scenario: closed, killed with all of it in the log, and with a coin unsaved too."""
    for name in (CLOSED, KILLED, FULL):
        cabinet = Cabinet(home / name)
        with closing(Disk(cabinet.data)) as disk:
            cabinet.run(lambda: _scenario(cabinet, disk))  # noqa: B023
    return [home / name for name in (CLOSED, KILLED, FULL)]


def flips(folders: list[Path], count: int, rng: Random) -> Iterator[Flip]:
    """Much of a file is blank, so most go to bytes that are not, and some to its header."""
    files = [path for folder in folders for path in sorted(folder.iterdir()) if path.stat().st_size]
    weights = [5 if path.name in (DATABASE, LOG) else 1 for path in files]
    contents = {path: path.read_bytes() for path in files}
    places = {
        path: (range(len(data)), [at for at, byte in enumerate(data) if byte], range(HEADER_BYTES))
        for path, data in contents.items()
    }
    for path in rng.choices(files, weights, k=count):
        [among] = rng.choices(places[path], (25, 70, 5))
        byte = rng.choice(among or places[path][0])
        yield Flip(path.parent, path.name, 8 * byte + rng.randrange(8))


def try_flip(flip: Flip) -> Verdict:
    with TemporaryDirectory() as scratch:
        cabinet = Cabinet(shutil.copytree(flip.folder, Path(scratch) / "data"))
        data = bytearray((cabinet.data / flip.file).read_bytes())
        data[flip.bit // 8] ^= 1 << flip.bit % 8
        (cabinet.data / flip.file).write_bytes(data)
        try:
            outcome, sound = _judge(cabinet, flip)
        except Exception as error:
            outcome, sound = f"it crashed: {error!r}", False
    return (Counter([f"flips {outcome}"]), "") if sound else (Counter(), f"{flip}: {outcome}")


def _judge(cabinet: Cabinet, flip: Flip) -> tuple[str, bool]:
    shown, money = _unflipped(flip.folder)
    before = _ledger_files(cabinet.data)
    status, said = cabinet.verify()
    try:
        seen = _play_on(cabinet)
    except InputError as refusal:
        if not status:
            return f"verify passed, but the cabinet refused: {refusal}", False
        if _ledger_files(cabinet.data) != before:
            return "the damaged files were changed", False
        named = "damage" if status == 1 else "a newer format"
        return f"named as {named} by verify and at the start", status == 1 or "newer" in said
    if status:
        if seen[0] != shown[0]:
            return f"verify said {said}, but the cabinet started on other books", False
        return "named by verify, in history that the start does not read", status == 1
    if seen == shown and cabinet.query(MONEY) == money:
        return "that changed no credit and no card in play", True
    if flip.file == UNSAVED and cabinet.query("SELECT 1 FROM log WHERE kind = 'lost'"):
        return "in an unsaved coin, reported as lost", True
    return "verify passed, but the cards or the credits had changed", False


@cache
def _unflipped(folder: Path) -> tuple[list[str], list[str]]:
    with TemporaryDirectory() as scratch:
        cabinet = Cabinet(shutil.copytree(folder, Path(scratch) / "data"))
        return _play_on(cabinet), cabinet.query(MONEY)


def _play_on(cabinet: Cabinet) -> list[str]:
    """Ends the open round, deals from a saved shoe and collects. Returns all that was shown."""

    def steps() -> Steps:
        yield from scenario.finish_round(cabinet)
        yield from cabinet.insert_byte_coin()
        yield from cabinet.give(OpenGame("blackjack"))
        yield from scenario.one_round(cabinet)
        yield from cabinet.give(Collect())

    cabinet.run(steps, unattended=False)
    return [state_line(view) for view in cabinet.views]


def _scenario(cabinet: Cabinet, disk: Disk) -> Steps:
    yield from scenario.whole(cabinet)
    if cabinet.data.name == FULL:
        disk.fail(Failure(0, errno.ENOSPC, Lasts.GROWTH))
        yield from cabinet.insert_byte_coin()
    disk.frozen = cabinet.data.name != CLOSED


def _ledger_files(folder: Path) -> list[bytes]:
    """A reader may leave an empty log where there was none."""
    return [
        path.read_bytes() if path.exists() else b"" for path in (folder / DATABASE, folder / LOG)
    ]
