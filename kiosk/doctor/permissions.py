"""Whether the cabinet's user may open each device."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from kiosk.doctor import pins, ports
from kiosk.doctor.checked_system import UNIT, CheckedSystem
from kiosk.doctor.finding import REBOOT, REINSTALL, Finding, fault, ok
from kiosk.settings.default_paths import APP

WITHOUT_A_DESKTOP = ("/dev/dri/card*", "/dev/dri/renderD*", "/dev/input/event*", "/dev/snd/pcm*")
GROUP_MAY, ANYONE_MAY = stat.S_IRGRP | stat.S_IWGRP, stat.S_IROTH | stat.S_IWOTH


def check(system: CheckedSystem) -> Iterator[Finding]:
    entries = (line.split(":") for line in system.read("/etc/group").splitlines())
    names = {int(entry[2]): entry[0] for entry in entries if entry[2:] and entry[2].isdecimal()}
    faults = list((_as_the_unit if system.installed else _as_this_user)(system, names))
    yield from faults or [ok("the cabinet may open its devices")]


def _as_the_unit(system: CheckedSystem, names: dict[int, str]) -> Iterator[Finding]:
    lines = system.read(f"/etc/systemd/system/{UNIT}").splitlines()
    listed = (line.partition("=")[2] for line in lines if line.startswith("SupplementaryGroups="))
    groups = {APP, *" ".join(listed).split()}
    if missing := groups - set(names.values()):
        text = f"there is no group {', '.join(sorted(missing))}, so the unit cannot start"
        yield fault(text, REINSTALL)
    for device in _devices(system):
        node = device.stat()
        by_group = names.get(node.st_gid) in groups and node.st_mode & GROUP_MAY == GROUP_MAY
        if not by_group and node.st_mode & ANYONE_MAY != ANYONE_MAY:
            yield fault(f"none of the unit's groups may open {device}", f"{REINSTALL} && {REBOOT}")


def _as_this_user(system: CheckedSystem, names: dict[int, str]) -> Iterator[Finding]:
    barred = [device for device in _devices(system) if not os.access(device, os.R_OK | os.W_OK)]
    for owner, device in {device.stat().st_gid: device for device in barred}.items():
        group = names.get(owner, str(owner))
        mend = f"sudo usermod -aG {group} $USER  # then log in again"
        if group == "root":
            mend = f"sudo chown $USER {device}  # until the next boot"
        yield fault(f"this user may not open {device}, of the group {group}", mend)


def _devices(system: CheckedSystem) -> list[Path]:
    patterns = [*WITHOUT_A_DESKTOP] if system.on_pi or system.installed else []
    patterns += ["/dev/gpiochip*"] if pins.used(system) else []
    found = [device for pattern in patterns for device in system.find(pattern)]
    return [*found, *filter(None, (ports.device(system, port) for port in ports.used(system)))]
