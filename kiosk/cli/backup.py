"""Copies the ledger to one checked file. It works while the cabinet runs.

The config is not in it: keep a copy of cabinet.toml as well.
"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kiosk.cli.path_flags import data_folder
from kiosk.errors import InputError
from kiosk.ledger import unsaved_coins
from kiosk.ledger.backups import back_up


def add_arguments(parser: ArgumentParser) -> None:
    where = "a new file, or a folder to put one in (default: the data folder's backups)"
    parser.add_argument("file", metavar="FILE", nargs="?", help=where)


def run(options: Namespace) -> int:
    named: str | None = options.file
    if named in ("", "-"):
        raise InputError("FILE must be the path of a new file or of a folder, or be left out")
    if named and named.endswith(("/", os.sep)) and not os.access(named, os.F_OK):
        raise InputError(f"there is no folder {named}. Make it, or mount the stick.")
    folder = data_folder(options)
    print(f"Backed up to {back_up(folder, Path(named) if named else None)}")
    if notice := unsaved_coins.left_out_notice(folder):
        print(f"kiosk: {notice}", file=sys.stderr)
    return 0
