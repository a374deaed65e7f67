"""The light controller's port. It is not opened, as that can restart the controller."""

from collections.abc import Iterator

from kiosk.doctor import ports
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding


def check(system: CheckedSystem) -> Iterator[Finding]:
    if lights := system.settings.lights:
        yield from ports.check_one(system, lights.port.path)
