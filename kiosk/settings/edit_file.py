"""Changes the config as its owner would: only the keys in question, and never half way."""

import contextlib
import os
import stat
import tempfile
from collections.abc import Mapping
from pathlib import Path

from kiosk.disk import sync_folder
from kiosk.errors import InputError
from kiosk.fields import KeyPath
from kiosk.settings.document import MOST_BYTES, Document
from kiosk.settings.edit_tables import Editor
from kiosk.settings.load import settings_from
from kiosk.settings.model import Settings
from kiosk.text import joined, tr

NEW_FILE_MODE = 0o644
ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def save(path: Path, changes: Mapping[KeyPath, object]) -> Settings:
    """Makes the changes, where None removes a key, or raises InputError and makes none."""
    before = _read(path)
    wanted = Editor().apply(before.parse(), changes)
    settings_from(before, wanted)  # so that a fault is named by its line in the file as it is
    after = edited(before, changes)
    settings, data = settings_from(after), after.encoded()
    if len(data) > MOST_BYTES:
        raise InputError(
            tr("cannot save {path}, as it would be over 1 MB. Shorten it.", path=str(path))
        )
    try:
        _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise unsaved(path, error) from None
    return settings


def as_changed(path: Path, changes: Mapping[KeyPath, object]) -> Settings:
    """The settings as they would be saved. A line that is being replaced may be faulty."""
    before = _read(path)
    return settings_from(before, Editor().apply(before.parse(), changes))


def edited(before: Document, changes: Mapping[KeyPath, object]) -> Document:
    """The text with the changes made, and not checked."""
    from kiosk.settings.edit_text import rewritten

    return rewritten(before, changes, Editor().apply(before.parse(), changes))


def unsaved(path: Path, error: OSError) -> InputError:
    cause = tr("cannot save {path}: {error}.", path=str(path), error=str(error.strerror))
    advice = tr("Check that it and its folder may be written, and that the disk has room.")
    return InputError(joined(" ", [cause, advice]))


def _read(path: Path) -> Document:
    with contextlib.suppress(OSError):  # which reading will explain
        if not path.exists():
            return Document(str(path), "")
    return Document.read(path)


def refuse_unless_writable(path: Path) -> None:
    old = path.stat() if path.exists() else None
    if old and not stat.S_ISREG(old.st_mode):
        raise InputError(
            tr("cannot save to {path}, which is no file. Name one with --config.", path=str(path))
        )
    if old and not old.st_mode & ANY_WRITE:
        raise InputError(
            tr(
                "cannot save {path}, as it is read-only. Allow writing with chmod u+w.",
                path=str(path),
            )
        )


def _replace(path: Path, data: bytes) -> None:
    refuse_unless_writable(path)
    old = path.stat() if path.exists() else None
    made = [folder for folder in path.parents if not folder.exists()]
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    temporary = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            if old and os.name == "posix":
                for owner in ((-1, old.st_gid), (old.st_uid, -1)):
                    with contextlib.suppress(OSError):  # only root may give a file away
                        os.fchown(handle, *owner)
            with contextlib.suppress(PermissionError):  # FAT has no modes
                temporary.chmod(stat.S_IMODE(old.st_mode) if old else NEW_FILE_MODE)
            os.fsync(handle)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    for entry in (path, *made):
        with contextlib.suppress(OSError):  # the change is made, so it is too late to refuse it
            sync_folder(entry.parent)
