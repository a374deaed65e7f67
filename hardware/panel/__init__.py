"""Buttons and their lamps. Importing this package imports no GPIO library."""

from collections.abc import Collection, Mapping
from typing import Protocol

from msgspec import Struct

from hardware.device_names import PINS
from hardware.pins import Level


class Wire(Struct, frozen=True):
    """One button's BCM pins. The switch goes to ground; the lamp pin is high when lit."""

    pin: int
    lamp: int | None = None
    active: Level = Level.LOW  # while it is pressed; high for a normally closed switch

    @property
    def pins(self) -> tuple[int, ...]:
        return (self.pin,) if self.lamp is None else (self.pin, self.lamp)


PROBE_DEVICE = PINS  # as its faults name it
# The HAT EEPROM, the two with fixed pull-ups, and the UART.
NEVER_DRIVEN = frozenset({0, 1, 2, 3, 14, 15})

# Lamps are on BCM 9 and above, which pull down at power-on, so they stay dark during boot.
DEFAULT_WIRING: Mapping[str, Wire] = {
    "hold1": Wire(5, 12),
    "hold2": Wire(4, 16),
    "hold3": Wire(17, 18),
    "hold4": Wire(27, 19),
    "hold5": Wire(22, 20),
    "deal": Wire(6, 13),
    "hit": Wire(10, 21),
    "stay": Wire(9, 23),
    "bet": Wire(11, 24),
    "max_bet": Wire(8, 25),
    "cash_out": Wire(7, 26),
    "service": Wire(3),
}


class Panel(Protocol):
    def light(self, buttons: Collection[str]) -> None:
        """These lamps on, and all others off."""

    def close(self) -> None: ...
