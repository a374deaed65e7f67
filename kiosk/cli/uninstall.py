"""Undoes each change that `kiosk install` made. The ledger stays, as does a changed config."""

from argparse import ArgumentParser, Namespace

from kiosk.cli import install_flags
from kiosk.install import uninstalling
from kiosk.settings.default_paths import INSTALLED_CONFIG, INSTALLED_DATA


def add_arguments(parser: ArgumentParser) -> None:
    install_flags.add_arguments(parser)


@install_flags.explaining()
def run(options: Namespace) -> int:
    tree = install_flags.tree_for(options)
    steps = uninstalling.plan(tree)
    if not steps:
        print(f"The cabinet is not installed under {tree.root}, so there is nothing to undo.")
        return 0
    install_flags.follow(steps, tree, options.dry_run)
    if options.dry_run:
        return 0
    for kept in map(tree.at, (INSTALLED_DATA, INSTALLED_CONFIG)):
        if kept.exists():
            print(f"Kept: {kept}")
    prompt = " The login prompt is back at the next boot." if tree.is_this_computer else ""
    print(f"Uninstalled.{prompt}")
    return 0
