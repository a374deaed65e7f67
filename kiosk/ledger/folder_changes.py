"""Renaming and making files in the data folder: synced, and left to its owner."""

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
    """Gives what root has made in a cabinet's folder to the folder's owner."""
    if os.name == "posix" and os.geteuid() == 0:
        with suppress(OSError):  # a USB stick has no owners
            owner = folder.stat()
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def unused(folder: Path, stem: str, suffix: str = "") -> Path:
    paths = (folder / (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix) for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def identity(path: Path) -> tuple[int, int] | None:
    """Which file has this name, as its device and inode, or None."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_dev, found.st_ino
