"""Whether the ledger can be written, and will be there after a reboot."""

import os
import shutil
from collections.abc import Iterator

from hardware import board
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import REBOOT, Finding, fault, ok, warning

MEGABYTE = 10**6
FULL, NEARLY_FULL = 50 * MEGABYTE, 500 * MEGABYTE
MAKE_ROOM = "sudo apt clean && sudo journalctl --vacuum-size=20M"
NO_OVERLAY = f"sudo raspi-config nonint disable_overlayfs && {REBOOT}"


def check(system: CheckedSystem) -> Iterator[Finding]:
    data = system.data
    folder = next(path for path in (data, *data.parents) if path.exists())
    if board.forgets_at_reboot(folder):
        text = f"{data} is on an overlay or in memory, so each reboot loses the ledger"
        if system.on_pi or system.installed:
            yield fault(text, NO_OVERLAY)
        else:
            yield warning(text, "give --data a folder on a disk")
    if os.statvfs(folder).f_flag & os.ST_RDONLY:
        text = f"{data} is on a read-only disk, which may be failing. Back it up, then check it"
        yield fault(text, f"sudo touch /forcefsck; {REBOOT}")
    elif not (system.installed or os.access(folder, os.W_OK)):
        yield fault(f"this user may not write to {folder}", f"sudo chown -R $USER {data}")
    free = shutil.disk_usage(folder).free
    room = f"{free // MEGABYTE:,} MB is free for {data}"
    if free < FULL:
        yield fault(f"the disk is full: {room}, and play stops when it cannot be saved", MAKE_ROOM)
    elif free < NEARLY_FULL:
        yield warning(f"only {room}, too little for an upgrade", MAKE_ROOM)
    else:
        yield ok(room)
