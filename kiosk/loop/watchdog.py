"""Tells systemd that the cabinet is up, and still alive. Does nothing outside systemd."""

import os
import socket
from contextlib import suppress

FEEDS_A_PERIOD = 4


class Watchdog:
    def __init__(self) -> None:
        self._address = os.environ.get("NOTIFY_SOCKET", "")
        self._interval = _period() / FEEDS_A_PERIOD
        self._due = 0.0

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self, now: float) -> None:
        if self._interval and now >= self._due:
            self._due = now + self._interval
            self._send(b"WATCHDOG=1")

    def _send(self, notice: bytes) -> None:
        if not self._address:
            return
        address = "\0" + self._address[1:] if self._address[0] == "@" else self._address
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(notice, socket.MSG_DONTWAIT, address)


def _period() -> float:
    """The watchdog's period in seconds. 0 if there is none, or it is another process's."""
    microseconds, own = os.environ.get("WATCHDOG_USEC", ""), str(os.getpid())
    watched = os.environ.get("WATCHDOG_PID", own) == own
    return float(microseconds) / 1e6 if watched and microseconds.isdecimal() else 0.0
