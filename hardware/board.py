"""What kind of computer this is."""

from pathlib import Path

MODEL_FILE = Path("/proc/device-tree/model")
MOUNTS_FILE = Path("/proc/self/mounts")
FORGETFUL_FILE_SYSTEMS = ("overlay", "tmpfs", "ramfs")


def is_raspberry_pi() -> bool:
    try:
        return b"Raspberry Pi" in MODEL_FILE.read_bytes()
    except OSError:
        return False


def forgets_at_reboot(folder: Path) -> bool:
    """True under raspi-config's overlay file system, for one."""
    try:
        mounts = [line.split() for line in MOUNTS_FILE.read_text(errors="replace").splitlines()]
    except OSError:
        return False
    kinds = {Path(point.replace("\\040", " ")): kind for _, point, kind, *_ in mounts}
    real = folder.resolve()
    nearest = next((kinds[path] for path in (real, *real.parents) if path in kinds), None)
    return nearest in FORGETFUL_FILE_SYSTEMS
