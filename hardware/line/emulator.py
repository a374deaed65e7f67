"""`kiosk emulate line`."""

from argparse import ArgumentParser, Namespace
from typing import Self

from hardware.emulator import EmulatedPort, Emulator
from kiosk.errors import InputError, quoted

TEMPLATE = "COIN:{}"


class LineEmulator(Emulator):
    noise = b"\xff\xfe\x00IN:5\r\n[READY] Insert a coin...\r\nERR:Unknown pulses 3\r\n"

    def __init__(self, template: str = TEMPLATE) -> None:
        self._template = template

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        about = "line: the text, with {} for the code"
        parser.add_argument("--template", default=TEMPLATE, help=about)

    @classmethod
    def from_options(cls, options: Namespace) -> Self:
        return cls(options.template)

    def obey(self, port: EmulatedPort, command: str, rest: str) -> None:
        try:
            port.send(self._template.replace("{}", rest).encode() + b"\r\n")
        except UnicodeError as error:
            raise InputError(f"cannot send {quoted(rest)}: {error}") from None
