"""Checks the config, and names each fault with its line and key.

It gives each coin's value. In coin mode it also warns of a cabinet that can take no coin, and of
each game in the lobby that a good player can beat. A config that loads exits 0.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator

from hardware.acceptor import AcceptorSettings
from kiosk.cli.path_flags import config_path, data_path
from kiosk.doctor import config, odds, plugins
from kiosk.doctor import room as room_check
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, Verdict
from kiosk.money import credits_phrase, with_money
from kiosk.settings.load import load
from kiosk.settings.model import Settings


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(options: Namespace) -> int:
    path, data = config_path(options), data_path(options)
    settings = load(path)
    system = CheckedSystem.here(settings, path, data)
    findings = [*config.check(system), *plugins.check(system)]
    _warn(findings)
    if not path:
        print(f"There is no config at {system.config}, so the defaults apply.")
    elif any(finding.verdict is Verdict.FAULT for finding in findings):
        print(f"{path} loads, but the cabinet will not work as it is.")
    else:
        print(f"{path} is good.")
    print(f"Games: {', '.join(settings.lobby)}")
    print(f"Buttons: {', '.join(settings.panel.wired) or 'none'}")
    print(*_coin_devices(settings), sep="\n")
    if settings.door:
        print(f"Door switch: {settings.door}")
    if settings.lights:
        print(f"Lights: {settings.lights.port.path}")
    if room := settings.room:
        allowed = ", ".join(sorted(room.allow)) or "none"
        print(f"Room: {room.broker}{' with TLS' if room.tls else ''}; commands allowed: {allowed}")
        _warn(room_check.check_files(room))
    _warn(odds.check(system))
    return 0


def _warn(findings: Iterable[Finding]) -> None:
    for finding in findings:
        print(f"warning: {finding.text}")


def _coin_devices(settings: Settings) -> Iterator[str]:
    currency = settings.cabinet.currency

    def worth(amount: int) -> str:
        return with_money(credits_phrase(amount), currency, amount)

    yield f"Coin acceptors: {', '.join(map(_place, settings.acceptors)) or 'none'}"
    for number, acceptor in enumerate(settings.acceptors, 1):
        for coin in acceptor.coin_values():
            yield f"  acceptor {number}, {coin.name}: {worth(coin.amount)}"
    if settings.hopper:
        yield f"Hopper: {settings.hopper.port.path}"
        yield f"  each coin paid: {worth(settings.hopper.coin)}"
    if (settings.acceptors or settings.hopper) and not currency:
        yield "To see these in money, set currency and credit_value under [cabinet]."


def _place(acceptor: AcceptorSettings) -> str:
    if port := acceptor.port_used():
        return port.path
    if switch := acceptor.switch_used():
        return f"a switch on {switch}"
    return " and ".join(f"pin {pin}" for pin in acceptor.pins_used().values()) or acceptor.protocol
