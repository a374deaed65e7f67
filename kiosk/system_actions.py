"""What an operator can ask of the cabinet's computer: its USB stick, its clock and its power.

Each raises InputError if it is not done. Those that take the cabinet run on its thread, and return
the slow part as a function, to be called on another.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from hardware.system import System
from kiosk.errors import InputError
from kiosk.ledger import backups, folder_changes
from kiosk.ledger.dates import TO_THE_MINUTE, stamp
from kiosk.ledger.meters_csv import meters_csv
from kiosk.ledger.state_reader import meters_in
from kiosk.money import Currency
from kiosk.operator_actions import Recorder, refuse_during_a_payout
from kiosk.settings import default_paths
from kiosk.text import tr

SlowPart = Callable[[], None]


def copy_to_stick(data: Path, config: Path, currency: Currency | None) -> str:
    """Puts the meters, a backup and the config in a new folder, and returns its name. Slow."""
    with _system(data) as system, system.usb_stick() as stick:
        folder = folder_changes.unused(stick, f"card-cabinet-{stamp(time.time())}")
        folder.mkdir()
        (folder / "meters.csv").write_bytes(meters_csv(meters_in(data), currency).encode())
        backups.back_up(data, folder / "backup.db")
        if config.exists():
            (folder / "cabinet.toml").write_bytes(config.read_bytes())
    return folder.name


def set_clock(cabinet: Recorder, source: str, data: Path, when: datetime) -> SlowPart:
    """Sets the computer's clock to a local time."""
    asked = tr("The clock was asked to go to {date}", date=when.strftime(TO_THE_MINUTE))
    cabinet.log("setting", source, asked)
    return _request(data, lambda system: system.set_clock(when))


def restart(cabinet: Recorder, source: str, data: Path) -> SlowPart:
    refuse_during_a_payout(cabinet)
    cabinet.log("service", source, tr("Restart was asked for"))
    return _request(data, System.restart)


def shut_down(cabinet: Recorder, source: str, data: Path) -> SlowPart:
    refuse_during_a_payout(cabinet)
    cabinet.log("service", source, tr("Shut down was asked for"))
    return _request(data, System.shut_down)


def _request(data: Path, job: Callable[[System], None]) -> SlowPart:
    def ask() -> None:
        with _system(data) as system:
            job(system)

    return ask


@contextmanager
def _system(data: Path) -> Iterator[System]:
    """The computer that keeps this data folder. What goes wrong with it is an InputError."""
    try:
        yield System(installed=default_paths.is_installed_data(data))
    except OSError as error:
        raise InputError(str(error)) from None
