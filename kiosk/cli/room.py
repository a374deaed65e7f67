"""Runs the bridge that joins this cabinet to the MQTT broker in [room], until it is stopped.

With --list it shows every cabinet that the broker knows, and needs no cabinet of its own.
"""

import signal
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from kiosk.cli.path_flags import config_path, data_folder
from kiosk.errors import InputError
from kiosk.settings import default_paths
from kiosk.settings.room import read_bridge_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--list", action="store_true", help="show every cabinet, and exit")
    parser.add_argument("--json", action="store_true", help="with --list, print one JSON list")


def run(options: Namespace) -> int:
    if options.json and not options.list:
        raise InputError("--json goes with --list")
    config = config_path(options)
    settings = read_bridge_settings(config)
    if not config or not settings.room:
        raise InputError(
            f"no broker is set. Add these two lines to {config or default_paths.default_config()}:"
            '\n[room]\nbroker = "localhost:1883"'
        )
    if options.list:
        from kiosk.cli import room_list

        room_list.show(settings.room, options.json)
        return 0
    if sys.platform == "win32":
        raise InputError("the bridge runs on Linux and macOS only; --list works here too")
    from kiosk.room.bridge import Bridge

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        Bridge(settings, config, data_folder(options)).run()
    return 0
