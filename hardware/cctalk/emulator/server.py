"""The thread that puts an emulated bus on a pty."""

import threading
from pathlib import Path

from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.serial_port.emulator_pty import EmulatorPty

TICK_SECONDS = 0.02


class BusServer:
    """Answers on an EmulatorPty, for which it stands in. It outlives any number of hosts."""

    def __init__(self, bus: EmulatedBus, link: Path | None = None) -> None:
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
        self._thread = threading.Thread(target=self._run, name="ccTalk emulator", daemon=True)
        self._thread.start()

    def _stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._port.send(self.bus.feed(self._port.receive(TICK_SECONDS)))
            self.bus.advance()
