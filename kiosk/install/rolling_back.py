"""The plan that goes back to the release before the last upgrade, with the files that it had."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from kiosk.errors import InputError
from kiosk.install import computer, layout, shared_steps
from kiosk.install.file_changes import Content, FileChanges
from kiosk.install.record import InstallRecord
from kiosk.install.shared_steps import put, take_away
from kiosk.install.steps import InstallStep
from kiosk.recovery import previous_release
from kiosk.recovery.previous_release import SYSTEM_FILES_NAME
from kiosk.settings.default_paths import INSTALLED_CONFIG, INSTALLED_DATA

ANY_BYTES = "latin-1"


def keep_current(tree: FileChanges, files: Iterable[str]) -> Iterator[InstallStep]:
    """An upgrade's step that makes the release in use the previous one, with its `files`."""
    current = tree.read(layout.CURRENT)
    if not isinstance(current, Path) or not tree.at(layout.CURRENT).is_dir():
        return
    found = {name: tree.read(Path(name)) for name in files}
    saved = {
        "files": {n: c.decode(ANY_BYTES) for n, c in found.items() if isinstance(c, bytes)},
        "links": {n: str(c) for n, c in found.items() if isinstance(c, Path)},
    }

    def keep() -> None:
        tree.put(layout.HOME / current / SYSTEM_FILES_NAME, json.dumps(saved, indent=1).encode())
        tree.put(layout.PREVIOUS, current)

    yield InstallStep(f"Keep {layout.HOME / current}, to roll back to", keep)


def plan(tree: FileChanges) -> list[InstallStep]:
    release = previous_release.find(tree.at(layout.HOME))
    if release is None:
        raise InputError(previous_release.NONE_KEPT)
    return list(_steps(tree, release, _files_of(release)))


def _steps(tree: FileChanges, release: Path, files: dict[Path, Content]) -> Iterator[InstallStep]:
    live, before = tree.is_this_computer, InstallRecord.read(tree)
    restart = live and computer.cabinet_is_running()
    # As the cabinet's user, who can write both, and so could put a link in place of either.
    places = tree.at(INSTALLED_CONFIG), tree.at(INSTALLED_DATA), layout.USER if live else None
    says = f"Try {previous_release.describe(release)}, on the config and the ledger"
    yield InstallStep(says, partial(previous_release.try_out, release, *places))
    if restart:
        yield shared_steps.stop(tree)
    yield from shared_steps.change_files(tree, files, before.files)
    after = replace(before, files=tuple(map(str, files)))
    yield InstallStep(f"List these changes in {layout.RECORD}", partial(after.save, tree))
    # Last, so that after a power cut it can be run again.
    yield put(tree, layout.CURRENT, tree.read(layout.PREVIOUS))
    yield from take_away(tree, layout.PREVIOUS)
    yield from shared_steps.start(tree, restart)


def _files_of(release: Path) -> dict[Path, Content]:
    try:
        saved = json.loads((release / SYSTEM_FILES_NAME).read_bytes())
        return {
            **{Path(name): text.encode(ANY_BYTES) for name, text in saved["files"].items()},
            **{Path(name): Path(target) for name, target in saved["links"].items()},
        }
    except (ValueError, LookupError, TypeError, AttributeError):
        raise InputError(
            f"{release / SYSTEM_FILES_NAME} is damaged, so nothing was changed."
            " Install that release again from its clone or its wheel."
        ) from None
