"""Changes to a folder that last through a power cut, and that lock nobody out."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from kiosk.disk import sync_folder


def rename(old: Path, new: Path) -> None:
    old.replace(new)
    for folder in dict.fromkeys((new.parent, old.parent)):
        sync_folder(folder)


def make_folder(path: Path) -> Path:
    path.mkdir(exist_ok=True)
    hand_over(path, path.parent)
    sync_folder(path.parent)
    return path


def hand_over(path: Path, folder: Path) -> None:
    """What root makes in a cabinet's folder must belong to the cabinet's user."""
    if os.name == "posix" and os.geteuid() == 0:
        with suppress(OSError):  # a USB stick has no owners
            owner = folder.stat()
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def unused(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix) for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def identity(path: Path) -> tuple[int, int] | None:
    """Differs once the name is another file's. None if it is no file's."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_dev, found.st_ino
