"""Where the running code is, in a form that pip can install again."""

import base64
import csv
import hashlib
import tempfile
import zipfile
from collections.abc import Iterator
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


@contextmanager
def for_pip(folder: Path) -> Iterator[Path]:
    """A clone as it is. An installed package is packed again, as its wheel or URL may be gone."""
    if record := next(folder.glob(f"{METADATA}/RECORD"), None):
        with tempfile.TemporaryDirectory() as scratch:
            wheel = Path(scratch, f"{record.parent.stem}-py3-none-any.whl")
            _pack(record, wheel)
            yield wheel
    else:
        yield folder


def _pack(record: Path, wheel: Path) -> None:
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
