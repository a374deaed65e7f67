"""Changes to files under a root. Each is whole or absent after a power cut, and can be undone."""

import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

from kiosk.disk import sync_folder
from kiosk.errors import InputError

Content = bytes | Path | None  # a file's bytes, a link's target, or nothing there


class FileChanges:
    """A system's files, by the paths that it sees. Closing `undo` takes every change back."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.undo = ExitStack()

    @property
    def is_this_computer(self) -> bool:
        return self.root == Path("/")

    def at(self, path: Path) -> Path:
        real = self.root / path.relative_to("/")
        if not real.parent.resolve().is_relative_to(self.root):
            raise InputError(f"a link leads {real.parent} out of {self.root}; make it a folder")
        return real

    def read(self, path: Path) -> Content:
        real = self.at(path)
        if real.is_symlink():
            return real.readlink()
        return real.read_bytes() if real.exists() else None

    def missing_folders(self, path: Path) -> list[Path]:
        """The folders above `path` that do not exist, from the top down."""
        return [folder for folder in path.parents[-2::-1] if not self.at(folder).exists()]

    def make_room_for(self, path: Path) -> None:
        for folder in self.missing_folders(path):
            self.at(folder).mkdir()
            self.undo.callback(self.remove_if_empty, folder)

    def put(self, path: Path, content: Content) -> None:
        before = self.read(path)
        if content == before:
            return
        self.make_room_for(path)
        self.undo.callback(_replace, self.at(path), before)
        _replace(self.at(path), content)

    def move(self, path: Path, to: Path) -> None:
        self.at(path).replace(self.at(to))
        self.undo.callback(self.at(to).replace, self.at(path))

    def remove_if_empty(self, folder: Path) -> None:
        with suppress(OSError):
            self.at(folder).rmdir()

    def destroy(self, folder: Path) -> None:
        """Removes a whole folder: the one change that cannot be undone."""
        if self.at(folder).exists():
            shutil.rmtree(self.at(folder))


def _replace(real: Path, content: Content) -> None:
    draft = real.with_name(f".{real.name}.new")
    draft.unlink(missing_ok=True)
    try:
        if content is None:
            real.unlink(missing_ok=True)
        elif isinstance(content, Path):
            draft.symlink_to(content)
            draft.replace(real)
        else:
            _write(draft, content)
            draft.replace(real)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(real.parent)


def _write(new: Path, content: bytes) -> None:
    mode = 0o755 if content.startswith(b"#!") else 0o644  # at creation: FAT refuses chmod
    with open(new, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
