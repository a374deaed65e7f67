"""The plan that takes the cabinet away. The ledger stays, and so does a config that was changed."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from kiosk.bundled_files import bundled
from kiosk.install import cloud_init, computer, layout, quiet_boot
from kiosk.install.file_changes import FileChanges
from kiosk.install.record import InstallRecord
from kiosk.install.shared_steps import take_away
from kiosk.install.steps import InstallStep
from kiosk.settings.default_paths import INSTALLED_CONFIG


def plan(tree: FileChanges) -> list[InstallStep]:
    """The steps, or none if nothing is installed."""
    traces = (layout.HOME, layout.UNITS / layout.UNIT)
    return list(_steps(tree)) if any(tree.at(path).exists() for path in traces) else []


def starting_config() -> bytes:
    return bundled("systemd", INSTALLED_CONFIG.name).read_bytes()


def _steps(tree: FileChanges) -> Iterator[InstallStep]:
    live, record = tree.is_this_computer, InstallRecord.read(tree)
    if live:
        yield InstallStep("Stop the cabinet", computer.stop)
    usual = [*layout.FILES, *layout.LINKS, layout.ROOM_LINK, *cloud_init.files(tree, recorded=())]
    for path in reversed([*map(Path, record.files)] or usual):
        yield from take_away(tree, path)
    edits: dict[Path, Callable[[bytes], bytes]] = {
        quiet_boot.CMDLINE: partial(quiet_boot.without_words, words=record.boot_words),
        quiet_boot.FIRMWARE_CONFIG: quiet_boot.without_block,
    }
    for boot_file, edit in edits.items():
        if isinstance(saved := tree.read(boot_file), bytes) and edit(saved) != saved:
            yield InstallStep(
                f"Undo quiet boot in {boot_file}", partial(tree.put, boot_file, edit(saved))
            )
    if tree.read(INSTALLED_CONFIG) == starting_config():
        yield from take_away(tree, INSTALLED_CONFIG)
    if live:
        yield InstallStep("Have systemd read its units again", computer.reload)
        remove_user = partial(computer.remove_user, record.groups)
        yield InstallStep(f"Remove the user {layout.USER}", remove_user, final=True)
    if live and record.packages:
        says = f"Leave to apt autoremove: {' '.join(record.packages)}"
        yield InstallStep(says, partial(computer.release_packages, record.packages))
    yield InstallStep(f"Remove {layout.HOME}", partial(_remove_folders, tree, record), final=True)


def _remove_folders(tree: FileChanges, record: InstallRecord) -> None:
    tree.destroy(layout.CACHE)
    tree.destroy(layout.HOME)
    for folder in sorted(record.folders, reverse=True):
        tree.remove_if_empty(Path(folder))
