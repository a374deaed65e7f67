"""What a protocol implements for `kiosk emulate`: a stand-in for its device, on a pty."""

from abc import ABC, abstractmethod
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import ClassVar, Protocol, Self


class EmulatedPort(Protocol):
    """The device's end of the port."""

    @property
    def path(self) -> str: ...
    def send(self, data: bytes) -> None: ...
    def plug(self) -> None: ...
    def unplug(self) -> None: ...
    def close(self) -> None: ...


class Emulator(ABC):
    """One emulated device. A bad flag or command raises InputError."""

    commands: ClassVar[tuple[str, ...]] = ("coin",)
    help: ClassVar[str] = ""  # on any further commands
    noise: ClassVar[bytes] = b"\xff\x00\xff\xff"

    @staticmethod
    @abstractmethod
    def add_arguments(parser: ArgumentParser) -> None: ...

    @classmethod
    @abstractmethod
    def from_options(cls, options: Namespace) -> Self: ...

    @abstractmethod
    def obey(self, port: EmulatedPort, command: str, rest: str) -> None:
        """Carries out one of its `commands`."""

    def open_port(self, link: Path | None) -> EmulatedPort:
        from hardware.serial_port.emulator_pty import EmulatorPty  # which Windows cannot import

        return EmulatorPty(link)
