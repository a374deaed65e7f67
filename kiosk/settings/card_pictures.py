"""A folder of pictures for a numbered deck: 1.png, 2.jpg and so on."""

import contextlib
import io
import re
import warnings
from collections.abc import Mapping
from pathlib import Path

from kiosk.engine.game import Game
from kiosk.errors import InputError, printable
from kiosk.fields import Fields, Problem

KEY = "pictures"
MOST_BYTES, LONGEST_SIDE = 10_000_000, 5000
_NAME = re.compile(r"(?i)0*([0-9]{1,3})(?:[ _-].*)?\.(?:png|jpe?g)")
_PNG_END, _JPEG_END = b"IEND\xaeB`\x82", b"\xff\xd9"
_passed: dict[Path, object] = {}  # each picture's version, when it was last examined


def read_card_pictures(
    games: Mapping[str, Game], tables: Fields, home: Path
) -> dict[str, tuple[Path, ...]]:
    card_pictures = {}
    for name, game in games.items():
        if wanted := game.card_pictures():
            folder, count = wanted
            try:
                card_pictures[name] = _pictures(home / Path(folder).expanduser(), count)
            except (InputError, RuntimeError) as error:  # expanduser raises the second
                tables.problems.faults.append(Problem((*tables.path, name, KEY), str(error)))
    return card_pictures


def _pictures(folder: Path, count: int) -> tuple[Path, ...]:
    found: dict[int, Path] = {}
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(
            f"cannot read the folder {folder}: {error.strerror}. Its path starts at the config's."
        ) from None
    for path in paths:
        if (named := _NAME.fullmatch(path.name)) and found.setdefault(int(named[1]), path) != path:
            both = f"{printable(found[int(named[1])].name)} and {printable(path.name)}"
            raise InputError(f"{both} are both card {int(named[1])}; keep one")
    if missing := [number for number in range(1, count + 1) if number not in found]:
        first, all_at_the_end = missing[0], len(missing) == count - missing[0] + 1
        shorter = f", or set deck = {first - 1}" if all_at_the_end and first > 3 else ""
        raise InputError(f"{folder} has no picture for card {first}; add {first}.png{shorter}")
    for number in range(1, count + 1):
        check_picture(found[number])
    return tuple(found[number] for number in range(1, count + 1))


def check_picture(path: Path) -> None:
    """Examines each version of the file once, as every saved setting reloads the config."""
    version = None
    with contextlib.suppress(OSError):  # which reading it will explain
        found = path.stat()
        version = found.st_ino, found.st_size, found.st_ctime_ns
    if version is None or _passed.get(path) != version:
        _examine(path)
        _passed[path] = version


def _examine(path: Path) -> None:
    """Raises InputError unless it is a usable picture. Decoding it would slow the start."""
    name = path.parent / printable(path.name)
    try:
        if not path.is_file():
            raise InputError(f"{name} is not a file; put a PNG or JPEG picture there")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}. Check its owner.") from None
    size = _size(data)
    if len(data) > MOST_BYTES or (size and max(size) > LONGEST_SIDE):
        raise InputError(f"{name} is over 10 MB or {LONGEST_SIDE} pixels a side; shrink it")
    if not size:
        raise InputError(f"{name} is not a whole PNG or JPEG picture; save it again as one")


def _size(data: bytes) -> tuple[int, int] | None:
    """A picture's width and height. None unless it is a PNG or a JPEG, and is whole."""
    from PIL import JpegImagePlugin, PngImagePlugin

    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY  # some editors' notes are large
    readers = {_PNG_END: PngImagePlugin.PngImageFile, _JPEG_END: JpegImagePlugin.JpegImageFile}
    for ending, reader in readers.items():
        # Pillow has errors of many kinds, and warns of a camera's odd notes.
        with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
            if (end := data.rfind(ending)) > 0:  # which `verify` does not look for
                picture = reader(file := io.BytesIO(data))
                if end >= file.tell():  # so not a thumbnail's end
                    picture.verify()
                    return picture.size
    return None
