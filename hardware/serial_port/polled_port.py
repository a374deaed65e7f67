"""The thread of a port whose one device is written to at a steady pace."""

import contextlib
import threading
import time
from typing import Protocol

import serial

from hardware.fault_reporter import Cause, FaultReporter
from hardware.serial_port.opening import PORT_ERRORS, open_port, unplugged, why_not_open
from hardware.serial_port.settings import Port

TURN_SECONDS = 0.1
RETRY_SECONDS = 0.25
WRITE_SECONDS = 1.0
MOST_READ = 4096  # in a turn, so that a device that chatters costs little


class Dialogue(Protocol):
    """The host's side of a protocol. It has no port, and never waits."""

    faults: FaultReporter
    closing: bool

    def connected(self) -> None:
        """The port has been opened, or opened again."""

    def say(self) -> bytes | None:
        """What to send this turn, which may be empty. None ends it, soon after `closing`."""

    def hear(self, data: bytes) -> None:
        """Whatever came in during the turn."""


class PolledPort:
    """Runs a dialogue, and opens the port again if it goes."""

    def __init__(self, settings: Port, dialogue: Dialogue) -> None:
        self._settings = settings
        self._dialogue = dialogue
        self._faults = dialogue.faults
        self._port: serial.Serial | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name=settings.path, daemon=True)

    def connect(self) -> None:
        """Tries the port. Called before `start`, it makes a missing device known at once."""
        try:
            self._port = open_port(self._settings, timeout=0, write_timeout=WRITE_SECONDS)
        except PORT_ERRORS as error:
            self._faults.show(Cause.PORT, why_not_open(self._faults.title, self._settings, error))
        else:
            self._dialogue.connected()
            self._faults.clear(Cause.PORT)

    def start(self) -> None:
        self._thread.start()

    def close(self, timeout: float | None = None) -> None:
        self._dialogue.closing = True
        self._closing.set()
        self._thread.join(timeout)

    def _run(self) -> None:
        while True:
            if not self._port:
                self.connect()
            if port := self._port:
                self._serve(port)
                self._port = None
                with contextlib.suppress(*PORT_ERRORS):
                    port.close()
            if self._closing.wait(RETRY_SECONDS):
                return

    def _serve(self, port: serial.Serial) -> None:
        try:
            while (message := self._dialogue.say()) is not None:
                if message:
                    port.write(message)
                time.sleep(TURN_SECONDS)
                self._dialogue.hear(port.read(MOST_READ))
        except PORT_ERRORS:
            self._faults.show(Cause.PORT, unplugged(self._faults.title, self._settings))
            with contextlib.suppress(*PORT_ERRORS):
                port.reset_output_buffer()  # or closing waits for a device that takes nothing
