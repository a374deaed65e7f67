"""Writing and moving files so that each is whole or absent after a power cut."""

import os
from pathlib import Path

from kiosk.disk import sync_folder
from kiosk.ledger.folder_changes import make_folder, rename


def write(path: Path, content: bytes) -> None:
    make_folders(path.parent)
    draft = path.with_name(f".{path.name}.part")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    rename(draft, path)


def move(path: Path, to: Path) -> None:
    make_folders(to.parent)
    rename(path, to)


def remove(path: Path) -> None:
    path.unlink()
    sync_folder(path.parent)


def make_folders(folder: Path) -> None:
    for each in (*reversed(folder.parents), folder):
        if not each.is_dir():
            make_folder(each)
