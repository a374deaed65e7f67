"""What `install` and `uninstall` share."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kiosk.errors import InputError
from kiosk.install.file_changes import FileChanges
from kiosk.install.steps import InstallStep, carry_out


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="show the plan, and change nothing")
    parser.add_argument(
        "--root", metavar="DIR", default="/", help="change the files under DIR, not this computer"
    )


def tree_for(options: Namespace) -> FileChanges:
    if not options.root:
        raise InputError("--root is empty; give it a folder, or leave it out")
    if Path(options.root).is_file():
        raise InputError(f"{options.root} is a file; give --root a folder")
    return FileChanges(Path(options.root))


def follow(steps: Sequence[InstallStep], tree: FileChanges, dry_run: bool) -> None:
    if not tree.is_this_computer:
        print(f"Under {tree.root}:")
    if dry_run:
        print(*(step.says for step in steps), "This was a dry run: nothing has changed.", sep="\n")
        return
    if tree.is_this_computer and os.geteuid():
        raise InputError("only root may change this computer. Put sudo before the command.")
    carry_out(steps, tree)


@contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot use {error.filename or 'the disk'}: {error.strerror}."
            " Check its owner and the free space, and run this again."
        ) from None
