"""Checks the config, display, sound, panel, ports, disk, ledger and power.

It says how to mend each fault, and is safe beside a running cabinet.
It exits 1 on a fault, and 0 if there are only warnings.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from kiosk.cli.path_flags import config_path, data_folder
from kiosk.doctor import (
    coins,
    config,
    display,
    encoder,
    ledger,
    lights,
    odds,
    permissions,
    pins,
    plugins,
    power,
    room,
    sound,
    storage,
    unit,
)
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, Verdict, fault, ok
from kiosk.errors import InputError
from kiosk.settings.load import load

FAULT_FOUND = 1
CHECKS = (display, sound, pins, encoder, coins, lights, permissions, storage, ledger, power, unit)


def add_arguments(parser: ArgumentParser) -> None:
    """It has no flags of its own."""


def run(options: Namespace) -> int:
    if sys.platform == "win32":
        raise InputError("doctor examines Linux and macOS only. To check the config: kiosk check")
    verdicts = []
    for topic, finding in _examine(options):
        print(f"{finding.verdict:8} {topic:12} {finding.text}")
        if finding.mend:
            print(f"{'':8} {'  to mend:':12} {finding.mend}")
        verdicts.append(finding.verdict)
    print(f"Faults: {verdicts.count(Verdict.FAULT)}. Warnings: {verdicts.count(Verdict.WARNING)}.")
    return FAULT_FOUND if Verdict.FAULT in verdicts else 0


def _examine(options: Namespace) -> Iterator[tuple[str, Finding]]:
    path, data = config_path(options), data_folder(options)
    try:
        settings, faults = load(path), []
    except InputError as error:  # the rest is still worth checking, on the defaults
        settings, faults = load(None), str(error).split("\n")
    system = CheckedSystem.here(settings, path, data)
    found = [fault(text, system.edit_config) for text in faults] or list(config.check(system))
    for finding in found or [ok(f"{path} is good" if path else "the defaults apply")]:
        yield "config", finding
    for module in CHECKS if faults else (*CHECKS, room, plugins, odds):
        for finding in module.check(system):
            yield module.__name__.rpartition(".")[2], finding
