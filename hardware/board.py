"""What kind of computer this is."""

import re
import sys
from pathlib import Path

MODEL_FILE = Path("/proc/device-tree/model")
MOUNTS_FILE = Path("/proc/self/mounts")
FORGETFUL_FILE_SYSTEMS = ("overlay", "tmpfs", "ramfs")
BEFORE_PI_4 = re.compile(rb"Raspberry Pi (2|3|Zero|Compute Module [03])")


def is_raspberry_pi() -> bool:
    return b"Raspberry Pi" in _model()


def is_slow_pi() -> bool:
    """A Pi 3, a Zero 2 W, or another with their chip."""
    return bool(BEFORE_PI_4.search(_model()))


def is_32_bit() -> bool:
    """Whether this Python is: a 32-bit Raspberry Pi OS may have a 64-bit kernel."""
    return sys.maxsize < 2**32


def forgets_at_reboot(folder: Path) -> bool:
    """Whether a folder is kept in memory, as under raspi-config's overlay file system."""
    try:
        mounts = [line.split() for line in MOUNTS_FILE.read_text(errors="replace").splitlines()]
    except OSError:
        return False
    kinds = {Path(point.replace("\\040", " ")): kind for _, point, kind, *_ in mounts}
    real = folder.resolve()
    nearest = next((kinds[path] for path in (real, *real.parents) if path in kinds), None)
    return nearest in FORGETFUL_FILE_SYSTEMS


def _model() -> bytes:
    try:
        return MODEL_FILE.read_bytes()
    except OSError:
        return b""
