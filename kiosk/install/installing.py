"""The plan that installs or upgrades. What is slow or may fail comes before anything in use."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from kiosk.bundled_files import bundled
from kiosk.install import cloud_init, computer, layout, quiet_boot, release, source
from kiosk.install.file_changes import Content, FileChanges
from kiosk.install.record import InstallRecord
from kiosk.install.steps import InstallStep
from kiosk.install.uninstalling import set_aside, take_away
from kiosk.settings.default_paths import INSTALLED_CONFIG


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
        yield _put(tree, INSTALLED_CONFIG, starting_config)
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
        yield InstallStep("Stop the cabinet", partial(_stop, tree))
    if code:
        yield _put(tree, layout.CURRENT, folder.relative_to(layout.HOME))
    for path, content in files.items():
        found = tree.read(path)
        if found not in (None, content) and str(path) not in before.files:
            yield InstallStep(
                f"Keep {path} as {set_aside(path)}", partial(tree.move, path, set_aside(path))
            )
        if found != content:
            yield _put(tree, path, content)
    for outdated in sorted(set(before.files) - set(after.files)):
        yield from take_away(tree, Path(outdated))
    if live and (groups or not computer.has_user()):
        yield InstallStep(f"Add the user {layout.USER}", partial(_add_user, tree, groups))
    yield from _quieten(tree, cmdline, words)
    if restart:
        says = f"Start the cabinet, and watch it for {computer.PROVING_SECONDS} seconds"
        yield InstallStep(says, partial(_start, tree))
    elif live:
        yield InstallStep("Have systemd read its units again", computer.reload)
    if tree.at(layout.RELEASES).exists():
        yield InstallStep(
            "Remove earlier releases", partial(release.remove_others, tree), final=True
        )


def _quieten(tree: FileChanges, cmdline: Content, words: list[str]) -> Iterator[InstallStep]:
    if isinstance(cmdline, bytes) and words:
        edit = partial(tree.put, quiet_boot.CMDLINE, quiet_boot.with_words(cmdline, words))
        yield InstallStep(f"Add to {quiet_boot.CMDLINE}: {' '.join(words)}", edit)
    config = tree.read(quiet_boot.FIRMWARE_CONFIG)
    if isinstance(config, bytes) and quiet_boot.with_block(config) != config:
        edit = partial(tree.put, quiet_boot.FIRMWARE_CONFIG, quiet_boot.with_block(config))
        yield InstallStep(f"Add to {quiet_boot.FIRMWARE_CONFIG}: disable_splash=1", edit)


def _put(tree: FileChanges, path: Path, content: Content) -> InstallStep:
    says = f"Link {path} to {content}" if isinstance(content, Path) else f"Write {path}"
    return InstallStep(says, partial(tree.put, path, content))


def _apt(tree: FileChanges, packages: list[str]) -> None:
    tree.undo.callback(computer.release_packages, packages)
    computer.install_packages(packages)


def _add_user(tree: FileChanges, groups: list[str]) -> None:
    if not computer.has_user():
        tree.undo.callback(computer.remove_user, groups)
    computer.add_user()


def _stop(tree: FileChanges) -> None:
    tree.undo.callback(computer.start)
    computer.stop()


def _start(tree: FileChanges) -> None:
    tree.undo.callback(computer.stop)
    computer.start()
    computer.prove_it_stays_up()
