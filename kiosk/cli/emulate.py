"""Runs a coin acceptor on a pty, and prints the port's path as the first line.

It then reads commands from standard input:
  coin CODE   a coin goes in
  noise       the line crackles
  unplug      the port goes away
  plug        it comes back, and its path is printed again
"""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from hardware.coins import Frame
from hardware.emulators.senders import ByteSender, LineSender
from kiosk.errors import InputError, pick, quoted
from kiosk.loop.script import lines_from, words_of

if TYPE_CHECKING:
    from hardware.emulators.cable import Cable

PROTOCOLS = ("byte", "line")
COMMANDS = ("coin", "noise", "unplug", "plug")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("protocol", metavar="PROTOCOL", help=" or ".join(PROTOCOLS))
    parser.add_argument("--link", metavar="PATH", type=Path, help="a fixed name for the port")
    parser.add_argument("--frame", default=Frame.PLAIN, help=f"byte: {', '.join(Frame)}")
    parser.add_argument(
        "--template", default=LineSender().template, help="line: the text, with {} for the code"
    )


def run(options: Namespace) -> int:
    protocol = pick("protocol", options.protocol, PROTOCOLS)
    frame = pick("frame", options.frame, Frame)
    sender = ByteSender(frame) if protocol == "byte" else LineSender(options.template)
    if os.name != "posix":
        raise InputError("emulators need a pty, which this system lacks; use the coin key instead")
    from hardware.emulators.cable import Cable

    try:
        cable = Cable(options.link)
    except OSError as error:
        raise _no_port(error) from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        print(cable.path, flush=True)
        for number, line in enumerate(lines_from(0), 1):
            try:
                _obey(cable, sender, *words_of(line))
            except InputError as error:
                if not os.isatty(0):
                    raise InputError(f"standard input, line {number}: {error}") from None
                print(f"kiosk: {error}", file=sys.stderr)  # a typing slip should not pull the plug
    finally:
        cable.unplug()
    return 0


def _obey(cable: "Cable", sender: ByteSender | LineSender, written: str, rest: str) -> None:
    command = written and pick("command", written, COMMANDS)
    if rest and command != "coin":
        raise InputError(f"{command} takes nothing, not {quoted(rest)}")
    match command:
        case "coin":
            if not rest:
                raise InputError('coin needs a code, as in "coin 5"')
            try:
                cable.send(sender.coin(rest))
            except ValueError as error:
                raise InputError(f"cannot send {quoted(rest)}: {error}") from None
        case "noise":
            cable.send(sender.noise())
        case "unplug":
            cable.unplug()
        case "plug":
            try:
                cable.plug()
            except OSError as error:
                raise _no_port(error) from None
            print(cable.path, flush=True)


def _no_port(error: OSError) -> InputError:
    return InputError(f"cannot make the port: {error}. Give --link another path.")
