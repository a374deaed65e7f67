"""A release is a venv of its own. It is built beside the one in use, which is never touched."""

import json
import os
import sys
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlsplit

from kiosk.bundle import PACKAGE
from kiosk.errors import InputError
from kiosk.install import layout, programs
from kiosk.install.tree import Tree
from kiosk.settings.places import APP, INSTALLED_CONFIG, INSTALLED_DATA


def source() -> Path | None:
    """The clone that this code came from. None if this code is the installed release itself."""
    if PACKAGE.resolve().is_relative_to(layout.RELEASES.resolve()):
        return None
    for folder in (PACKAGE.parent, _given_to_pip()):
        if folder and (folder / "pyproject.toml").is_file():
            return folder.resolve()
    raise InputError("the project's clone cannot be found. Change to it, and run sudo ./install")


def next_folder(tree: Tree) -> Path:
    numbers = (
        int(path.name) for path in tree.at(layout.RELEASES).glob("*") if path.name.isdecimal()
    )
    return layout.RELEASES / str(max(numbers, default=0) + 1)


def build(tree: Tree, folder: Path, clone: Path) -> None:
    tree.make_room_for(folder)
    tree.undo.callback(tree.destroy, folder)
    programs.run(sys.executable, "-m", "venv", "--system-site-packages", tree.at(folder))
    programs.run(
        *(_python(tree, folder), "-I", "-m", "pip", "install", "--quiet", "--no-warn-conflicts"),
        # Its own copies, so that no later apt upgrade or removal can break it. lgpio is not one.
        *("--ignore-installed", "--only-binary=:all:", "--disable-pip-version-check", clone),
        advice="Check the network, the date, the free space and that the system is 64-bit",
    )
    os.sync()


def try_out(tree: Tree, folder: Path) -> None:
    python, config = _python(tree, folder), ("--config", tree.at(INSTALLED_CONFIG))
    programs.run(python, "-I", "-c", "import kiosk.cli.play, kiosk.screen.screen")
    programs.run(python, "-I", "-m", "kiosk", "check", *config)
    if any(tree.at(INSTALLED_DATA).glob("*")):  # an older release may not know its format
        programs.run(
            python, "-I", "-m", "kiosk", "meters", "--data", tree.at(INSTALLED_DATA), *config
        )


def remove_others(tree: Tree) -> None:
    current = tree.at(layout.CURRENT).resolve()
    for folder in tree.at(layout.RELEASES).glob("*"):
        if folder.resolve() != current:
            tree.destroy(layout.RELEASES / folder.name)


def _python(tree: Tree, folder: Path) -> Path:
    return tree.at(folder) / "bin" / "python"


def _given_to_pip() -> Path | None:
    try:
        origin = json.loads(metadata.distribution(APP).read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    return Path(unquote(urlsplit(origin["url"]).path)) if "dir_info" in origin else None
