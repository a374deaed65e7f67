"""The coin devices and their ports."""

from collections.abc import Iterator

from kiosk.doctor import pins, ports
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import REBOOT, Finding, fault, ok, warning
from kiosk.wiring import uart


def check(system: CheckedSystem) -> Iterator[Finding]:
    settings = system.settings
    for port in ports.used(system):
        if not (settings.lights and port == settings.lights.port.path):
            yield from ports.check_one(system, port)
    consoles = ports.consoles(system)
    console_on_pins = any(uart.on_the_pins(f"/dev/{name}", system.root) for name in consoles)
    if console_on_pins and pins.used(system) & uart.PINS.keys():
        yield fault("the kernel's console is on pins 14 and 15", f"{ports.NO_CONSOLE} && {REBOOT}")
    for number, acceptor in enumerate(settings.acceptors, 1):
        if acceptor.needs_inhibit_line and not acceptor.inhibit:
            text = f"acceptor {number} has no inhibit line, so it swallows coins during boot"
            yield warning(text, f"{system.edit_config}  # wire one, and set inhibit_pin")
    if settings.acceptors:
        yield ok(f"acceptors in the config: {len(settings.acceptors)}")
    else:
        yield ok("there is no acceptor")
