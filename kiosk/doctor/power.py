"""Low voltage, which slows a Pi and corrupts its card, and heat."""

import re
from collections.abc import Iterator

from kiosk.doctor.checked_system import CheckedSystem, ask
from kiosk.doctor.finding import Finding, fault, ok, warning

LOW_NOW, WAS_LOW, WAS_HOT = 1 << 0, 1 << 16, 1 << 19  # bits of vcgencmd get_throttled
NEW_SUPPLY = "use the official supply, and power lamps and coin devices from another"


def check(system: CheckedSystem) -> Iterator[Finding]:
    if not system.on_pi:
        return
    flags = _flags(system)
    if flags is None:
        yield warning("the voltage cannot be read", "sudo kiosk doctor")
    elif flags & LOW_NOW:
        yield fault("the voltage is too low", NEW_SUPPLY)
    elif flags & WAS_LOW:
        yield warning("the voltage has been too low since boot", NEW_SUPPLY)
    else:
        yield ok("the voltage is good")
    if flags and flags & WAS_HOT:
        yield warning("the Pi has been slowed by heat", "give the cabinet vents, or a fan")


def _flags(system: CheckedSystem) -> int | None:
    if said := re.search(r"0x[0-9a-f]+", ask("vcgencmd", "get_throttled").stdout):
        return int(said[0], 16)
    names = system.read_all("/sys/class/hwmon/*/name")
    for alarm, raised in system.read_all("/sys/class/hwmon/*/in0_lcrit_alarm").items():
        if names.get(alarm.with_name("name")) == "rpi_volt":
            return LOW_NOW if raised == "1" else 0
    return None
