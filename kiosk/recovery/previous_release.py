"""The release that the last upgrade replaced, and whether it could run today's cabinet.

The installer uses this too, so it imports nothing beyond the standard library.
"""

import os
import re
import subprocess
import time
from pathlib import Path

from kiosk.errors import InputError
from kiosk.settings.default_paths import CURRENT_NAME, PREVIOUS_NAME
from kiosk.text import tr

SYSTEM_FILES_NAME = "system-files.json"  # in a release: the units and so on that it ran with
MOST_FAULTS = 8
NONE_KEPT = tr("No previous release is kept. One is kept from the next upgrade on.")


def find(home: Path) -> Path | None:
    """Its folder, if it is whole. `home` is where the releases are installed."""
    previous = (home / PREVIOUS_NAME).resolve()
    whole = (previous / SYSTEM_FILES_NAME).is_file() and (previous / "bin/python").exists()
    return previous if whole and previous != (home / CURRENT_NAME).resolve() else None


def describe(release: Path) -> str:
    """Its version, and the date that tells two builds of one version apart."""
    infos = release.glob("lib/*/site-packages/card_cabinet-*.dist-info")
    version = next((info.stem.partition("-")[2] for info in infos), "?")
    built = time.localtime((release / "bin/python").lstat().st_mtime)
    return tr("{version}, installed {date}", version=version, date=time.strftime("%Y-%m-%d", built))


def try_out(release: Path, config: Path, data: Path, user: str | None = None) -> None:
    """Raises InputError unless it opens both. Root names the `user` to run its code as."""
    if complaint := _complaint(release, user, "check", "--config", config):
        raise InputError(
            tr(
                "The previous release cannot load today's settings, so nothing was changed."
                " Take out of the config what it does not know. It says: {complaint}",
                complaint=complaint,
            )
        )
    if complaint := _complaint(release, user, "meters", "--config", config, "--data", data):
        raise InputError(
            tr(
                "The previous release cannot open today's books, so nothing was changed. Stay on"
                " this release, or see docs/recovery.md to go back with an older backup."
                " It says: {complaint}",
                complaint=complaint,
            )
        )


def _complaint(release: Path, user: str | None, *words: str | Path) -> str:
    """The causes that one of its commands fails with, less their advice. Empty if it works."""
    done = subprocess.run(
        (release / "bin/python", "-I", "-m", "kiosk", *words),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        cwd="/",
        env={"PATH": os.defpath} if user else None,
        user=user,
        group=user,
        extra_groups=[] if user else None,
        check=False,
    )
    lines = done.stderr.decode(errors="replace").splitlines() or [f"exit {done.returncode}"]
    faults = [line for line in lines if line.startswith("kiosk: ")][:MOST_FAULTS] or lines[-1:]
    causes = (re.split("[.;] ", re.sub(r"^kiosk: (\S+:\d+: )?", "", line))[0] for line in faults)
    return "; ".join(causes) if done.returncode else ""
