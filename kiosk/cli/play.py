"""Runs the cabinet."""

import os
import sys
from argparse import ArgumentParser, Namespace
from functools import partial

from msgspec.structs import replace

from hardware.signals import Lost
from kiosk.cli import run_flags
from kiosk.errors import InputError
from kiosk.fields import argument
from kiosk.loop.front_end import EmitOrType, FrontEnd
from kiosk.loop.money_signals import MoneySignal
from kiosk.loop.session import RestoreIsDue, Session
from kiosk.screen.screen import Screen
from kiosk.settings import default_paths
from kiosk.settings.screen import screen_size


def add_arguments(parser: ArgumentParser) -> None:
    run_flags.add_arguments(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument("--size", metavar="WxH", help="the size in pixels, such as 1280x720")


def run(options: Namespace) -> int:
    # Under systemd, to exit with a message would be to restart for ever behind a black screen.
    unattended = "NOTIFY_SOCKET" in os.environ and options.script is None
    money_signals: tuple[MoneySignal | Lost, ...] = ()
    while True:
        try:
            session = _session(options)
        except InputError as fault:
            if not unattended:
                raise
            print(f"kiosk: {fault}", file=sys.stderr)
            bare = _session(options, on_defaults=True)
            if not bare.show_fault(fault, partial(_session, options), partial(_screen, bare)):
                return 0
            continue
        session = replace(session, unattended=unattended, money_signals=money_signals)
        try:
            return session.run(partial(_screen, session))
        except RestoreIsDue as ended:
            money_signals = ended.money_signals
        if options.script is not None:  # which would only begin again
            run_flags.finish_restore(options)
            return 0


def _session(options: Namespace, on_defaults: bool = False) -> Session:
    session = run_flags.session_for(options, on_defaults)
    screen = session.settings.screen
    if options.size is not None:
        screen = replace(screen, size=argument("--size", screen_size, options.size))
    if options.fullscreen:
        screen = replace(screen, fullscreen=True)
    return replace(session, settings=replace(session.settings, screen=screen))


def _screen(session: Session, emit: EmitOrType) -> FrontEnd:
    mock, coin_key = session.mock_panel, not session.no_mock_money
    scripted, cache = session.script is not None, default_paths.cache()
    return Screen(
        session.settings, emit, mock=mock, coin_key=coin_key, scripted=scripted, cache=cache
    )
