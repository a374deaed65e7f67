"""Runs the cabinet."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from hardware.panel import Panel
from hardware.signals import Emit
from kiosk.cli import running
from kiosk.errors import InputError
from kiosk.loop.front_end import FrontEnd
from kiosk.settings.load import screen_size


def add_arguments(parser: ArgumentParser) -> None:
    running.add_arguments(parser)
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument("--size", metavar="WxH", help="the size in pixels, such as 1280x720")


def run(options: Namespace) -> int:
    session = running.session_for(options)
    screen = session.settings.screen
    if options.size is not None:
        try:
            screen = replace(screen, size=screen_size(options.size))
        except InputError as error:
            raise InputError(f"--size {error}") from None
    if options.fullscreen:
        screen = replace(screen, fullscreen=True)
    settings = replace(session.settings, screen=screen)

    def open_screen(panel: Panel, emit: Emit) -> FrontEnd:
        from kiosk.screen.screen import Screen

        scripted = session.script is not None
        return Screen(settings, panel, emit, coin_key=not session.no_mock_money, scripted=scripted)

    return session.run(open_screen)
