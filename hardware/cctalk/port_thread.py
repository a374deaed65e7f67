"""The thread that owns a ccTalk port."""

import contextlib
import threading
import time
from functools import partial

import serial

from hardware.acceptor import SharedPort
from hardware.cctalk.bus import Bus
from hardware.cctalk.driver_base import BusDriver
from hardware.serial_port.opening import PORT_ERRORS, open_port, unplugged, why_not_open
from hardware.serial_port.settings import Port

RETRY_SECONDS = 0.25
WRITE_SECONDS = 1.0


class PortThread:
    """Runs the bus of its `drivers`. `start` tries the port, so a missing one is known at once."""

    def __init__(self, port: Port) -> None:
        self._settings = port
        self.drivers: list[BusDriver] = []
        self._port_lock = threading.Lock()
        self._port: serial.Serial | None = None
        self._thread = threading.Thread(target=self._run, name=port.path, daemon=True)

    def start(self) -> None:
        self._bus = Bus(self.drivers, time.monotonic)
        self._connect()
        self._thread.start()

    def wake(self) -> None:
        """Ends the wait for bytes, as a driver has been given something to do."""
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
                    self._bus.report_port(partial(unplugged, port=self._settings))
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
            self._bus.report_port(partial(why_not_open, port=self._settings, error=error))
            return None
        with self._port_lock:
            self._port = port
        self._bus.report_port(None)
        return port


def attach(driver: BusDriver, port: Port, shared_ports: dict[Port, SharedPort]) -> None:
    """Puts a driver on its port's thread, which is made for the first one."""
    thread = shared_ports.setdefault(port, PortThread(port))
    assert isinstance(thread, PortThread)
    thread.drivers.append(driver)
