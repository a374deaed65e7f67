"""What the `byte` and `line` acceptors put on the wire."""

from dataclasses import dataclass

from hardware.coins import Frame, byte


@dataclass(frozen=True)
class ByteSender:
    frame: Frame = Frame.PLAIN

    def coin(self, code: str) -> bytes:
        if not (code.isascii() and code.isdigit() and len(code) <= 3 and int(code) <= 255):
            raise ValueError("a code is a whole number from 0 to 255")
        return byte.encode(int(code), self.frame)

    def noise(self) -> bytes:
        return b"\xff\x00\xff\xff"


@dataclass(frozen=True)
class LineSender:
    template: str = "COIN:{}"

    def coin(self, code: str) -> bytes:
        return self.template.replace("{}", code).encode() + b"\r\n"

    def noise(self) -> bytes:
        return b"\xff\xfe\x00IN:5\r\n[READY] Insert a coin...\r\nERR:Unknown pulses 3\r\n"
