"""The plan that installs or upgrades. What is slow or may fail comes before anything in use."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from kiosk.bundled_files import bundled
from kiosk.install import (
    cloud_init,
    computer,
    layout,
    quiet_boot,
    release,
    rolling_back,
    shared_steps,
    source,
)
from kiosk.install.file_changes import Content, FileChanges
from kiosk.install.record import InstallRecord
from kiosk.install.shared_steps import put
from kiosk.install.steps import InstallStep
from kiosk.settings.default_paths import INSTALLED_CONFIG

ROOM_SECTION = re.compile(r"""(?i)(?:^|[\r\n])[ \t]*+(?:\[[ \t]*+)?["']?room["']?[ \t]*+[].=]""")


def plan(tree: FileChanges, code: Path | None, starting_config: bytes) -> list[InstallStep]:
    """The steps. With no code to build, they keep the release in use, and put the rest right."""
    return list(_steps(tree, code, starting_config))


def _steps(tree: FileChanges, code: Path | None, starting_config: bytes) -> Iterator[InstallStep]:
    live, before = tree.is_this_computer, InstallRecord.read(tree)
    files: dict[Path, Content] = {
        **{path: bundled("systemd", name).read_bytes() for path, name in layout.FILES.items()},
        **layout.LINKS,
        **cloud_init.files(tree, before.files),
    }
    if _joins_a_room(tree, starting_config):
        files[layout.ROOM_LINK] = layout.UNITS / layout.ROOM_UNIT
    packages = computer.missing_packages() if live else []
    groups = computer.missing_groups() if live else []
    cmdline = tree.read(quiet_boot.CMDLINE)
    words = quiet_boot.words_to_add(cmdline) if isinstance(cmdline, bytes) else []
    places = (*files, layout.RECORD, INSTALLED_CONFIG)
    folders = [folder for path in places for folder in tree.missing_folders(path)]
    after = before.plus(folders=folders, boot_words=words, packages=packages, groups=groups)
    after = replace(after, files=tuple(map(str, files)))
    restart = live and computer.cabinet_is_running()

    yield InstallStep(f"List these changes in {layout.RECORD}", partial(after.save, tree))
    if packages:
        yield InstallStep(f"Install with apt: {' '.join(packages)}", partial(_apt, tree, packages))
    if tree.read(INSTALLED_CONFIG) is None:
        yield put(tree, INSTALLED_CONFIG, starting_config)
    folder = release.next_folder(tree)
    if code:
        plugins = source.plugins(tree.at(layout.CURRENT))
        build = partial(release.build, tree, folder, code, plugins)
        parts = " and ".join([str(code), *(f"the plug-in {info.stem}" for info in plugins)])
        yield InstallStep(
            f"Build a venv in {folder} from {parts}, which takes a few minutes", build
        )
        yield InstallStep(
            "Try it on the config and the ledger", partial(release.try_out, tree, folder)
        )
    if restart:
        yield shared_steps.stop(tree)
    if code:
        yield from rolling_back.keep_current(tree, before.files)
        yield put(tree, layout.CURRENT, folder.relative_to(layout.HOME))
    yield from shared_steps.change_files(tree, files, before.files)
    if live and (groups or not computer.has_user()):
        yield InstallStep(f"Add the user {layout.USER}", partial(_add_user, tree, groups))
    yield from _quieten(tree, cmdline, words)
    yield from shared_steps.start(tree, restart)
    if tree.at(layout.RELEASES).exists():
        yield InstallStep(
            "Remove any other release", partial(release.remove_others, tree), final=True
        )


def _joins_a_room(tree: FileChanges, starting_config: bytes) -> bool:
    """Whether the config has `[room]`. Its header is enough: the installer loads no library."""
    config = tree.at(INSTALLED_CONFIG)
    data = config.read_bytes() if config.is_file() else starting_config
    return bool(ROOM_SECTION.search(data.decode(json.detect_encoding(data), "replace")))


def _quieten(tree: FileChanges, cmdline: Content, words: list[str]) -> Iterator[InstallStep]:
    if isinstance(cmdline, bytes) and words:
        edit = partial(tree.put, quiet_boot.CMDLINE, quiet_boot.with_words(cmdline, words))
        yield InstallStep(f"Add to {quiet_boot.CMDLINE}: {' '.join(words)}", edit)
    config = tree.read(quiet_boot.FIRMWARE_CONFIG)
    if isinstance(config, bytes) and quiet_boot.with_block(config) != config:
        edit = partial(tree.put, quiet_boot.FIRMWARE_CONFIG, quiet_boot.with_block(config))
        yield InstallStep(f"Add to {quiet_boot.FIRMWARE_CONFIG}: disable_splash=1", edit)


def _apt(tree: FileChanges, packages: list[str]) -> None:
    tree.undo.callback(computer.release_packages, packages)
    computer.install_packages(packages)


def _add_user(tree: FileChanges, groups: list[str]) -> None:
    if not computer.has_user():
        tree.undo.callback(computer.remove_user, groups)
    computer.add_user()
