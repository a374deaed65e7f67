"""The steps that installing, rolling back and uninstalling share."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial
from pathlib import Path

from kiosk.install import computer
from kiosk.install.file_changes import Content, FileChanges
from kiosk.install.steps import InstallStep
from kiosk.settings.default_paths import APP


def put(tree: FileChanges, path: Path, content: Content) -> InstallStep:
    says = f"Link {path} to {content}" if isinstance(content, Path) else f"Write {path}"
    return InstallStep(says, partial(tree.put, path, content))


def take_away(tree: FileChanges, path: Path) -> Iterator[InstallStep]:
    if tree.read(path) is not None:
        yield InstallStep(f"Remove {path}", partial(tree.put, path, None))
    if tree.read(_set_aside(path)) is not None:
        yield InstallStep(
            f"Put back the earlier {path}", partial(tree.move, _set_aside(path), path)
        )


def change_files(
    tree: FileChanges, files: Mapping[Path, Content], recorded: Collection[str]
) -> Iterator[InstallStep]:
    """Puts `files` in place of those that are recorded. Anyone else's is kept aside."""
    for path, content in files.items():
        found = tree.read(path)
        if found not in (None, content) and str(path) not in recorded:
            yield InstallStep(
                f"Keep {path} as {_set_aside(path)}", partial(tree.move, path, _set_aside(path))
            )
        if found != content:
            yield put(tree, path, content)
    for outdated in sorted(set(map(Path, recorded)) - set(files)):
        yield from take_away(tree, outdated)


def stop(tree: FileChanges) -> InstallStep:
    return InstallStep("Stop the cabinet", partial(_stop, tree))


def start(tree: FileChanges, was_running: bool) -> Iterator[InstallStep]:
    if was_running:
        says = f"Start the cabinet, and watch it for {computer.PROVING_SECONDS} seconds"
        yield InstallStep(says, partial(_start, tree))
    elif tree.is_this_computer:
        yield InstallStep("Have systemd read its units again", computer.reload)


def _set_aside(path: Path) -> Path:
    """Where a file that was in the installer's way waits."""
    return path.with_name(f"{path.name}.before-{APP}")


def _stop(tree: FileChanges) -> None:
    tree.undo.callback(computer.start)
    computer.stop()


def _start(tree: FileChanges) -> None:
    tree.undo.callback(computer.stop)
    computer.start()
    computer.prove_it_stays_up()
