"""`kiosk emulate byte`."""

from argparse import ArgumentParser, Namespace
from typing import Self

from hardware.byte.driver import encode
from hardware.byte.settings import ByteFraming
from hardware.emulator import EmulatedPort, Emulator
from kiosk.errors import InputError, pick, quoted


class ByteEmulator(Emulator):
    def __init__(self, frame: ByteFraming) -> None:
        self._frame = frame

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        frames = ", ".join(ByteFraming)
        parser.add_argument("--frame", default=ByteFraming.PLAIN, help=f"byte: {frames}")

    @classmethod
    def from_options(cls, options: Namespace) -> Self:
        return cls(pick("frame", options.frame, ByteFraming))

    def obey(self, port: EmulatedPort, command: str, rest: str) -> None:
        if not (rest.isascii() and rest.isdigit() and len(rest) <= 3 and int(rest) <= 255):
            raise InputError(f"cannot send {quoted(rest)}: a code is a whole number from 0 to 255")
        port.send(encode(int(rest), self._frame))
