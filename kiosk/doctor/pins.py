"""lgpio, the GPIO chip, and whatever else holds the cabinet's pins."""

import os
import re
import sys
from collections.abc import Iterator

from hardware.panel import chip
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import REBOOT, Finding, fault, ok, warning
from kiosk.settings.model import Backend

FACTORY = "GPIOZERO_PIN_FACTORY"
LGPIO = "lg"  # as it signs its claims
FIRMWARE_CONFIG = "/boot/firmware/config.txt"
# The line of config.txt that turns each on, and the pins that it then takes.
INTERFACES = {
    "SPI": ("dtparam=spi(=on)?", {7, 8, 9, 10, 11}),
    "I2C": ("dtparam=i2c(_arm)?(=on)?", {2, 3}),
    "I2S": ("dtparam=i2s(=on)?", {18, 19, 20, 21}),
    "1-Wire": ("dtoverlay=w1-gpio", {4}),
}


def used(system: CheckedSystem) -> set[int]:
    settings, pins = system.settings, set[int]()
    backend = settings.panel.backend
    if backend is Backend.GPIO or (backend is Backend.AUTO and system.on_pi):
        for wire in settings.panel.buttons.values():
            pins.update(wire.pins)
    for acceptor in settings.acceptors:
        pins.update(acceptor.pins_used().values())
        if acceptor.inhibit and system.on_pi:
            pins.add(acceptor.inhibit.pin)
    return pins.union(settings.door.pins.values() if settings.door else ())


def check(system: CheckedSystem) -> Iterator[Finding]:
    factory = "" if system.installed else os.environ.get(FACTORY, "").lower()
    if not (pins := used(system)):
        yield ok("none is used")
    elif factory not in ("", "lgpio"):
        yield warning(f"{FACTORY} is {factory}, so lgpio is not used", f"unset {FACTORY}")
    elif not system.on_pi:
        text = "the config uses pins, and this is no Raspberry Pi"
        yield fault(text, f'{system.edit_config}  # backend = "auto", and no pulse acceptor')
    else:
        yield from _chip(system, pins)
        yield from _interfaces(system, pins)


def _chip(system: CheckedSystem, pins: set[int]) -> Iterator[Finding]:
    try:
        header = chip.survey()
    except chip.NoLgpio as error:
        from_pip = system.as_owner(f"{sys.executable} -m pip uninstall --yes lgpio")
        yield fault(str(error), f"{from_pip}; sudo apt install python3-lgpio")
        return
    except chip.NoGpio:
        labels = ", ".join(chip.HEADER_LABELS)
        text = f"no GPIO chip that this user can open is the header's ({labels})"
        yield fault(text, f"sudo usermod -aG gpio $USER && sudo apt full-upgrade && {REBOOT}")
        return
    yield ok(f"the header is gpiochip{header.chip}, {header.label}")
    taken = {pin: holder for pin, holder in header.holders.items() if pin in pins}
    for holder in sorted(set(taken.values()) - ({LGPIO} if system.running else set())):
        theirs = ", ".join(str(pin) for pin in sorted(taken) if taken[pin] == holder)
        program = f"sudo fuser -v /dev/gpiochip{header.chip}  # then stop that program"
        mend = program if holder == LGPIO else f"sudo nano {FIRMWARE_CONFIG}  # remove its overlay"
        yield fault(f'"{holder}" already holds pin {theirs}', mend)


def _interfaces(system: CheckedSystem, pins: set[int]) -> Iterator[Finding]:
    for name, (line, theirs) in INTERFACES.items():
        if pins & theirs and re.search(rf"(?m)^{line}\s*$", system.read(FIRMWARE_CONFIG)):
            clash = ", ".join(map(str, sorted(pins & theirs)))
            mend = rf"sudo sed -i -E 's/^{line}\s*$/#&/' {FIRMWARE_CONFIG} && {REBOOT}"
            yield fault(f"{name} is turned on, and takes pin {clash}", mend)
