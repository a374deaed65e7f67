"""Sets a PIN of the service menu, or removes it. It applies from the cabinet's next start.

A PIN is 4 to 12 of the digits 1 to 5, which stand for the Hold buttons. The operator's opens the
whole menu. The attendant's needs that one to be set, and can only clear attendant pays and
record refills.
"""

import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass

from kiosk import operator_actions, pin_code
from kiosk.cli import streams
from kiosk.cli.path_flags import config_path, data_folder
from kiosk.errors import InputError
from kiosk.settings import default_paths

LONGEST_LINE = 100


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="have no PIN, or no attendant's")
    parser.add_argument("--attendant", action="store_true", help="the attendant's PIN")


def run(options: Namespace) -> int:
    config, data = config_path(options) or default_paths.default_config(), data_folder(options)
    save = operator_actions.set_attendant_pin if options.attendant else operator_actions.set_pin
    save(None, "kiosk pin", config, None if options.remove else _asked())
    pin_code.WrongTries(data, 0).forget()
    which = "attendant's PIN" if options.attendant else "PIN"
    print(
        f"The {which} is {'removed' if options.remove else 'set'}. Restart the cabinet to use that."
    )
    return 0


def _asked() -> str:
    streams.require_input()
    at_a_terminal = sys.stdin.isatty()
    try:
        typed = getpass("New PIN: ") if at_a_terminal else sys.stdin.readline(LONGEST_LINE)
        again = getpass("The same PIN again: ") if at_a_terminal else typed
    except (EOFError, UnicodeError):
        typed = again = ""
    if typed != again:
        raise InputError("the two PINs did not match; nothing was changed")
    return typed.strip()
