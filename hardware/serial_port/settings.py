"""The keys of a serial device: where its port is, and what each of its codes is worth."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

from hardware.acceptor import AcceptorSettings, CoinValue, coin_amount
from kiosk.errors import InputError
from kiosk.fields import Fields, choice, text, whole
from kiosk.text import tr

Code = TypeVar("Code", bound=Hashable)
SERIAL_KEYS = ("port", "baud", "parity", "coins")


class Parity(StrEnum):
    NONE = "none"
    EVEN = "even"
    ODD = "odd"


class Port(Struct, frozen=True):
    path: str
    baud: int
    parity: Parity = Parity.NONE
    data_bits: int = 8


@dataclass(frozen=True)
class SerialAcceptorSettings(AcceptorSettings, Generic[Code]):
    """An acceptor that sends a code down a serial port for each coin."""

    sends_codes = True
    needs_inhibit_line = True

    port: Port
    coins: Mapping[Code, int]  # code: amount

    def port_used(self) -> Port:
        return self.port

    def coin_values(self) -> Sequence[CoinValue]:
        money = "bill" if self.takes_bills else "coin"
        return [
            CoinValue(("coins", code), amount, f"{money} {code}", tr("code {code}", code=code))
            for code, amount in zip(map(str, self.coins), self.coins.values(), strict=True)
        ]

    def can_credit(self) -> bool:
        return bool(self.coins)


def read_path(fields: Fields) -> str:
    return fields.require("port", text(500), '"/dev/ttyUSB0"') or ""


def read_port(fields: Fields, usual_baud: int) -> Port:
    return Port(
        read_path(fields),
        fields.get("baud", whole(50, 4_000_000), usual_baud),
        fields.get("parity", choice("parity", Parity), Parity.NONE),
    )


def read_coins(acceptor: Fields, read_code: Callable[[str], Code]) -> dict[Code, int]:
    fields = acceptor.table("coins")
    if not list(fields) and not acceptor.has_fault("coins"):
        advice = "learn them in the service menu, or give each code's credits, as in { 1 = 1 }"
        acceptor.warn("coins", f"lists no coin, so none is credited; {advice}")
    coins: dict[Code, int] = {}
    for key in fields:
        try:
            code = read_code(key)
        except InputError as error:
            fields.fault(key, f"a coin's code {error}")
            continue
        if code in coins:
            fields.fault(key, "is the same code as an earlier one; keep one")
        coins[code] = fields.get(key, _coin_amount, 0)
    return coins


def _coin_amount(value: object) -> int:
    if isinstance(value, dict):
        raise InputError('has a dot in its code; put the code in quotes, as in "0.50" = 2')
    return coin_amount(value)
