"""The keys of `protocol = "ebds"`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from hardware.acceptor import AcceptorDriver, DriverContext
from hardware.serial_port.settings import (
    Parity,
    Port,
    SerialAcceptorSettings,
    read_coins,
    read_path,
)
from kiosk.fields import Fields, whole
from kiosk.money import CREDIT

if TYPE_CHECKING:
    from hardware.emulator import Emulator

BILL_TYPES = 7


@dataclass(frozen=True)
class EbdsSettings(SerialAcceptorSettings[int]):
    """A bill acceptor, whose codes are its bill types."""

    protocol = "ebds"
    listing_order = 45
    takes_bills = True
    needs_inhibit_line = False

    @classmethod
    def read(cls, fields: Fields) -> Self:
        port = Port(read_path(fields), 9600, Parity.EVEN, data_bits=7)
        return cls(port, read_coins(fields, whole(1, BILL_TYPES)))

    def open(self, context: DriverContext) -> AcceptorDriver:
        from hardware.ebds.driver import EbdsDriver

        driver = EbdsDriver(self.coins, context)
        driver.start(self.port)
        return driver

    @classmethod
    def emulator_class(cls) -> "type[Emulator]":
        from hardware.ebds.emulator.commands import EbdsEmulator

        return EbdsEmulator

    def headroom_needed(self) -> int:
        """That of the smallest bill, as the larger ones are refused by command."""
        return min(self.coins.values(), default=CREDIT)
