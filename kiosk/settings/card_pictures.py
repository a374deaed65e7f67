"""A folder of pictures for a numbered deck: 1.png, 2.jpg and so on."""

import contextlib
import re
import zlib
from collections.abc import Mapping
from pathlib import Path

from kiosk.engine.game import Game
from kiosk.errors import InputError, printable
from kiosk.fields import Fields, Problem

KEY = "pictures"
MOST_BYTES, LONGEST_SIDE = 10_000_000, 5000
_NAME = re.compile(r"(?i)0*([0-9]{1,3})(?:[ _-].*)?\.(?:png|jpe?g)")
_PNG, _JPEG, _JPEG_END = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"\xff\xd9"
_JPEG_FRAMES, _JPEG_SCAN = (0xC0, 0xC1, 0xC2), 0xDA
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
        shorter = f", or set deck = {first - 1}" * (all_at_the_end and first > 3)
        raise InputError(f"{folder} has no picture for card {first}; add {first}.png{shorter}")
    for number in range(1, count + 1):
        _check(found[number])
    return tuple(found[number] for number in range(1, count + 1))


def _check(path: Path) -> None:
    """Once for each version of the file, as every saved setting reloads the config."""
    version = None
    with contextlib.suppress(OSError):  # which reading it will explain
        found = path.stat()
        version = found.st_ino, found.st_size, found.st_ctime_ns
    if version is None or _passed.get(path) != version:
        _examine(path)
        _passed[path] = version


def _examine(path: Path) -> None:
    """Without decoding it, which only the screen can do."""
    name = path.parent / printable(path.name)
    try:
        if not path.is_file():
            raise InputError(f"{name} is not a file; put a PNG or JPEG picture there")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}. Check its owner.") from None
    size = _png_size(data) if data.startswith(_PNG) else _jpeg_size(data)
    if len(data) > MOST_BYTES or (size and max(size) > LONGEST_SIDE):
        raise InputError(f"{name} is over 10 MB or {LONGEST_SIDE} pixels a side; shrink it")
    if not size or not all(size):
        raise InputError(f"{name} is not a whole PNG or JPEG picture; save it again as one")


def _png_size(data: bytes) -> tuple[int, int] | None:
    """None unless every chunk is there and passes its checksum."""
    at = len(_PNG)
    kinds: list[bytes] = []
    while b"IEND" not in kinds[-1:]:
        end = at + 8 + int.from_bytes(data[at : at + 4])
        if zlib.crc32(data[at + 4 : end]).to_bytes(4) != data[end : end + 4]:
            return None
        kinds.append(data[at + 4 : at + 8])
        at = end + 4
    if kinds[0] != b"IHDR" or b"IDAT" not in kinds:
        return None
    return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])


def _jpeg_size(data: bytes) -> tuple[int, int] | None:
    """None unless its headers lead to picture data that has an end."""
    at, size = 2, None
    while data.startswith(_JPEG) and len(data) > at + 9 and data[at] == 0xFF:
        if data[at + 1] == _JPEG_SCAN:
            return size if data.find(_JPEG_END, at) > 0 else None
        if data[at + 1] in _JPEG_FRAMES:
            size = int.from_bytes(data[at + 7 : at + 9]), int.from_bytes(data[at + 5 : at + 7])
        at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
    return None
