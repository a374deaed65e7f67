"""What an operator can do to a cabinet, whether from the service menu or from a command.

Each raises InputError if it is not done. `source` is who asked, for the log. Those that take the
cabinet run on its thread, and return any slow part as a function, to be called on another.
"""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Protocol

from hardware.system import System
from kiosk import pin_code
from kiosk.cabinet.inputs import (
    ClearPay,
    Collect,
    Input,
    Refill,
    RemovePlayer,
    RenamePlayer,
    ResolveHeld,
    ServiceCredit,
)
from kiosk.cabinet.state import State
from kiosk.errors import InputError
from kiosk.fields import KeyPath
from kiosk.ledger import backups, folder_changes
from kiosk.ledger.dates import TO_THE_MINUTE, stamp
from kiosk.ledger.meters_csv import meters_csv
from kiosk.ledger.state_reader import meters_in
from kiosk.money import Currency
from kiosk.settings import default_paths, edit_file
from kiosk.settings.model import Settings
from kiosk.text import tr

Changes = Mapping[KeyPath, object]  # None removes the key
SlowPart = Callable[[], None]


class Recorder(Protocol):
    """A running cabinet, as far as an operator's action needs it."""

    @property
    def state(self) -> State: ...

    @property
    def paying(self) -> bool:
        """A player's payout is under way."""

    def apply(self, given: Input) -> None:
        """Steps the cabinet and commits. Raises InputError, having changed nothing."""

    def log(self, kind: str, source: str, text: str = "") -> bool:
        """Writes a line of the log. False if it could not."""


def clear_pay(cabinet: Recorder, number: int) -> None:
    """Records that an attendant pay was handed over."""
    cabinet.apply(ClearPay(number))


def settle_held_payout(cabinet: Recorder, number: int, already_paid: int, to_meter: bool) -> None:
    """Books the part that was paid. The rest goes to the meter, or becomes an attendant pay."""
    cabinet.apply(ResolveHeld(number, already_paid, to_meter))


def add_service_credit(cabinet: Recorder, amount: int) -> None:
    cabinet.apply(ServiceCredit(amount))


def collect(cabinet: Recorder) -> None:
    """Records that the cash box was emptied, which starts the period's meters again."""
    cabinet.apply(Collect())


def refill(cabinet: Recorder, amount: int) -> None:
    """Records that coins worth `amount` were put in the hopper."""
    cabinet.apply(Refill(amount))


def rename_player(cabinet: Recorder, player: int, name: str) -> None:
    cabinet.apply(RenamePlayer(player, name))


def remove_player(cabinet: Recorder, player: int) -> None:
    """Removes a player of free play, with their bankroll and their places on the boards."""
    cabinet.apply(RemovePlayer(player))


def save_settings(
    cabinet: Recorder | None, source: str, config: Path, changes: Changes
) -> Settings:
    """Changes the config, and logs each key if a cabinet is running."""
    settings = edit_file.save(config, changes)
    if cabinet:
        for path, value in changes.items():
            cabinet.log("setting", source, _change_text(path, value))
    return settings


def set_pin(
    cabinet: Recorder | None,
    source: str,
    config: Path,
    pin: str | None,
    also: Changes | None = None,
) -> Settings:
    """Saves a PIN's hash, or with None removes it, in one write with any changes in `also`."""
    least, most = pin_code.SHORTEST, pin_code.LONGEST
    if pin is not None and (pin.strip(pin_code.DIGITS) or not least <= len(pin) <= most):
        wanted = f"{least} to {most} of the digits 1 to 5, one for each Hold button"
        raise InputError(f"a PIN is {wanted}; nothing was changed")
    changes = {pin_code.KEY: pin and pin_code.hashed(pin), **(also or {})}
    return save_settings(cabinet, source, config, changes)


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


def refuse_during_a_payout(cabinet: Recorder) -> None:
    if cabinet.paying:
        raise InputError(tr("A player's payout is under way. Wait for it to end."))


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


def _change_text(path: KeyPath, value: object) -> str:
    key = ".".join(map(str, path))
    if value is None:
        return tr("{key}: removed", key=key)
    if path == pin_code.KEY:
        return tr("{key}: set", key=key)
    return tr("{key}: {value}", key=key, value=_value_text(value))


def _value_text(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case list() | tuple():
            return ", ".join(map(_value_text, value))
        case dict():
            return ", ".join(f"{key} {_value_text(inner)}" for key, inner in value.items())
    return str(value)
