"""The cabinet that the doctor checks, and the computer under it."""

import os
import subprocess
from pathlib import Path

from msgspec import Struct

from hardware import board
from kiosk.ledger.file_names import LOCK_NAME
from kiosk.settings import default_paths
from kiosk.settings.default_paths import APP
from kiosk.settings.model import Settings

UNIT = f"{APP}.service"
TIMEOUT_SECONDS = 60


class CheckedSystem(Struct, frozen=True):
    settings: Settings
    config: Path
    data: Path
    installed: bool  # so it runs under the unit, and not as whoever is asking
    on_pi: bool
    root: Path = Path("/")  # of /proc, /sys, /dev, /etc and /boot

    @classmethod
    def here(
        cls, settings: Settings, config: Path | None, data: Path, installed: bool = False
    ) -> "CheckedSystem":
        """This computer. It also counts as installed if `data` is the unit's folder."""
        config = config or default_paths.default_config()
        installed = installed or default_paths.is_installed_data(data)
        return cls(settings, config, data, installed, board.is_raspberry_pi())

    def read(self, path: str | Path) -> str:
        """A file's text, or empty if it cannot be read."""
        try:
            return (self.root / str(path).lstrip("/")).read_text(errors="replace")
        except OSError:
            return ""

    def find(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern.lstrip("/")))

    def read_all(self, pattern: str) -> dict[Path, str]:
        return {path: self.read(path.relative_to(self.root)).strip() for path in self.find(pattern)}

    @property
    def running(self) -> bool:
        """Whether the kernel lists its lock. To try the lock could turn a starting cabinet away."""
        try:
            lock = (self.data / LOCK_NAME).stat()
        except OSError:
            return False
        return f":{lock.st_ino} " in self.read("/proc/locks")

    @property
    def edit_config(self) -> str:
        return self.as_owner(f"nano {self.config}")

    def as_owner(self, command: str) -> str:
        return f"sudo {command}" if self.installed else command

    def unit(self, name: str, unit: str = UNIT) -> str:
        """One of systemd's properties of the cabinet, or of another unit."""
        return ask("systemctl", "show", "--value", "--property", name, unit).stdout.strip()


def ask(*command: str, **environment: str) -> subprocess.CompletedProcess[str]:
    """Runs a program. One that is missing or hangs has failed, like any other."""
    try:
        return subprocess.run(
            command,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, 1, "", str(error))
