"""Runs the cabinet."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from hardware.panel import Panel
from hardware.signals import Emit
from kiosk.cli.locations import config_path, data_folder
from kiosk.errors import InputError
from kiosk.loop.front_end import FrontEnd
from kiosk.loop.session import Session
from kiosk.settings.load import load, screen_size


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--mock", action="store_true", help="use the on-screen panel, not GPIO")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument("--size", metavar="WxH", help="the size in pixels, such as 1280x720")
    parser.add_argument("--game", metavar="NAME", help="start in this game")
    parser.add_argument("--script", metavar="FILE", help="play a script; - is standard input")


def run(options: Namespace) -> int:
    settings = load(config_path(options))
    screen = settings.screen
    if options.size is not None:
        try:
            screen = replace(screen, size=screen_size(options.size))
        except InputError as error:
            raise InputError(f"--size {error}") from None
    if options.fullscreen:
        screen = replace(screen, fullscreen=True)
    settings = replace(settings, screen=screen)
    session = Session(settings, data_folder(options), options.mock, options.game, options.script)

    def open_screen(panel: Panel, emit: Emit) -> FrontEnd:
        from kiosk.screen.screen import Screen

        scripted = session.script is not None
        return Screen(settings, panel, emit, coin_key=not session.no_mock_money, scripted=scripted)

    return session.run(open_screen)
