"""Finds an owner's files, in any letter case and within limits."""

# ruff: noqa: PTH110  (Path.exists raises where a folder may not be read)

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

from kiosk.errors import InputError, inert, spelling

MOST_FILES = 200
LITTER = ("thumbs.db", "desktop.ini", "__macosx")


def check_file(path: Path, most_bytes: int) -> None:
    """Raises InputError unless it is a plain file that may be read, and is not too large."""
    try:
        if not path.is_file():
            raise InputError(f"{named(path)} is not a file; put one there")
        path.open("rb").close()
        if path.stat().st_size > most_bytes:
            raise InputError(f"{named(path)} is over {most_bytes // 10**6} MB; use a smaller one")
    except OSError as error:
        raise InputError(f"cannot read {named(path)}: {error.strerror}. Check its owner.") from None


def listed(folder: Path) -> list[Path]:
    """What a folder holds, with 2 before 10, and without what a desktop leaves there."""
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in islice(entries, MOST_FILES + 1)]
    except OSError as error:
        raise InputError(
            f"cannot read the folder {named(folder)}: {error.strerror}. Check it and its owner."
        ) from None
    if len(names) > MOST_FILES:
        raise InputError(f"{named(folder)} has over {MOST_FILES} files; keep only the theme's")
    names.sort(key=lambda name: (re.sub("[0-9]+", lambda n: n[0].zfill(20), name.lower()), name))
    return [folder / name for name in names if name[0] != "." and name.lower() not in LITTER]


def existing(path: Path) -> Path:
    if not os.path.exists(found := in_any_case(path)):
        raise InputError(f"no file can be read at {named(path)}; put it there, or mend its name")
    return found


def in_any_case(path: Path) -> Path:
    """The path as the disk spells it, or as it was given if there is none such."""
    if os.path.exists(path) or path == path.parent:
        return path
    folder = in_any_case(path.parent)
    with suppress(InputError):
        alike = (each for each in listed(folder) if spelling(each.name) == spelling(path.name))
        return next(alike, path)
    return path


def named(path: Path) -> str:
    """As a message gives it."""
    return inert(str(path))
