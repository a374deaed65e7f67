"""The keys of `protocol = "byte"`."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Self

from hardware.acceptor import AcceptorDriver, DriverContext
from hardware.serial_port.settings import SerialAcceptorSettings, read_coins, read_port
from kiosk.fields import Fields, choice, whole
from kiosk.text import tr

if TYPE_CHECKING:
    from hardware.emulator import Emulator

HEADER = 0xAA
LOWEST_CODE, HIGHEST_CODE = 1, 254  # a floating or broken line reads as 0 or 255


class ByteFraming(StrEnum):
    PLAIN = "plain"
    HEADER = "header"
    CHECKED = "checked"


@dataclass(frozen=True)
class ByteSettings(SerialAcceptorSettings[int]):
    protocol = "byte"
    listing_order = 10

    frame: ByteFraming = ByteFraming.PLAIN

    @classmethod
    def read(cls, fields: Fields) -> Self:
        port = read_port(fields, usual_baud=4800)
        frame = fields.get("frame", choice("frame", ByteFraming), ByteFraming.PLAIN)
        return cls(port, read_coins(fields, _code), frame)

    def open(self, context: DriverContext) -> AcceptorDriver:
        from hardware.byte.driver import ByteDriver

        return ByteDriver(context.name, self, context.emit)

    @classmethod
    def emulator_class(cls) -> "type[Emulator]":
        from hardware.byte.emulator import ByteEmulator

        return ByteEmulator

    def advice_on_code(self, code: int | str) -> str:
        if self.frame is not ByteFraming.PLAIN or code != HEADER:
            return ""
        return tr(
            'Code {code} usually starts a frame. Try frame = "checked" or "header" in the config.',
            code=code,
        )


def _code(key: str) -> int:
    in_hex = re.fullmatch(r"0[xX][0-9a-fA-F]{1,2}", key)
    return whole(LOWEST_CODE, HIGHEST_CODE)(int(key, 16) if in_hex else key)
