"""The `kiosk` command. Each subcommand is one module, imported only when it is asked for."""

import argparse
import gc
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from kiosk.cli import streams
from kiosk.errors import InputError, pick, unknown

COMMANDS = {
    "terminal": "run the cabinet in a terminal",
    "check": "check the config, and name each fault",
    "meters": "show coin in, cash out and games played",
    "recall": "show the last rounds, card by card",
    "log": "show the latest coins, payouts, tilts and changes",
    "players": "list the named players of free play",
    "backup": "copy the ledger to a checked file",
    "restore": "put a backup in place of the ledger",
    "verify": "check the database, and that the books balance",
    "par": "work out each game's return and odds",
    "hint": "value every play for a hand, best first",
    "strategy": "write a strategy card for a video poker game",
    "room": "join the cabinet to an MQTT broker, or list the cabinets there",
    "emulate": "run a coin device on a pty",
    "pin": "set or remove the operator's or the attendant's PIN",
    "wiring": "show the wiring of the panel, as a table or a picture",
    "doctor": "check the display, sound, pins, ports and permissions",
    "install": "make this Pi boot into the cabinet",
    "uninstall": "undo that, keeping the ledger",
}
BAD_INPUT, INTERRUPTED = 2, 130
NO_WORKING_FOLDER = "the working folder has been deleted, so no relative path works. cd to another."


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(arguments: Sequence[str] | None = None) -> int:
    with streams.guarded() as output:
        status = _status(list(sys.argv[1:] if arguments is None else arguments), output)
        output.finish()
        if output.complaint:
            _complain(output.complaint)
            return status or BAD_INPUT  # a fault that was found matters more
        return status


def _status(arguments: list[str], output: streams.Output) -> int:
    try:
        return _dispatch(arguments)
    except InputError as error:
        _complain(str(error))
        if _working_folder_is_gone():  # which may be the real cause
            _complain(NO_WORKING_FOLDER)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except SystemExit:  # as after --help
        output.finish()
        if not output.complaint:
            raise
        return 0
    except OSError as error:
        if error is output.failure:
            return 0
        if isinstance(error, FileNotFoundError) and _working_folder_is_gone():
            _complain(NO_WORKING_FOLDER)
            return BAD_INPUT
        raise


def _complain(message: str) -> None:
    for line in message.split("\n"):
        print(f"kiosk: {line}", file=sys.stderr)


def _working_folder_is_gone() -> bool:
    try:
        Path.cwd()
    except FileNotFoundError:
        return True
    return False


def _loaded(module: str) -> ModuleType:
    """A module, imported with the garbage collector off, since imports make little garbage."""
    gc.disable()
    try:
        return import_module(module)
    finally:
        gc.freeze()
        gc.enable()


def _dispatch(arguments: list[str]) -> int:
    named = arguments and not arguments[0].startswith("-")
    name = pick("command", arguments.pop(0), COMMANDS) if named else None
    command = _loaded(f"kiosk.cli.{name or 'play'}")
    listing = "\n".join(f"  {other:9} {does}" for other, does in COMMANDS.items())
    parser = Parser(
        prog=f"kiosk {name}" if name else "kiosk",
        description=command.__doc__,
        epilog=None if name else f"other commands, each with its own --help:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # else adding a flag could break a script
    )
    parser.add_argument("--config", metavar="FILE", help="the cabinet.toml to use")
    parser.add_argument("--data", metavar="DIR", help="the folder that holds the ledger")
    command.add_arguments(parser)
    if not name:
        parser.add_argument("--version", action="store_true", help="print the release's number")
    options, extra = parser.parse_known_args(arguments)
    if extra and not name and extra[0] in COMMANDS:
        raise InputError(f"put the command first and its flags after it: kiosk {extra[0]} ...")
    if extra and "cards" in options and not any(word.startswith("-") for word in extra):
        options.cards += extra  # argparse takes no more of a list once a flag has come
    elif extra:
        flags = ["--help", *re.findall(r"--[a-z-]+", parser.format_usage())]
        raise InputError(unknown("option", extra[0], flags))
    if getattr(options, "version", False):
        from importlib.metadata import version

        print(f"Card Cabinet {version('card-cabinet')}")
        return 0
    return int(command.run(options))
