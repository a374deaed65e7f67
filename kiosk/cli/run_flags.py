"""The flags that the screen and the terminal share."""

import sys
from argparse import ArgumentParser, Namespace

from msgspec.structs import replace

from hardware.protocols import PROTOCOL_WARNINGS
from kiosk.cli import streams
from kiosk.cli.path_flags import config_path, data_folder, data_path
from kiosk.engine.catalogue import PLUGIN_WARNINGS
from kiosk.loop.script_runner import STANDARD_INPUT
from kiosk.loop.session import Session
from kiosk.settings import default_paths
from kiosk.settings.load import load


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--mock", action="store_true", help="use the mock panel, not GPIO")
    parser.add_argument("--free-play", action="store_true", help="play without coins")
    parser.add_argument("--game", metavar="NAME", help="start in this game")
    parser.add_argument("--script", metavar="FILE", help="play a script; - is standard input")


def finish_restore(options: Namespace) -> None:
    """Does any restore that the menu has made due. It comes before the config is read."""
    if default_paths.restore_is_due(data := data_path(options)):
        from kiosk.loop import due_restore

        due_restore.finish(config_path(options) or default_paths.default_config(), data)


def session_for(options: Namespace, on_defaults: bool = False) -> Session:
    if options.script == STANDARD_INPUT:
        streams.require_input()
    if options.script is not None:
        streams.stop_when_output_fails()
    if not on_defaults:
        finish_restore(options)
    config = config_path(options)
    settings = load(None if on_defaults else config)
    for warning in (*PLUGIN_WARNINGS, *PROTOCOL_WARNINGS):
        print(f"kiosk: warning: {warning}", file=sys.stderr)
    if options.free_play:
        settings = replace(settings, cabinet=replace(settings.cabinet, free_play=True))
    return Session(
        settings,
        config or default_paths.default_config(),
        data_folder(options),
        options.mock,
        options.free_play,
        options.game,
        options.script,
    )
