"""Checks the config, and names each fault with its line and key.

In coin mode it also warns of each game in the lobby that a good player can beat.
"""

from argparse import ArgumentParser, Namespace

from hardware.coins import Acceptor, PulseAcceptor
from kiosk.cli.locations import config_path
from kiosk.odds.cautions import cautions
from kiosk.settings import places
from kiosk.settings.load import load


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(options: Namespace) -> int:
    path = config_path(options)
    settings = load(path)
    for warning in settings.warnings:
        print(f"warning: {warning}")
    if path:
        print(f"{path} is good.")
    else:
        print(f"There is no config at {places.default_config()}, so the defaults apply.")
    print(f"Games: {', '.join(settings.lobby)}")
    print(f"Buttons: {', '.join(settings.panel.wired) or 'none'}")
    print(f"Coin acceptors: {', '.join(map(_place, settings.acceptors)) or 'none'}")
    if settings.hopper:
        print(f"Hopper: {settings.hopper.port.path}")
    if not settings.cabinet.free_play:
        for name in settings.lobby:
            for caution in cautions(settings.games[name]):
                print(f"warning: {caution}")
    return 0


def _place(acceptor: Acceptor) -> str:
    return f"pin {acceptor.pin}" if isinstance(acceptor, PulseAcceptor) else acceptor.port.path
