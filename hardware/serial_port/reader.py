"""The driver of an acceptor that only ever sends: a thread that reads its port."""

import contextlib
import math
import threading
import time
from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol, TypeVar

import serial

from hardware.acceptor import AcceptorDriver, Learner
from hardware.fault_reporter import Cause, FaultReporter
from hardware.serial_port.opening import PORT_ERRORS, open_port, unplugged, why_not_open
from hardware.serial_port.settings import SerialAcceptorSettings
from hardware.signals import Coin, Emit, Lost
from kiosk.text import tr

SettingsT = TypeVar("SettingsT", bound=SerialAcceptorSettings[Any])
RETRY_SECONDS = 0.25
CLOSING_SECONDS = 2.0  # for the lines still waiting, which a slow pattern could take minutes over


class Decoder(Protocol):
    def feed(self, data: bytes, now: float) -> list[int]:
        """The amount of each coin that these bytes complete."""


class SerialReader(AcceptorDriver, ABC, Generic[SettingsT]):
    """Feeds a port's bytes to the protocol's decoder, and opens the port again if it goes.

    The port is tried once at the start, so that a missing device is known at once.
    """

    def __init__(self, name: str, acceptor: SettingsT, emit: Emit) -> None:
        self._learner: Learner | None = None
        self._name = name
        self._acceptor = acceptor
        self._emit = emit
        self._faults = FaultReporter(name, emit)
        self._closing = threading.Event()
        self._give_up_at = math.inf
        self._decoding_seconds = 0.0
        self._port_lock = threading.Lock()
        self._port: serial.Serial | None = None
        self._connect()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    @abstractmethod
    def _open_decoder(self) -> contextlib.AbstractContextManager[Decoder]:
        """A fresh one, for each time that the port is opened."""

    def learn(self, learner: Learner | None) -> None:
        self._learner = learner

    def close(self) -> None:
        with self._port_lock:
            self._give_up_at = time.monotonic() + CLOSING_SECONDS
            self._closing.set()
            if self._port:
                self._port.cancel_read()  # closing under a blocked read would raise there
        self._thread.join()

    def _run(self) -> None:
        while self._port or not self._closing.wait(RETRY_SECONDS):
            if port := self._port or self._connect():
                try:
                    self._read_port(port)
                except PORT_ERRORS:
                    self._faults.show(
                        Cause.PORT, unplugged(self._faults.title, self._acceptor.port)
                    )
                with self._port_lock, contextlib.suppress(*PORT_ERRORS):
                    self._port = None
                    port.close()

    def _read_port(self, port: serial.Serial) -> None:
        with self._open_decoder() as decoder:
            while not self._closing.is_set():
                self._decode(decoder, port.read(max(1, port.in_waiting)))
            for _ in range(2):  # a pending cancel_read ends the first of these early
                self._decode(decoder, port.read(port.in_waiting))

    def _decode(self, decoder: Decoder, data: bytes) -> None:
        # This clock stops while the decoder works, or a slow match would pass for a pause.
        now = time.monotonic() - self._decoding_seconds
        for piece in data.splitlines(keepends=True):
            if time.monotonic() > self._give_up_at:
                text = tr(
                    "{device} still had unread lines when it was stopped. "
                    "Any money in them was not credited.",
                    device=self._faults.title,
                )
                self._emit(Lost(self._name, text))
                break
            for amount in decoder.feed(piece, now):
                self._emit(Coin.worth(self._name, amount))
        self._decoding_seconds = time.monotonic() - now

    def _report_unlisted(self, code: int | str) -> None:
        if learner := self._learner:
            learner(code)

    def _connect(self) -> serial.Serial | None:
        try:
            port = open_port(self._acceptor.port)
        except PORT_ERRORS as error:
            self._faults.show(
                Cause.PORT, why_not_open(self._faults.title, self._acceptor.port, error)
            )
            return None
        with self._port_lock:
            self._port = port
        self._faults.clear(Cause.PORT)
        return port
