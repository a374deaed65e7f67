"""The running code and the cabinet's plug-ins, in a form that pip can install again."""

import base64
import csv
import hashlib
import re
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from kiosk.bundled_files import PACKAGE
from kiosk.errors import InputError

METADATA = "card_cabinet-*.dist-info"
ADDED_BY_PIP = {"..", "__pycache__", "INSTALLER", "REQUESTED", "RECORD", "direct_url.json"}


def find() -> Path:
    """The clone, or the folder of packages that pip put this one in."""
    folder = PACKAGE.parent.resolve()
    if not any(folder.glob(f"{METADATA}/RECORD")) and not (folder / "pyproject.toml").is_file():
        raise InputError(
            f"the code in {folder} is not a clone, and pip did not install it."
            " Clone the project, and in the clone run sudo ./install"
        )
    return folder


def plugins(venv: Path) -> list[Path]:
    """The .dist-info folder of each other package in a venv that registers a game or the like."""
    lists = sorted(venv.glob("lib/*/site-packages/*.dist-info/entry_points.txt"))
    found = (path.parent for path in lists if b"[card_cabinet." in path.read_bytes())
    return [info for info in found if not info.match(METADATA)]


@contextmanager
def for_pip(folder: Path, carried: Sequence[Path]) -> Iterator[list[Path]]:
    """The plug-ins and the code. What pip installed is packed again, as its wheel may be gone."""
    with tempfile.TemporaryDirectory() as scratch:
        own = next(folder.glob(f"{METADATA}/RECORD"), None)
        wheels = [_pack(info / "RECORD", Path(scratch)) for info in carried]
        yield [*wheels, _pack(own, Path(scratch)) if own else folder]


def _pack(record: Path, folder: Path) -> Path:
    *_, tag = re.findall(r"(?m)^Tag: (\S+)", record.with_name("WHEEL").read_text("utf-8"))
    wheel = folder / f"{record.parent.stem}-{tag}.whl"
    packages = record.parents[1]
    names = [row[0] for row in csv.reader(record.read_text("utf-8").splitlines()) if row]
    new_record, lines = record.relative_to(packages).as_posix(), []
    with zipfile.ZipFile(wheel, "w") as archive:
        for name in names:
            if ADDED_BY_PIP.isdisjoint(PurePosixPath(name).parts):
                content = (packages / name).read_bytes()
                archive.writestr(name, content)
                digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
                lines.append(f"{name},sha256={digest.decode()},{len(content)}\n")
        archive.writestr(new_record, "".join([*lines, f"{new_record},,\n"]))
    return wheel
