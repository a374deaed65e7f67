"""The device's end of a pty, which can be unplugged and plugged back in."""

import contextlib
import os
import select
import termios
import time
import tty
from pathlib import Path

DRAIN_SECONDS = 1.0
SETTLE_SECONDS = 0.01


class EmulatorPty:
    """A pty. Each plugging may give it a new name, so give `link` for a path that lasts."""

    def __init__(self, link: Path | None = None) -> None:
        self._link = link
        self._ends: tuple[int, int] | None = None
        self.path = ""
        self.plug()

    def plug(self) -> None:
        if self._ends:
            return
        if self._link and self._link.exists() and not self._link.resolve().is_char_device():
            raise FileExistsError(f"{self._link} already exists, and is not a link to a port")
        # The host's end is held open, or the pty would die whenever the host closed it.
        device, host = os.openpty()
        try:
            tty.setraw(host)
            os.set_blocking(device, False)
            if self._link:
                if self._link.is_symlink():
                    self._link.unlink()
                self._link.symlink_to(os.ttyname(host))
        except OSError:
            os.close(device)
            os.close(host)
            raise
        self._ends = device, host
        self.path = str(self._link.absolute()) if self._link else os.ttyname(host)

    def unplug(self) -> None:
        if not self._ends:
            return
        _, host = self._ends
        self._drain(host)
        with contextlib.suppress(OSError):  # something else may have taken the link's place
            if self._link and self._link.readlink() == Path(os.ttyname(host)):
                self._link.unlink()
        for end in self._ends:
            os.close(end)
        self._ends = None

    close = unplug

    def send(self, data: bytes) -> None:
        """Writes to the host. As on a real wire, bytes that nobody takes are lost."""
        while self._ends and data and select.select([], self._ends[:1], [], DRAIN_SECONDS)[1]:
            with contextlib.suppress(BlockingIOError):
                data = data[os.write(self._ends[0], data) :]

    def receive(self, seconds: float) -> bytes:
        """What the host has sent, waiting at most so long for it to begin."""
        if select.select(self._ends[:1] if self._ends else [], [], [], seconds)[0] and self._ends:
            with contextlib.suppress(BlockingIOError):
                self._leave_something_to_change(self._ends[1])
                return os.read(self._ends[0], 4096)
        return b""

    @staticmethod
    def _leave_something_to_change(host: int) -> None:
        """A pty keeps CREAD set, so a host that clears it gets EINVAL unless it changes more."""
        inputs, outputs, control, *rest = termios.tcgetattr(host)
        if not control & termios.CLOCAL:
            termios.tcsetattr(
                host, termios.TCSANOW, [inputs, outputs, control | termios.CLOCAL, *rest]
            )

    @staticmethod
    def _drain(host: int) -> None:
        """Closing a pty throws away unread bytes, so the host gets a moment to read them."""
        deadline = time.monotonic() + DRAIN_SECONDS
        time.sleep(SETTLE_SECONDS)
        while select.select([host], [], [], 0)[0] and time.monotonic() < deadline:
            time.sleep(SETTLE_SECONDS)
