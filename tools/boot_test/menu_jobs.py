"""Runs in the guest, under a copy of the cabinet's unit: the service menu's jobs, and no others."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import tomlkit

from hardware.system import Refused, System
from kiosk.settings.default_paths import INSTALLED_CONFIG

system = System(installed=True)
FORBIDDEN: dict[str, Callable[[], object]] = {
    "write /etc": Path("/etc/intruder").touch,
    "change its own code": Path(sys.prefix, "intruder").touch,
    "write the boot files": Path("/boot/firmware/intruder").touch,
    "read /home": lambda: list(Path("/home").iterdir()),
    "open a network socket": socket.socket,
    "become root": lambda: os.setuid(0),
    "set the clock itself": lambda: time.clock_settime(time.CLOCK_REALTIME, time.time()),
    "stop a unit": lambda: subprocess.check_output(("systemctl", "stop", "probe.service")),
}


def save_config() -> None:
    config = tomlkit.parse(INSTALLED_CONFIG.read_text())
    config["cabinet"]["name"] = "Saved Inside"
    draft = INSTALLED_CONFIG.with_suffix(".new")
    draft.write_text(tomlkit.dumps(config))
    draft.replace(INSTALLED_CONFIG)


def write_stick() -> None:
    with system.usb_stick() as folder:
        (folder / "meters.csv").write_text("written by the cabinet")


def read_stick() -> None:
    with system.usb_stick(to_write=False) as folder:
        print((folder / "meters.csv").read_text(), os.access(folder, os.W_OK))


def die_with_the_stick() -> None:
    with system.usb_stick():
        os._exit(0)


def overreach() -> None:
    for name, attempt in FORBIDDEN.items():
        try:
            attempt()
        except (OSError, subprocess.CalledProcessError):
            print(f"cannot {name}")
        else:
            print(f"CAN {name}")


MENU_JOBS: dict[str, Callable[[], None]] = {
    "save-config": save_config,
    "write-stick": write_stick,
    "read-stick": read_stick,
    "die-with-the-stick": die_with_the_stick,
    "overreach": overreach,
    "set-clock": lambda: system.set_clock(datetime(2031, 5, 6, 7, 8)),
    "shut-down": system.shut_down,
    "roll-back": system.roll_back,
    "restart": system.restart,
}

if __name__ == "__main__":
    for job in sys.argv[1:]:
        try:
            MENU_JOBS[job]()
        except Refused as refusal:
            print(f"refused: {refusal}")
