"""What an operator can ask of the cabinet's computer: its USB stick, clock, power and release.

Each raises InputError if it is not done. Those that take the cabinet run on its thread, and return
the slow part as a function, to be called on another.
"""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from hardware.system import System
from kiosk.errors import InputError
from kiosk.ledger import backups, folder_changes
from kiosk.ledger.backup_search import BACKUP_NAME
from kiosk.ledger.dates import TO_THE_MINUTE, stamp
from kiosk.ledger.identity import cabinet_id, identity_in
from kiosk.ledger.meters_csv import meters_csv
from kiosk.ledger.state_reader import meters_in
from kiosk.money import Currency
from kiosk.operator_actions import Recorder, refuse_during_a_payout
from kiosk.recovery import config_files, previous_release, stick_restore, stick_search
from kiosk.recovery.stick_restore import Fetched
from kiosk.recovery.stick_search import StickCopy
from kiosk.settings import default_paths
from kiosk.settings.document import Document
from kiosk.settings.model import Settings
from kiosk.text import tr

SlowPart = Callable[[], None]


def copy_to_stick(
    data: Path, config: Path, currency: Currency | None, configured_id: str | None = None
) -> tuple[str, list[Path]]:
    """Puts the meters, a backup, the config and its files in a new folder. Slow.

    Returns the folder's name, and any of the config's files that had to be left out.
    """
    cabinet = cabinet_id(configured_id, data)
    parts = default_paths.APP, cabinet, stamp(time.time())
    with _system(data) as system, system.usb_stick() as stick:
        whole = folder_changes.unused(stick, "-".join(filter(None, parts)))
        folder = folder_changes.unused(stick, f".{whole.name}")  # so half a copy is never offered
        folder.mkdir()
        try:
            meters = meters_csv(meters_in(data), currency, cabinet)
            (folder / "meters.csv").write_bytes(meters.encode())
            backups.back_up(data, folder / BACKUP_NAME)
            left_out = _copy_config(config, folder) if config.exists() else []
            folder.rename(whole)
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    return whole.name, left_out


def copies_on_stick(data: Path) -> list[StickCopy]:
    """What could be restored from the stick, which is at least one copy. Slow."""
    with _system(data) as system, system.usb_stick(to_write=False) as stick:
        return stick_search.copies_on(stick, identity_in(data))


def fetch_from_stick(copy: StickCopy, config: Path, data: Path, present: Settings) -> Fetched:
    """Takes a copy off the stick and checks it, changing nothing in use. Slow."""
    with _system(data) as system, system.usb_stick(to_write=False) as stick:
        return stick_restore.fetch(stick, copy, config, data, present)


def roll_back(cabinet: Recorder, source: str, config: Path, data: Path, release: Path) -> SlowPart:
    refuse_during_a_payout(cabinet)
    described = previous_release.describe(release)
    cabinet.log("service", source, tr("Roll back was asked for, to {release}", release=described))

    def try_and_ask(system: System) -> None:
        previous_release.try_out(release, config, data)  # here, so that the page can say why not
        system.roll_back()

    return _request(data, try_and_ask)


def set_clock(cabinet: Recorder, source: str, data: Path, when: datetime) -> SlowPart:
    """Sets the computer's clock to a local time."""
    asked = tr("Clock change requested, to {date}", date=when.strftime(TO_THE_MINUTE))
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


def _copy_config(config: Path, folder: Path) -> list[Path]:
    (folder / "cabinet.toml").write_bytes(config.read_bytes())
    home = config.absolute().parent
    return config_files.copy(config_files.named(Document.read(config), home, home), home, folder)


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
