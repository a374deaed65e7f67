"""Checks a config from the boot partition, and swaps it in. It is no command of `kiosk`.

`kiosk.install.boot_config` runs it as the cabinet's user, and reads its answer as JSON.
"""

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path

from kiosk.doctor import config as config_check
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.credit import barrier_to_the_menu
from kiosk.doctor.finding import Finding, Verdict
from kiosk.errors import InputError
from kiosk.install.boot_config import RESULT
from kiosk.recovery import notices
from kiosk.recovery.incoming_config import IncomingConfig
from kiosk.service.access import guards_money
from kiosk.settings.load import load
from kiosk.settings.model import Settings
from kiosk.text import tr

SOURCE = "boot partition"
MOST_FAULTS_SHOWN = 3
LOCKED_OUT = (
    "Warning: nobody can open the service menu, as this cabinet handles money and has no service"
    " button and no PIN. To set a PIN, first take in this config with free_play = true and no"
    " [hopper], and then see docs/recovery.md."
)


def take(config: Path, data: Path, found: Sequence[Path]) -> tuple[bool, list[str], str | None]:
    """Whether it was taken in, its faults or warnings, and in hex the config that it replaced."""
    previous = None
    with suppress(OSError):
        previous = config.read_bytes()
    incoming = IncomingConfig(config, "boot")
    try:
        if len(found) > 1:
            raise InputError(f"there are both {found[0].name} and {found[1].name}; keep one")
        findings = _findings(incoming.prepare(found[0]), config, data)
        if faults := [finding.text for finding in findings if finding.verdict is Verdict.FAULT]:
            raise InputError("\n".join(faults))
        incoming.put_in_place(incoming.name_to_keep())
    except InputError as error:
        incoming.discard()
        faults = str(error).split("\n")
        refused = tr("The config on the boot partition was not taken in. Nothing was changed.")
        where = tr("The file {name}, beside it, has every reason.", name=RESULT.name)
        _say(data, [refused, *faults[:MOST_FAULTS_SHOWN], where], good=False)
        return False, faults, None
    _say(data, [tr("The config on the boot partition was taken in.")], good=True)
    replaced = previous.hex() if previous and previous != config.read_bytes() else None
    return True, _warnings(config, data), replaced


def _findings(settings: Settings, config: Path, data: Path) -> list[Finding]:
    system = CheckedSystem.here(settings, config, data, installed=True)
    return list(config_check.check(system))


def _warnings(config: Path, data: Path) -> list[str]:
    """Of the config that is now in place. A file is named as it would be on the boot partition."""
    settings, home = load(config), f"{config.absolute().parent}/"
    said = [f"Warning: {one.text.replace(home, '')}" for one in _findings(settings, config, data)]
    if guards_money(settings) and barrier_to_the_menu(settings, mock=False):
        return [*said, LOCKED_OUT]
    return said if settings.pin_hash else [*said, "The service menu now has no PIN."]


def _say(data: Path, lines: list[str], good: bool) -> None:
    with suppress(OSError):  # the boot partition still gets the answer
        notices.leave(data, SOURCE, lines, good)


if __name__ == "__main__":
    config, data, *found = map(Path, sys.argv[1:])
    with redirect_stdout(sys.stderr):  # a plug-in may print
        answer = take(config, data, found)
    print(json.dumps(answer))
