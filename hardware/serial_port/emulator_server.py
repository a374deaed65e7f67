"""The thread that puts an emulated device, or a bus of them, on a pty."""

import threading
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from hardware.serial_port.emulator_pty import EmulatorPty

TICK_SECONDS = 0.02


class Answering(Protocol):
    def feed(self, data: bytes) -> bytes:
        """What the host hears after sending this."""

    def advance(self) -> None:
        """Does whatever has come due."""


Bus = TypeVar("Bus", bound=Answering)


class EmulatorServer(Generic[Bus]):
    """Answers on an EmulatorPty, for which it stands in. It outlives any number of hosts."""

    def __init__(self, bus: Bus, link: Path | None = None) -> None:
        self.bus = bus
        self._port = EmulatorPty(link)
        self._start()

    @property
    def path(self) -> str:
        return self._port.path

    def send(self, data: bytes) -> None:
        self._port.send(data)

    def plug(self) -> None:
        self._stop()
        try:
            self._port.plug()
        finally:
            self._start()

    def unplug(self) -> None:
        """Pulls the cable. The devices keep their power, so a payout goes on."""
        self._stop()
        self._port.unplug()
        self._start()

    def close(self) -> None:
        self._stop()
        self._port.unplug()

    def _start(self) -> None:
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="emulator", daemon=True)
        self._thread.start()

    def _stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._port.send(self.bus.feed(self._port.receive(TICK_SECONDS)))
            self.bus.advance()
