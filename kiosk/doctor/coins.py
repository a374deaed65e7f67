"""The coin devices and their ports."""

import re
from collections.abc import Iterator
from pathlib import Path

from kiosk.doctor import pins
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import REBOOT, Finding, fault, ok, warning
from kiosk.wiring import uart
from kiosk.wiring.connections import serial_ports

BUILT_IN_UART = re.compile(r"tty(AMA|S)[0-9]+|serial[0-9]")
NO_CONSOLE = (
    r"sudo sed -i -E 's/console=(serial|ttyAMA|ttyS|ttyUSB)\S* ?//g' /boot/firmware/cmdline.txt"
)
TURN_ON_UART = "sudo raspi-config nonint do_serial_hw 0"


def ports(system: CheckedSystem) -> list[str]:
    return list(dict.fromkeys(path for _, path in serial_ports(system.settings)))


def device(system: CheckedSystem, port: str) -> Path | None:
    try:
        return (system.root / Path(port).absolute().relative_to("/")).resolve(strict=True)
    except (OSError, RuntimeError, ValueError):
        return None


def check(system: CheckedSystem) -> Iterator[Finding]:
    settings = system.settings
    for port in ports(system):
        if not (settings.lights and port == settings.lights.port.path):
            yield from check_port(system, port)
    consoles = _consoles(system)
    console_on_pins = any(uart.on_the_pins(f"/dev/{name}", system.root) for name in consoles)
    if console_on_pins and pins.used(system) & uart.PINS.keys():
        yield fault("the kernel's console is on pins 14 and 15", f"{NO_CONSOLE} && {REBOOT}")
    for number, acceptor in enumerate(settings.acceptors, 1):
        if acceptor.needs_inhibit_line and not acceptor.inhibit:
            text = f"acceptor {number} has no inhibit line, so it swallows coins during boot"
            yield warning(text, f"{system.edit_config}  # wire one, and set inhibit_pin")
    if settings.acceptors:
        yield ok(f"acceptors in the config: {len(settings.acceptors)}")
    else:
        yield ok("there is no acceptor")


def check_port(system: CheckedSystem, port: str) -> Iterator[Finding]:
    if not uart.mix_up(port, system.root):  # the config's check names that
        yield _port(system, port)


def _consoles(system: CheckedSystem) -> list[str]:
    return system.read("/sys/class/tty/console/active").split()


def _port(system: CheckedSystem, port: str) -> Finding:
    node = device(system, port)
    if node is None and BUILT_IN_UART.fullmatch(Path(port).name):
        return fault(f"{port} is turned off", f"{TURN_ON_UART} && {REBOOT}")
    if node is None:
        return fault(f"{port} is not there. Plug it in, or see its name", "ls /dev/serial/by-id")
    if node.name in _consoles(system):
        text = f"{port} is the kernel's console, which would take its bytes"
        return fault(text, f"{NO_CONSOLE} && {REBOOT}")
    return ok(f"{port} is there")
