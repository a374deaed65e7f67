"""Checks a config from the boot partition, and swaps it in. It is no command of `kiosk`.

`kiosk.install.boot_config` runs it as the cabinet's user, and reads its answer as JSON.
"""

import json
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path

from hardware import board
from kiosk.doctor import config as config_check
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Verdict
from kiosk.errors import InputError
from kiosk.install.boot_config import RESULT
from kiosk.recovery import incoming_config, notices
from kiosk.text import tr

SOURCE = "boot partition"
MOST_FAULTS_SHOWN = 3


def take(config: Path, data: Path, found: Sequence[Path]) -> tuple[bool, list[str], str | None]:
    """Whether it was taken in, its faults or warnings, and in hex the config that it replaced."""
    previous = None
    with suppress(OSError):
        previous = config.read_bytes()
    try:
        warnings = _prepare(config, data, found)
        incoming_config.put_in_place(config, incoming_config.name_to_keep(config))
    except InputError as error:
        incoming_config.discard(config)
        faults = str(error).split("\n")
        refused = tr("The config on the boot partition was not taken in. Nothing was changed.")
        where = tr("The file {name}, beside it, has every reason.", name=RESULT.name)
        _say(data, [refused, *faults[:MOST_FAULTS_SHOWN], where], good=False)
        return False, faults, None
    _say(data, [tr("The config on the boot partition was taken in.")], good=True)
    replaced = previous.hex() if previous and previous != config.read_bytes() else None
    return True, warnings, replaced


def _prepare(config: Path, data: Path, found: Sequence[Path]) -> list[str]:
    if len(found) > 1:
        raise InputError(f"there are both {found[0].name} and {found[1].name}; keep one")
    settings = incoming_config.prepare(found[0], config)
    system = CheckedSystem(settings, config, data, installed=True, on_pi=board.is_raspberry_pi())
    findings = list(config_check.check(system))
    if faults := [finding.text for finding in findings if finding.verdict is Verdict.FAULT]:
        raise InputError("\n".join(faults))
    no_pin = [] if settings.pin_hash else ["The service menu now has no PIN."]
    return [*(f"Warning: {finding.text}" for finding in findings), *no_pin]


def _say(data: Path, lines: list[str], good: bool) -> None:
    with suppress(OSError):  # the boot partition still gets the answer
        notices.leave(data, SOURCE, lines, good)


if __name__ == "__main__":
    config, data, *found = map(Path, sys.argv[1:])
    with redirect_stdout(sys.stderr):  # a plug-in may print
        answer = take(config, data, found)
    print(json.dumps(answer))
