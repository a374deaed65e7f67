"""Running the system's own programs, with their output in view."""

import os
import shlex
import subprocess
from pathlib import Path

from kiosk.errors import InputError


def run(*command: str | Path, advice: str = "Mend what it reports above") -> None:
    words = list(map(str, command))
    # The clone is on the installer's own path, and must not pass for an installed copy.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    environment["DEBIAN_FRONTEND"] = "noninteractive"
    if subprocess.run(words, stdin=subprocess.DEVNULL, env=environment, check=False).returncode:
        raise InputError(f"this failed: {shlex.join(words)}\n{advice}, and run this again.")


def ask(*command: str) -> str:
    """What it prints, whether or not it succeeds. Empty if there is no such program."""
    try:
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    except FileNotFoundError:
        return ""
