"""The thread that owns the port of an acceptor that only ever sends."""

import contextlib
import threading
import time
from collections.abc import Callable
from typing import Protocol

import serial

from hardware.coins import ByteAcceptor, Sender
from hardware.coins.byte import ByteDecoder
from hardware.coins.line import LineDecoder
from hardware.coins.port import PORT_ERRORS, open_port, trouble, unplugged
from hardware.signals import Coin, Emit
from hardware.tilt import Cause, Tilt

RETRY_SECONDS = 0.25


class Decoder(Protocol):
    def feed(self, data: bytes, now: float) -> list[int]: ...


class Listener:
    """The port is tried once before this returns, so a missing device is known from the start."""

    def __init__(
        self,
        name: str,
        acceptor: Sender,
        emit: Emit,
        unlisted: Callable[[int | str], None] = lambda code: None,
    ) -> None:
        self._unlisted = unlisted
        self._name = name
        self._acceptor = acceptor
        self._emit = emit
        self._tilt = Tilt(name, emit)
        self._closing = threading.Event()
        self._port_lock = threading.Lock()
        self._port: serial.Serial | None = None
        self._connect()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Coins that have reached the port are emitted first."""
        with self._port_lock:
            self._closing.set()
            if self._port:
                self._port.cancel_read()  # closing under a blocked read would raise there
        self._thread.join()

    def _run(self) -> None:
        while self._port or not self._closing.wait(RETRY_SECONDS):
            if port := self._port or self._connect():
                try:
                    self._listen(port)
                except PORT_ERRORS:
                    self._tilt.show(Cause.PORT, unplugged(self._acceptor.port))
                with self._port_lock, contextlib.suppress(*PORT_ERRORS):
                    self._port = None
                    port.close()

    def _listen(self, port: serial.Serial) -> None:
        decoder = _decoder_for(self._acceptor, self._unlisted)

        def take(count: int) -> None:
            if data := port.read(count):
                for credits in decoder.feed(data, time.monotonic()):
                    self._emit(Coin(self._name, credits))

        while not self._closing.is_set():
            take(max(1, port.in_waiting))
        for _ in range(2):  # a pending cancel_read ends the first of these early
            take(port.in_waiting)

    def _connect(self) -> serial.Serial | None:
        try:
            port = open_port(self._acceptor.port)
        except PORT_ERRORS as error:
            self._tilt.show(Cause.PORT, trouble(self._acceptor.port, error))
            return None
        with self._port_lock:
            self._port = port
        self._tilt.clear(Cause.PORT)
        return port


def _decoder_for(acceptor: Sender, unlisted: Callable[[int | str], None]) -> Decoder:
    if isinstance(acceptor, ByteAcceptor):
        return ByteDecoder(acceptor.coins, acceptor.frame, unlisted)
    return LineDecoder(acceptor.coins, acceptor.pattern, unlisted)
