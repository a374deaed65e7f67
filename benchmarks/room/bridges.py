"""Real `kiosk room` processes, and what they cost."""

import re
import subprocess
import sys
from pathlib import Path

from benchmarks.room.cabinets import CONFIG_NAME, DATA_NAME


class BridgeProcess:
    """A cabinet's folder and config, and its bridge once that is started."""

    def __init__(self, folder: Path, broker: str, more: str = "") -> None:
        self.folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        folder.mkdir()
        toml = f'[cabinet]\nid = "{folder.name}"\n[room]\nbroker = "{broker}"\n{more}'
        (folder / CONFIG_NAME).write_text(toml)

    def start(self) -> None:
        command = sys.executable, "-m", "kiosk", "room"
        places = "--config", self.folder / CONFIG_NAME, "--data", self.folder / DATA_NAME
        with (self.folder / "journal").open("ab") as journal:
            self._process = subprocess.Popen([*command, *places], stderr=journal)

    def close(self) -> None:
        """Kills it."""
        if self._process:
            self._process.kill()
            self._process.wait()

    @property
    def peak_megabytes(self) -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", self._read("status"))[0]) / 1024

    @property
    def cpu_seconds(self) -> float:
        return int(self._read("schedstat").split()[0]) / 1e9

    def _read(self, name: str) -> str:
        assert self._process
        return Path(f"/proc/{self._process.pid}/{name}").read_text()
