"""The keys of `protocol = "pulse"`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from hardware.acceptor import (
    AcceptorDriver,
    AcceptorSettings,
    CoinValue,
    DriverContext,
    coin_amount,
)
from hardware.device_names import device_title
from hardware.pins import INPUT_ONLY_PINS, Level, bcm_pin, has_pins, no_pins_here
from hardware.signals import Fault
from kiosk.fields import Fields, choice
from kiosk.money import CREDIT
from kiosk.text import tr


@dataclass(frozen=True)
class PulseSettings(AcceptorSettings):
    protocol = "pulse"
    listing_order = 50
    needs_inhibit_line = True

    pin: int
    amount: int = CREDIT  # of each pulse
    active: Level = Level.LOW

    @classmethod
    def read(cls, fields: Fields) -> Self:
        pin = fields.require("pin", bcm_pin, "2")
        active = fields.get("active", choice("level", Level), Level.LOW)
        if pin in INPUT_ONLY_PINS and active is Level.HIGH:
            fields.fault("pin", f'pin {pin} has a fixed pull-up, so it needs active = "low"')
        return cls(pin or 0, fields.get("credits_per_pulse", coin_amount, CREDIT), active)

    def open(self, context: DriverContext) -> AcceptorDriver:
        if has_pins():
            from hardware.pulse.driver import PulseDriver

            return PulseDriver(context.name, self, context.emit)
        context.emit(Fault(context.name, no_pins_here(device_title(context.name))))
        return AcceptorDriver()

    def pins_used(self) -> Mapping[str, int]:
        return {"pin": self.pin}

    def coin_values(self) -> Sequence[CoinValue]:
        key, label = ("credits_per_pulse",), tr("each pulse")
        return [CoinValue(key, self.amount, label, label, per="a pulse")]
