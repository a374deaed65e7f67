"""Finding a USB stick, and never mistaking for one the USB disk that the system runs from."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from hardware.system.requests import Refused
from kiosk.text import tr

LIST_DISKS = ("lsblk", "--json", "--tree", "--output", "PATH,TRAN,FSTYPE,PARTTYPE,RO,MOUNTPOINTS")
FORMATS = ("vfat", "exfat")  # they have no owners or links, and every computer reads them
EFI_PARTITION = "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"  # a Mac hides one on each stick it formats
DESKTOP_FOLDERS = ("/media/", "/run/media/", "/mnt/")
MAC_VOLUMES = Path("/Volumes")

NO_STICK = tr("There is no USB stick. Plug one in, wait a moment, and try again.")
NONE_OPEN = tr("No USB stick is open. Plug one in, open it in the file manager, and try again.")
SEVERAL = tr("There is more than one USB stick. Leave only one plugged in.")
WRONG_FORMAT = tr("The USB stick is not FAT32 or exFAT. Format it as one of them, or use another.")
LOCKED = tr("The USB stick is write-protected. Unlock it, or use another.")


class Volume(Struct, frozen=True):
    device: str
    format: str | None
    read_only: bool
    folders: tuple[str, ...]  # where it is mounted


def unmounted(to_write: bool = True) -> Volume:
    """The stick's volume, to be mounted. A disk with any part in use is no stick."""
    idle = [disk for disk in _usb_disks() if not any(volume.folders for volume in disk)]
    sticks = [disk for disk in idle if any(volume.format for volume in disk)]
    if not sticks:
        raise Refused(NO_STICK)
    usable = [found for disk in sticks if (found := [v for v in disk if v.format in FORMATS])]
    if len(usable) != 1:
        raise Refused(SEVERAL if usable else WRONG_FORMAT)
    if to_write and usable[0][0].read_only:
        raise Refused(LOCKED)
    return usable[0][0]


def mounted_by_desktop(to_write: bool = True) -> Path:
    if sys.platform == "darwin":
        opened = [path for path in MAC_VOLUMES.iterdir() if path.is_mount()]
    else:
        places = (place for disk in _usb_disks() for volume in disk for place in volume.folders)
        opened = [Path(place) for place in places if place.startswith(DESKTOP_FOLDERS)]
    usable = [folder for folder in opened if os.access(folder, os.W_OK if to_write else os.R_OK)]
    if not usable:
        raise Refused(LOCKED if opened and to_write else NONE_OPEN)
    if len(usable) > 1:
        raise Refused(SEVERAL)
    return usable[0]


def _usb_disks() -> list[list[Volume]]:
    try:
        listing = subprocess.run(LIST_DISKS, capture_output=True, check=True, timeout=10).stdout
        disks = json.loads(listing)["blockdevices"]
    except (OSError, ValueError, subprocess.SubprocessError):
        raise Refused(
            tr("This computer's disks cannot be listed. Use kiosk backup instead.")
        ) from None
    return [list(_volumes(disk)) for disk in disks if disk["tran"] == "usb"]


def _volumes(device: dict[str, Any]) -> Iterator[Volume]:
    folders = tuple(filter(None, device["mountpoints"]))
    if folders or device["parttype"] != EFI_PARTITION:
        yield Volume(device["path"], device["fstype"], bool(device["ro"]), folders)
    for part in device.get("children", ()):
        yield from _volumes(part)
