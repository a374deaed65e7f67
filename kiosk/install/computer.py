"""What only the computer that we run on can be asked to do: apt, accounts and systemd."""

import grp
import pwd
import time
from collections.abc import Sequence
from pathlib import Path

from hardware import board
from kiosk.errors import InputError
from kiosk.install import layout
from kiosk.install.programs import ask, run
from kiosk.settings.default_paths import INSTALLED_CONFIG, INSTALLED_DATA

BOOTED = Path("/run/systemd/system")  # absent in a chroot
PROVING_SECONDS = 45  # longer than the unit's watchdog, so that a hang is caught too
APT = ("apt-get", "--yes", "--option", "DPkg::Lock::Timeout=300")


def missing_packages() -> list[str]:
    wanted = layout.PACKAGES + (layout.PI_PACKAGES if board.is_raspberry_pi() else ())
    states = ask("dpkg-query", "--show", "--showformat=${Package} ${db:Status-Status}\n", *wanted)
    return [name for name in wanted if f"{name} installed" not in states.splitlines()]


def install_packages(names: Sequence[str]) -> None:
    advice = "Check the network and the date"
    run(*APT, "update", advice=advice)
    run(*APT, "install", "--no-install-recommends", *names, advice=advice)


def release_packages(names: Sequence[str]) -> None:
    """Leaves them to apt autoremove, as something else may have come to need them."""
    ask("apt-mark", "auto", *names)


def missing_groups() -> list[str]:
    present = {group.gr_name for group in grp.getgrall()}
    return [name for name in layout.GROUPS if name not in present]


def has_user() -> bool:
    return any(user.pw_name == layout.USER for user in pwd.getpwall())


def add_user() -> None:
    run("systemd-sysusers", layout.SYSUSERS)


def remove_user(groups: Sequence[str]) -> None:
    if has_user():
        # Else the next account to be made would get its number, and so its files.
        if kept := [path for path in (INSTALLED_DATA, INSTALLED_CONFIG.parent) if path.exists()]:
            run("chown", "--recursive", "--no-dereference", "root:root", *kept)
        run("userdel", layout.USER)
    for group in groups:
        ask("groupdel", group)


def cabinet_is_running() -> bool:
    return BOOTED.exists() and unit_property("ActiveState") in ("active", "activating")


def unit_property(name: str) -> str:
    return ask("systemctl", "show", "--value", "--property", name, layout.UNIT)


def reload() -> None:
    if BOOTED.exists():
        run("systemctl", "daemon-reload")


def stop() -> None:
    if BOOTED.exists():
        ask("systemctl", "stop", layout.UNIT, layout.ROOT_HELPER_SOCKET)
        ask("systemctl", "stop", layout.ROOM_UNIT)  # alone, as an earlier release has none


def start() -> None:
    reload()
    run("systemctl", "start", layout.UNIT, advice=f"See why with journalctl -u {layout.UNIT}")
    if layout.ROOM_LINK.exists():
        ask("systemctl", "start", layout.ROOM_UNIT)  # the cabinet is whole without it


def prove_it_stays_up() -> None:
    first = unit_property("InvocationID")
    for _ in range(PROVING_SECONDS):
        time.sleep(1)
        if (unit_property("InvocationID"), unit_property("ActiveState")) != (first, "active"):
            raise InputError(f"the cabinet stopped. See why with journalctl -u {layout.UNIT}")
