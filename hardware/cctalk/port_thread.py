"""The thread that owns a ccTalk port."""

import contextlib
import threading
import time

import serial

from hardware.cctalk.bus import Bus
from hardware.coins import Port
from hardware.coins.port import PORT_ERRORS, open_port, trouble, unplugged

RETRY_SECONDS = 0.25
WRITE_SECONDS = 1.0


class PortThread:
    """The port is tried once before `start`, so a missing one is known from the first."""

    def __init__(self, port: Port, bus: Bus) -> None:
        self._settings = port
        self._bus = bus
        self._port_lock = threading.Lock()
        self._port: serial.Serial | None = None
        self._thread = threading.Thread(target=self._run, name=port.path, daemon=True)

    def start(self) -> None:
        self._connect()
        self._thread.start()

    def wake(self) -> None:
        """A driver has been given something to do."""
        with self._port_lock, contextlib.suppress(*PORT_ERRORS):
            if self._port:
                self._port.cancel_read()

    def stop(self) -> None:
        self._bus.close()
        self.wake()

    def join(self) -> None:
        self._thread.join()

    def _run(self) -> None:
        while not self._bus.finished:
            if port := self._port or self._connect():
                try:
                    self._serve(port)
                except PORT_ERRORS:
                    self._bus.report_port(unplugged(self._settings))
                with self._port_lock, contextlib.suppress(*PORT_ERRORS):
                    self._port = None
                    port.close()
            self._bus.step()  # with no port, a payout still needs its answer
            if not self._bus.finished:
                time.sleep(RETRY_SECONDS)

    def _serve(self, port: serial.Serial) -> None:
        port.write_timeout = WRITE_SECONDS
        heard = b""
        while True:
            if request := self._bus.step(heard):
                port.reset_input_buffer()
                port.write(request)
            if self._bus.finished:
                return
            port.timeout = max(0.0, self._bus.due - time.monotonic())
            heard = port.read(1)
            heard += port.read(port.in_waiting)

    def _connect(self) -> serial.Serial | None:
        try:
            port = open_port(self._settings)
        except PORT_ERRORS as error:
            self._bus.report_port(trouble(self._settings, error))
            return None
        with self._port_lock:
            self._port = port
        self._bus.report_port("")
        return port
