"""The service menu's jobs that reach beyond the cabinet: the clock, the power and a USB stick.

An installed cabinet has no right to do any of them. It asks `hardware.system.root_helper`,
which systemd starts as root for each request.
"""

import json
import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from hardware.system import sticks
from hardware.system.requests import DONE, Refused, RootRequest
from kiosk.text import Text, joined, tr

__all__ = ["Refused", "System"]

SOCKET = Path("/run/card-cabinet-steward.socket")
TIMEOUT_SECONDS = 60.0  # a slow stick takes this long to flush
ROLL_BACK_SECONDS = 600.0  # it first tries the release, which works out every game's odds
NO_ANSWER = tr("The system did not answer. Run sudo kiosk doctor to see why.")


class System:
    """Does the jobs. Each method waits for its own, perhaps seconds, and raises only Refused."""

    def __init__(self, installed: bool) -> None:
        self._installed = installed

    def set_clock(self, when: datetime) -> None:
        """Sets the clock to a local time."""
        self._only_if_installed(tr("Only an installed cabinet can set the clock."))
        self._ask(f"{RootRequest.SET_CLOCK} {when.astimezone().isoformat(timespec='seconds')}")

    def shut_down(self) -> None:
        self._only_if_installed(tr("Only an installed cabinet can shut down."))
        self._ask(RootRequest.SHUT_DOWN)

    def restart(self) -> None:
        self._only_if_installed(tr("Only an installed cabinet can restart."))
        self._ask(RootRequest.RESTART)

    def roll_back(self) -> None:
        """Goes back to the previous release. Unless that fails, the caller is stopped first."""
        self._only_if_installed(tr("Only an installed cabinet can roll back."))
        with _connect() as line:
            line.settimeout(ROLL_BACK_SECONDS)
            _exchange(line, RootRequest.ROLL_BACK)

    @contextmanager
    def usb_stick(self, to_write: bool = True) -> Iterator[Path]:
        """The top folder of a stick, which is flushed and safe to pull on leaving."""
        if not self._installed:
            yield sticks.mounted_by_desktop(to_write)
            if to_write and hasattr(os, "sync"):
                os.sync()
            return
        with _connect() as line:  # if the line drops instead, the helper still unmounts
            request = RootRequest.MOUNT_STICK if to_write else RootRequest.READ_STICK
            yield Path(_exchange(line, request))
            _exchange(line, RootRequest.RELEASE_STICK)

    def _only_if_installed(self, refusal: str) -> None:
        if not self._installed:
            raise Refused(joined(" ", (refusal, tr("Use this computer's own menu."))))

    def _ask(self, request: str) -> None:
        with _connect() as line:
            _exchange(line, request)


def _connect() -> socket.socket:
    line = socket.socket(socket.AF_UNIX)
    line.settimeout(TIMEOUT_SECONDS)
    try:
        line.connect(str(SOCKET))
    except OSError:
        line.close()
        raise Refused(NO_ANSWER) from None
    return line


def _exchange(line: socket.socket, request: str) -> str:
    try:
        line.sendall(f"{request}\n".encode())
        with line.makefile(encoding="utf-8") as replies:
            verdict, _, detail = replies.readline().strip().partition(" ")
    except OSError:
        raise Refused(NO_ANSWER) from None
    if verdict != DONE:
        raise Refused(Text(json.loads(detail)) if detail else NO_ANSWER)
    return detail
