"""The keys of `protocol = "cctalk"`, of `protocol = "cctalk-bill"` and of `[hopper]`."""

import time
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from hardware.acceptor import AcceptorDriver, DriverContext, coin_amount
from hardware.serial_port.settings import Port, SerialAcceptorSettings, read_coins, read_port
from kiosk.fields import Fields, choice, flag, whole
from kiosk.money import CREDIT, MOST_COIN_CREDITS
from kiosk.text import tr

if TYPE_CHECKING:
    from hardware.cctalk.hopper import HopperDriver
    from hardware.emulator import Emulator

COIN_ADDRESS, HOPPER_ADDRESS, BILL_ADDRESS = 2, 3, 40
CHANNELS = 16
LAST_SORTER_PATH = 255  # 0 is what an acceptor with no sorter reports
MOST_HOPPER_COINS = 100_000
HOPPER_EMPTY = tr("Hopper is empty. Refill it.")


class Checksum(StrEnum):
    SUM = "sum"
    CRC = "crc"


class DispenseForm(StrEnum):
    """What a payout command carries before the number of coins."""

    SERIAL = "serial"
    KEY = "key"
    ZEROS = "zeros"


@dataclass(frozen=True)
class CoinAcceptorSettings(SerialAcceptorSettings[int]):
    """A coin acceptor, whose codes are its channels."""

    protocol = "cctalk"
    listing_order = 30
    needs_inhibit_line = False

    address: int = COIN_ADDRESS
    checksum: Checksum = Checksum.SUM
    hopper_path: int | None = None  # the sorter's path that leads to the hopper

    @classmethod
    def read(cls, fields: Fields) -> Self:
        port, address, checksum = _read_bus_keys(fields, cls.address)
        coins, paths = read_coins(fields, whole(1, CHANNELS)), whole(1, LAST_SORTER_PATH)
        path = None if cls.takes_bills else fields.get("hopper_path", paths, None)
        return cls(port, coins, address, checksum, path)

    def open(self, context: DriverContext) -> AcceptorDriver:
        from hardware.cctalk.bill_validator import BillValidatorDriver
        from hardware.cctalk.coin_acceptor import CoinAcceptorDriver
        from hardware.cctalk.port_thread import attach

        twin = any(
            (other.protocol, other.bus_address()) == (self.protocol, self.address)
            and other.port_used() != self.port
            for other in context.acceptors
        )
        kind = BillValidatorDriver if self.takes_bills else CoinAcceptorDriver
        driver = kind(context.name, self, context.bookmarks, context.emit, time.monotonic, twin)
        attach(driver, self.port, context.shared_ports)
        return driver

    @classmethod
    def emulator_class(cls) -> "type[Emulator] | None":
        from hardware.cctalk.emulator.commands import CcTalkEmulator

        return None if cls.takes_bills else CcTalkEmulator  # the one bus has every device

    def bus_address(self) -> int:
        return self.address

    def headroom_needed(self) -> int:
        """That of the smallest coin, as the larger ones are refused by command."""
        return min(self.coins.values(), default=CREDIT)


@dataclass(frozen=True)
class BillValidatorSettings(CoinAcceptorSettings):
    """A bill validator, whose codes are its bill types."""

    protocol = "cctalk-bill"
    listing_order = 40
    takes_bills = True

    address: int = BILL_ADDRESS


class Hopper(Struct, frozen=True):
    port: Port
    coin: int = CREDIT  # the amount that each is worth
    dispense: DispenseForm = DispenseForm.SERIAL
    max_payout: int | None = None  # in credits; more goes wholly to the attendant
    count_survives_power_cut: bool = False
    address: int = HOPPER_ADDRESS
    checksum: Checksum = Checksum.SUM
    warn_below: int = 0  # in coins; 0 never warns

    @classmethod
    def read(cls, fields: Fields) -> Self:
        port, address, checksum = _read_bus_keys(fields, HOPPER_ADDRESS)
        return cls(
            port,
            coin=fields.get("credits_per_coin", coin_amount, CREDIT),
            dispense=fields.get("dispense", choice("form", DispenseForm), DispenseForm.SERIAL),
            max_payout=fields.get("max_payout", whole(1, MOST_COIN_CREDITS), None),
            count_survives_power_cut=fields.get("count_survives_power_cut", flag, False),
            warn_below=fields.get("warn_below", whole(0, MOST_HOPPER_COINS), 0),
            address=address,
            checksum=checksum,
        )

    def open(self, context: DriverContext) -> "HopperDriver":
        from hardware.cctalk.hopper import HopperDriver
        from hardware.cctalk.port_thread import attach

        driver = HopperDriver(self, context.emit, time.monotonic)
        attach(driver, self.port, context.shared_ports)
        return driver


def _read_bus_keys(fields: Fields, usual_address: int) -> tuple[Port, int, Checksum]:
    """A device's place on a bus. Address 0 is the broadcast, and 1 the host."""
    port = read_port(fields, usual_baud=9600)
    address = fields.get("address", whole(2, 255), usual_address)
    return port, address, fields.get("checksum", choice("checksum", Checksum), Checksum.SUM)
