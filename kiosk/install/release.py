"""A release is a venv of its own. It is built beside the one in use, which is never touched."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from kiosk.bundled_files import PACKAGE
from kiosk.install import layout, programs, source
from kiosk.install.file_changes import FileChanges
from kiosk.settings.default_paths import INSTALLED_CONFIG, INSTALLED_DATA

PIP = layout.CURRENT / "bin/pip"


def is_running(tree: FileChanges) -> bool:
    """Whether this code is the tree's release in use, which needs no building."""
    return PACKAGE.resolve().is_relative_to(tree.at(layout.CURRENT).resolve())


def next_folder(tree: FileChanges) -> Path:
    numbers = (
        int(path.name) for path in tree.at(layout.RELEASES).glob("*") if path.name.isdecimal()
    )
    return layout.RELEASES / str(max(numbers, default=0) + 1)


def build(tree: FileChanges, folder: Path, code: Path, plugins: Sequence[Path]) -> None:
    tree.make_room_for(folder)
    tree.undo.callback(tree.destroy, folder)
    programs.run(sys.executable, "-m", "venv", "--system-site-packages", tree.at(folder))
    pip = (_python(tree, folder), "-I", "-m", "pip", "install", "--quiet", "--no-warn-conflicts")
    # Its own copies, so that no later apt upgrade or removal can break it. lgpio is not one.
    flags = ("--ignore-installed", "--only-binary=:all:", "--disable-pip-version-check")
    advice = "Check the network, the date and the free space"
    if plugins:
        advice += f". If a plug-in is at fault, remove it with sudo {PIP} uninstall NAME"
    with source.for_pip(code, plugins) as packages:
        programs.run(*pip, *flags, *packages, advice=advice)
    os.sync()


def try_out(tree: FileChanges, folder: Path) -> None:
    python, config = _python(tree, folder), ("--config", tree.at(INSTALLED_CONFIG))
    programs.run(python, "-I", "-c", "import kiosk.cli.play, kiosk.screen.screen")
    programs.run(python, "-I", "-m", "kiosk", "check", *config)
    if any(tree.at(INSTALLED_DATA).glob("*")):  # an older release may not know its format
        programs.run(
            python, "-I", "-m", "kiosk", "meters", "--data", tree.at(INSTALLED_DATA), *config
        )


def remove_others(tree: FileChanges) -> None:
    kept = [tree.at(link).resolve() for link in (layout.CURRENT, layout.PREVIOUS)]
    for folder in tree.at(layout.RELEASES).glob("*"):
        if folder.resolve() not in kept:
            tree.destroy(layout.RELEASES / folder.name)


def _python(tree: FileChanges, folder: Path) -> Path:
    return tree.at(folder) / "bin" / "python"
