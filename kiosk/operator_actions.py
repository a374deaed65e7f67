"""What an operator can do to a cabinet, whether from the service menu or from a command.

Each raises InputError if it is not done. `source` is who asked, for the log. Those that take the
cabinet run on its thread.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from kiosk import pin_code
from kiosk.cabinet.attendant import PAYOUT_UNDER_WAY
from kiosk.cabinet.inputs import (
    OPERATOR,
    ClearPay,
    Collect,
    Input,
    Refill,
    RemovePlayer,
    RenamePlayer,
    ResolveHeld,
    ServiceCredit,
    SetHopperLevel,
)
from kiosk.cabinet.state import State
from kiosk.errors import InputError
from kiosk.fields import KeyPath
from kiosk.settings import edit_file
from kiosk.settings.model import Settings
from kiosk.text import tr

Changes = Mapping[KeyPath, object]  # None removes the key

FREE_PLAY = ("cabinet", "free_play")
VOLUME = ("sound", "volume")
LOCKED = ("cabinet", "locked")
NO_OPERATOR_PIN = tr("Set the operator's PIN first.")
SAME_PINS = tr("The operator and the attendant need different PINs. Choose another.")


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


def clear_pay(cabinet: Recorder, number: int, by: str = OPERATOR) -> None:
    """Records that an attendant pay was handed over."""
    cabinet.apply(ClearPay(number, by))


def settle_held_payout(cabinet: Recorder, number: int, already_paid: int, to_meter: bool) -> None:
    """Books the part that was paid. The rest goes to the meter, or becomes an attendant pay."""
    cabinet.apply(ResolveHeld(number, already_paid, to_meter))


def add_service_credit(cabinet: Recorder, amount: int) -> None:
    cabinet.apply(ServiceCredit(amount))


def collect(cabinet: Recorder, counted: int | None = None) -> None:
    """Records that the cash box was emptied, which starts the period's meters again."""
    cabinet.apply(Collect(counted))


def refill(cabinet: Recorder, amount: int, by: str = OPERATOR) -> None:
    """Records that coins worth `amount` were put in the hopper."""
    cabinet.apply(Refill(amount, by))


def set_hopper_level(cabinet: Recorder, amount: int) -> None:
    """Records that the coins in the hopper were counted, and are worth `amount`."""
    cabinet.apply(SetHopperLevel(amount))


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
    """Saves the operator's PIN with any changes in `also`. None removes both PINs."""
    changes = {pin_code.KEY: _hash_of(pin), **(also or {})}
    if attendants := edit_file.as_changed(config, changes).attendant_pin_hash:
        if pin is None:
            changes[pin_code.ATTENDANT_KEY] = None
        elif pin_code.matches(pin, attendants):
            raise InputError(SAME_PINS)
    return save_settings(cabinet, source, config, changes)


def set_attendant_pin(
    cabinet: Recorder | None, source: str, config: Path, pin: str | None
) -> Settings:
    """Saves the attendant's PIN, or with None removes it."""
    changes: Changes = {pin_code.ATTENDANT_KEY: _hash_of(pin)}
    if pin is not None:
        if not (operators := edit_file.as_changed(config, changes).pin_hash):
            raise InputError(NO_OPERATOR_PIN)
        if pin_code.matches(pin, operators):
            raise InputError(SAME_PINS)
    return save_settings(cabinet, source, config, changes)


def refuse_during_a_payout(cabinet: Recorder) -> None:
    if cabinet.paying:
        raise InputError(PAYOUT_UNDER_WAY)


def _hash_of(pin: str | None) -> str | None:
    least, most = pin_code.SHORTEST, pin_code.LONGEST
    if pin is not None and (pin.strip(pin_code.DIGITS) or not least <= len(pin) <= most):
        wanted = f"{least} to {most} of the digits 1 to 5, one for each Hold button"
        raise InputError(f"a PIN is {wanted}; nothing was changed")
    return pin and pin_code.hashed(pin)


def _change_text(path: KeyPath, value: object) -> str:
    key = ".".join(map(str, path))
    if value is None:
        return tr("{key}: removed", key=key)
    if path in (pin_code.KEY, pin_code.ATTENDANT_KEY):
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
