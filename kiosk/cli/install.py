"""Makes this Pi boot into the cabinet. Run again, it upgrades, keeping the config and the ledger.

If a step fails, those before it are undone. --config names the config to start from, if the
cabinet has none yet. The ledger is always in /var/lib/card-cabinet.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hardware import board
from kiosk.cli import install_flags
from kiosk.errors import InputError
from kiosk.install import computer, installing, layout, release, rolling_back, source
from kiosk.install.file_changes import FileChanges
from kiosk.install.uninstalling import starting_config
from kiosk.settings.default_paths import INSTALLED_CONFIG, INSTALLED_DATA

HIDDEN_FROM_THE_UNIT = ("/home", "/root")


def add_arguments(parser: ArgumentParser) -> None:
    install_flags.add_arguments(parser)
    parser.add_argument(
        "--any-computer", action="store_true", help="take over a Debian computer that is no Pi"
    )
    parser.add_argument(
        "--roll-back", action="store_true", help="go back to the release before the last upgrade"
    )


@install_flags.explaining()
def run(options: Namespace) -> int:
    tree = install_flags.tree_for(options)
    if options.roll_back:
        install_flags.follow(rolling_back.plan(tree), tree, options.dry_run)
        if not options.dry_run:
            print(_after_rolling_back(tree))
        return 0
    if board.is_32_bit() and not tree.at(layout.CURRENT).exists():
        raise InputError(
            "this system is 32-bit, and the cabinet needs a 64-bit one. Write Raspberry Pi OS Lite"
            " (64-bit) to the card with Raspberry Pi Imager, and install on that."
        )
    if tree.is_this_computer and not options.dry_run:
        _refuse_a_wrong_computer(options.any_computer)
    code = None if release.is_running(tree) else source.find()
    if options.data is not None:
        print(f"--data is not used: an installed cabinet's ledger is in {INSTALLED_DATA}.")
    steps = installing.plan(tree, code, _config_to_start_from(tree, options.config))
    install_flags.follow(steps, tree, options.dry_run)
    if not options.dry_run:
        print(_what_next(tree))
    return 0


def _refuse_a_wrong_computer(any_computer: bool) -> None:
    if not (board.is_raspberry_pi() or any_computer or layout.CURRENT.exists()):
        raise InputError(
            "this is not a Raspberry Pi, and the cabinet would take the place of its desktop and"
            " its login prompt. Look with --dry-run or --root DIR, or insist with --any-computer."
        )
    if board.forgets_at_reboot(layout.HOME):
        raise InputError(
            "the overlay file system would lose the cabinet at the next reboot. Turn it off with"
            " sudo raspi-config nonint disable_overlayfs, reboot, and run this again."
        )
    if any(map(Path(sys.base_prefix).resolve().is_relative_to, HIDDEN_FROM_THE_UNIT)):
        raise InputError(
            f"this Python is in {sys.base_prefix}, and the cabinet may not read home folders."
            " Install the package in a venv of /usr/bin/python3, or run sudo ./install in a clone."
        )


def _config_to_start_from(tree: FileChanges, given: str | None) -> bytes:
    if given is None:
        return starting_config()
    if tree.read(INSTALLED_CONFIG) is not None:
        print(f"--config is not used: the cabinet keeps its own, {INSTALLED_CONFIG}.")
        return b""
    if not Path(given).is_file():
        raise InputError(f"there is no config file at {given!r}. Check the path after --config.")
    return Path(given).read_bytes()


def _after_rolling_back(tree: FileChanges) -> str:
    if tree.is_this_computer and not computer.cabinet_is_running():
        return f"Rolled back. Start the cabinet: sudo systemctl start {layout.UNIT}"
    return "Rolled back. Only another upgrade brings the newer release back."


def _what_next(tree: FileChanges) -> str:
    if not tree.is_this_computer:
        packages = " ".join(layout.PACKAGES + layout.PI_PACKAGES)
        return f"Installed, for this computer's Python. The tree also needs, from apt: {packages}"
    if computer.cabinet_is_running():
        return "Installed, and the cabinet is running."
    return "Installed. The cabinet starts at the next boot: sudo reboot"
