"""The service menu's jobs that reach beyond the cabinet: the clock, the power and a USB stick.

An installed cabinet has no right to do any of them. It asks `hardware.system.steward`, which
systemd starts as root for each request.
"""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from hardware.system import sticks
from hardware.system.requests import DONE, Refused, Request

__all__ = ["Refused", "System"]

SOCKET = Path("/run/card-cabinet-steward.socket")
TIMEOUT_SECONDS = 60.0  # a slow stick takes this long to flush
NO_STEWARD = "The system did not answer. Run sudo kiosk doctor to see why."


class System:
    """Every method waits for its job, which may take seconds, and raises only Refused."""

    def __init__(self, installed: bool) -> None:
        self._installed = installed

    def set_clock(self, when: datetime) -> None:
        """`when` is local time."""
        self._only_if_installed("set the clock")
        self._ask(f"{Request.SET_CLOCK} {when.astimezone().isoformat(timespec='seconds')}")

    def shut_down(self) -> None:
        self._only_if_installed("shut down")
        self._ask(Request.SHUT_DOWN)

    def restart(self) -> None:
        self._only_if_installed("restart")
        self._ask(Request.RESTART)

    @contextmanager
    def usb_stick(self) -> Iterator[Path]:
        """The top folder of a writable stick, which is flushed and safe to pull on leaving."""
        if not self._installed:
            folder = sticks.mounted_by_desktop()
            yield folder
            if hasattr(os, "sync"):
                os.sync()
            return
        with _steward() as line:  # if the line drops instead, the steward still unmounts
            yield Path(_exchange(line, Request.MOUNT_STICK))
            _exchange(line, Request.RELEASE_STICK)

    def _only_if_installed(self, job: str) -> None:
        if not self._installed:
            raise Refused(f"Only an installed cabinet can {job}. Use this computer's own menu.")

    def _ask(self, request: str) -> None:
        with _steward() as line:
            _exchange(line, request)


def _steward() -> socket.socket:
    line = socket.socket(socket.AF_UNIX)
    line.settimeout(TIMEOUT_SECONDS)
    try:
        line.connect(str(SOCKET))
    except OSError:
        line.close()
        raise Refused(NO_STEWARD) from None
    return line


def _exchange(line: socket.socket, request: str) -> str:
    try:
        line.sendall(f"{request}\n".encode())
        with line.makefile(encoding="utf-8") as replies:
            verdict, _, detail = replies.readline().strip().partition(" ")
    except OSError:
        raise Refused(NO_STEWARD) from None
    if verdict != DONE:
        raise Refused(detail or NO_STEWARD)
    return detail
