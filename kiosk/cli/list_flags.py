"""`N` and `--json`, for the commands that list the latest of something."""

import re
from argparse import ArgumentParser, Namespace

from kiosk.errors import InputError, quoted

MOST = 10_000


def add_arguments(parser: ArgumentParser, usual: int) -> None:
    parser.add_argument(
        "count", metavar="N", nargs="?", default=str(usual), help=f"how many (default {usual})"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON list")


def count(options: Namespace, things: str) -> int:
    written = options.count
    if re.fullmatch(r"\s*[0-9]{1,9}\s*", written) and 1 <= int(written) <= MOST:
        return int(written)
    raise InputError(f"N must be a number of {things} from 1 to {MOST}, not {quoted(written)}")
