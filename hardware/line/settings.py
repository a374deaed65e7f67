"""The keys of `protocol = "line"`."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from hardware.acceptor import AcceptorDriver, DriverContext
from hardware.serial_port.settings import SerialAcceptorSettings, read_coins, read_port
from kiosk.errors import InputError, quoted
from kiosk.fields import Fields, text

if TYPE_CHECKING:
    from hardware.emulator import Emulator

DEFAULT_PATTERN = r"COIN:(\d+)"
LONGEST_LINE = 200


@dataclass(frozen=True)
class LineSettings(SerialAcceptorSettings[str]):
    protocol = "line"
    listing_order = 20

    pattern: str

    @classmethod
    def read(cls, fields: Fields) -> Self:
        port = read_port(fields, usual_baud=9600)
        pattern = fields.get("pattern", _pattern, DEFAULT_PATTERN)
        coins = read_coins(fields, lambda key: plain_code(text(LONGEST_LINE)(key)))
        for code in coins:
            if pattern == DEFAULT_PATTERN and not code.isdigit():
                advice = "the default pattern reads only digits, so set pattern"
                fields.warn("coins", f"{quoted(code)} can never be credited; {advice}")
        return cls(port, coins, pattern)

    def open(self, context: DriverContext) -> AcceptorDriver:
        from hardware.line.driver import LineDriver

        return LineDriver(context.name, self, context.emit)

    @classmethod
    def emulator_class(cls) -> "type[Emulator]":
        from hardware.line.emulator import LineEmulator

        return LineEmulator


def plain_code(code: str) -> str:
    """A code's one spelling: `5`, `05` and `5.00` are the same, and letter case is ignored."""
    code = code.strip().casefold()
    if number := re.fullmatch(r"0*([0-9]+?)(?:\.0*|(\.[0-9]*?[1-9])0*)?", code):
        return number[1] + (number[2] or "")
    return code


def _pattern(value: object) -> str:
    pattern = text(LONGEST_LINE)(value)
    try:
        re.compile(pattern, re.ASCII)
    except (re.error, OverflowError, ValueError) as error:
        raise InputError(f"{quoted(pattern)} is not a regular expression: {error}") from None
    return pattern
