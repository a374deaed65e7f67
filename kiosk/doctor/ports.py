"""The serial ports that the config names, for the coin devices and the lights alike."""

import re
from collections.abc import Iterator
from pathlib import Path

from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import REBOOT, Finding, fault, ok
from kiosk.wiring import uart
from kiosk.wiring.connections import serial_ports

BUILT_IN_UART = re.compile(r"tty(AMA|S)[0-9]+|serial[0-9]")
NO_CONSOLE = (
    r"sudo sed -i -E 's/console=(serial|ttyAMA|ttyS|ttyUSB)\S* ?//g' /boot/firmware/cmdline.txt"
)
TURN_ON_UART = "sudo raspi-config nonint do_serial_hw 0"


def used(system: CheckedSystem) -> list[str]:
    return list(dict.fromkeys(path for _, path in serial_ports(system.settings)))


def device(system: CheckedSystem, port: str) -> Path | None:
    try:
        return (system.root / Path(port).absolute().relative_to("/")).resolve(strict=True)
    except (OSError, RuntimeError, ValueError):
        return None


def check_one(system: CheckedSystem, port: str) -> Iterator[Finding]:
    if not uart.mix_up(port, system.root):  # the config's check names that
        yield _port(system, port)


def consoles(system: CheckedSystem) -> list[str]:
    return system.read("/sys/class/tty/console/active").split()


def _port(system: CheckedSystem, port: str) -> Finding:
    node = device(system, port)
    if node is None and BUILT_IN_UART.fullmatch(Path(port).name):
        return fault(f"{port} is turned off", f"{TURN_ON_UART} && {REBOOT}")
    if node is None:
        return fault(f"{port} is not there. Plug it in, or see its name", "ls /dev/serial/by-id")
    if node.name in consoles(system):
        text = f"{port} is the kernel's console, which would take its bytes"
        return fault(text, f"{NO_CONSOLE} && {REBOOT}")
    return ok(f"{port} is there")
