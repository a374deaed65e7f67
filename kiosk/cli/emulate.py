"""Runs a coin device on a pty, and prints the port's path as the first line.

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

from hardware.emulator import EmulatedPort, Emulator
from hardware.protocols import PROTOCOLS
from kiosk.cli import streams
from kiosk.errors import InputError, pick, quoted
from kiosk.loop.script import lines_from, words_of

EMULATORS = {name: found for name, kind in PROTOCOLS.items() if (found := kind.emulator_class())}
CABLE_COMMANDS = ("noise", "unplug", "plug")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("protocol", metavar="PROTOCOL", help=", ".join(EMULATORS))
    parser.add_argument("--link", metavar="PATH", type=Path, help="a fixed name for the port")
    for emulator in EMULATORS.values():
        parser.description = f"{parser.description}{emulator.help}"
        emulator.add_arguments(parser)


def run(options: Namespace) -> int:
    emulator = EMULATORS[pick("protocol", options.protocol, EMULATORS)].from_options(options)
    if os.name != "posix":
        raise InputError("emulators need a pty, which this system lacks; use the coin key instead")
    streams.require_input()
    try:
        port = emulator.open_port(options.link)
    except OSError as error:
        raise _no_port(error) from None
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # A signal that comes just before a read begins is acted on only when something interrupts it.
    signal.signal(signal.SIGALRM, lambda *_: None)
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
    try:
        _serve(emulator, port)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        port.close()
    return 0


def _serve(emulator: Emulator, port: EmulatedPort) -> None:
    print(port.path, flush=True)
    for number, line in enumerate(lines_from(0), 1):
        try:
            written, rest = words_of(line)
            command = written and pick("command", written, (*emulator.commands, *CABLE_COMMANDS))
            if command in ("coin", "bill") and not rest:
                raise InputError(f'{command} needs a code, as in "{command} 5"')
            if command in CABLE_COMMANDS:
                _obey_cable_command(port, emulator.noise, command, rest)
            elif command:
                emulator.obey(port, command, rest)
        except InputError as error:
            if not os.isatty(0):
                raise InputError(f"standard input, line {number}: {error}") from None
            print(f"kiosk: {error}", file=sys.stderr)  # a typing slip should not pull the plug


def _obey_cable_command(port: EmulatedPort, noise: bytes, command: str, rest: str) -> None:
    if rest:
        raise InputError(f"{command} takes nothing, not {quoted(rest)}")
    match command:
        case "noise":
            port.send(noise)
        case "unplug":
            port.unplug()
        case "plug":
            try:
                port.plug()
            except OSError as error:
                raise _no_port(error) from None
            print(port.path, flush=True)


def _no_port(error: OSError) -> InputError:
    return InputError(f"cannot make the port: {error}. Give --link another path.")
