"""Runs the cabinet in a terminal, over SSH or a serial console.

At a terminal each key acts at once. From a pipe, each line holds keys (such as 1 2 space),
button names or a script command, and an empty line is Deal. q, Ctrl-C or the end of input quits.
"""

import os
import sys
from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from kiosk.cli import run_flags, streams
from kiosk.loop.front_end import EmitOrType, FrontEnd
from kiosk.loop.session import RestoreIsDue
from kiosk.terminal.terminal import Terminal


def add_arguments(parser: ArgumentParser) -> None:
    run_flags.add_arguments(parser)


def run(options: Namespace) -> int:
    session = run_flags.session_for(options)
    scripted = session.script is not None
    if not scripted:
        streams.require_input()
        streams.stop_when_output_fails()
    keys = not scripted and os.isatty(0) and os.name == "posix"

    def open_terminal(emit: EmitOrType) -> FrontEnd:
        coin_key = not session.no_mock_money
        return Terminal(session.settings, emit, coin_key, keys=keys, silent=scripted)

    session = replace(session, typed_lines=not (scripted or keys), in_terminal=True)
    try:
        return session.run(open_terminal)
    except RestoreIsDue:
        run_flags.finish_restore(options)
    if keys:  # in a new process, as this one's keyboard reader cannot be stopped
        os.execv(sys.executable, sys.orig_argv)
    return 0
