"""Coin devices as the config describes them. Importing this imports no serial or GPIO library."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

COIN_ADDRESS, HOPPER_ADDRESS, BILL_ADDRESS = 2, 3, 40
CCTALK_BAUD = 9600
CHANNELS = 16


class Parity(StrEnum):
    NONE = "none"
    EVEN = "even"
    ODD = "odd"


class Frame(StrEnum):
    PLAIN = "plain"
    HEADER = "header"
    CHECKED = "checked"


class Level(StrEnum):
    LOW = "low"
    HIGH = "high"


class Checksum(StrEnum):
    SUM = "sum"
    CRC = "crc"


class Dispense(StrEnum):
    """What a payout command carries before the number of coins."""

    SERIAL = "serial"
    KEY = "key"
    ZEROS = "zeros"


@dataclass(frozen=True)
class Inhibit:
    pin: int
    # Pins from 9 up are pulled low at power-on, so this default refuses during boot.
    active: Level = Level.LOW  # the level that refuses


@dataclass(frozen=True)
class Port:
    path: str
    baud: int
    parity: Parity = Parity.NONE


@dataclass(frozen=True)
class ByteAcceptor:
    port: Port
    coins: Mapping[int, int]  # code: credits
    frame: Frame = Frame.PLAIN
    inhibit: Inhibit | None = None


@dataclass(frozen=True)
class LineAcceptor:
    port: Port
    coins: Mapping[str, int]
    pattern: str
    inhibit: Inhibit | None = None


@dataclass(frozen=True)
class CcTalkAcceptor:
    port: Port
    coins: Mapping[int, int]  # channel or bill type: credits
    address: int = COIN_ADDRESS
    checksum: Checksum = Checksum.SUM
    bills: bool = False
    inhibit: Inhibit | None = None


@dataclass(frozen=True)
class PulseAcceptor:
    pin: int
    credits_per_pulse: int = 1
    active: Level = Level.LOW
    inhibit: Inhibit | None = None


@dataclass(frozen=True)
class Hopper:
    port: Port
    credits_per_coin: int = 1
    dispense: Dispense = Dispense.SERIAL
    max_payout: int | None = None  # in credits; more goes wholly to the attendant
    count_survives_power_cut: bool = False
    address: int = HOPPER_ADDRESS
    checksum: Checksum = Checksum.SUM


Sender = ByteAcceptor | LineAcceptor
Acceptor = Sender | CcTalkAcceptor | PulseAcceptor
