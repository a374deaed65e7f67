"""Where a switch is, and the keys of `protocol = "switch"`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from msgspec import Struct

from hardware.acceptor import (
    AcceptorDriver,
    AcceptorSettings,
    CoinValue,
    DriverContext,
    coin_amount,
)
from hardware.controls import joystick_control, key_name, on_encoder
from hardware.pins import Level, bcm_pin
from hardware.signals import SwitchChanged, Wiring
from kiosk.fields import Fields, choice
from kiosk.money import CREDIT
from kiosk.text import tr


class Switch(Struct, frozen=True):
    """A switch. On a pin it goes to ground, so on any wiring a closed one counts as low."""

    wiring: Wiring  # its value is the key that gives the control
    control: str
    active: Level = Level.LOW

    @classmethod
    def read(cls, fields: Fields, usually: Level) -> Self:
        controls = {
            Wiring.PIN: fields.get("pin", bcm_pin, None),
            Wiring.JOYSTICK: fields.get("joystick", joystick_control, None),
            Wiring.KEY: fields.get("key", key_name, None),
        }
        first, *others = [wiring for wiring in Wiring if wiring in fields] or [Wiring.PIN]
        if first not in fields:
            fields.fault(first, 'is missing; add one of pin = 2, joystick = 8 and key = "5"')
        for other in others:
            fields.fault(other, f"cannot go with {first}, as a switch is in one place; keep one")
        control = "" if controls[first] is None else str(controls[first])
        return cls(first, control, fields.get("active", choice("level", Level), usually))

    def __str__(self) -> str:
        return f"{self.wiring} {self.control}"

    @property
    def pins(self) -> Mapping[str, int]:
        """Its pin if it has one, by the key that names it."""
        return {"pin": int(self.control)} if self.wiring is Wiring.PIN and self.control else {}

    def is_in(self, change: SwitchChanged) -> bool:
        names = change.control, on_encoder(change.encoder, change.control)
        return change.wiring is self.wiring and self.control in names


@dataclass(frozen=True)
class SwitchSettings(AcceptorSettings):
    """A mechanical coin mech, or a credit button."""

    protocol = "switch"
    listing_order = 60

    switch: Switch
    amount: int = CREDIT

    @classmethod
    def read(cls, fields: Fields) -> Self:
        return cls(Switch.read(fields, Level.LOW), fields.get("credits", coin_amount, CREDIT))

    def open(self, context: DriverContext) -> AcceptorDriver:
        from hardware.switch.driver import CoinSwitchDriver

        return CoinSwitchDriver(context.name, self, context.emit)

    def pins_used(self) -> Mapping[str, int]:
        return self.switch.pins

    def switch_used(self) -> Switch:
        return self.switch

    def coin_values(self) -> Sequence[CoinValue]:
        return [CoinValue(("credits",), self.amount, "each coin", tr("each coin"))]
