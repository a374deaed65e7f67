"""The thread that puts an emulated bus on a pty."""

import threading
from pathlib import Path

from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.serial_port.cable import Cable

TICK_SECONDS = 0.02


class BusServer:
    """Answers on a Cable, for which it stands in. It outlives any number of hosts."""

    def __init__(self, bus: EmulatedBus, link: Path | None = None) -> None:
        self.bus = bus
        self._cable = Cable(link)
        self._start()

    @property
    def path(self) -> str:
        return self._cable.path

    def send(self, data: bytes) -> None:
        self._cable.send(data)

    def plug(self) -> None:
        self._stop()
        try:
            self._cable.plug()
        finally:
            self._start()

    def unplug(self) -> None:
        """Pulls the cable. The devices keep their power, so a payout goes on."""
        self._stop()
        self._cable.unplug()
        self._start()

    def close(self) -> None:
        self._stop()
        self._cable.unplug()

    def _start(self) -> None:
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="ccTalk emulator", daemon=True)
        self._thread.start()

    def _stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._cable.send(self.bus.feed(self._cable.receive(TICK_SECONDS)))
            self.bus.advance()
