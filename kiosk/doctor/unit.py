"""What systemd says of an installed cabinet."""

from collections.abc import Iterator

from hardware.system import SOCKET
from kiosk.doctor.checked_system import UNIT, CheckedSystem
from kiosk.doctor.finding import REBOOT, REINSTALL, Finding, fault, ok, warning
from kiosk.settings import mock_money

JOURNAL = f"sudo journalctl -e -u {UNIT}"


def check(system: CheckedSystem) -> Iterator[Finding]:
    if not system.installed:
        return
    state, restarts = system.unit("ActiveState"), system.unit("NRestarts")
    if system.unit("UnitFileState") != "enabled":
        yield fault("the cabinet does not start at boot", REINSTALL)
    if state == "inactive":
        yield warning("the cabinet is stopped", f"sudo systemctl start {UNIT}")
    elif state != "active":
        yield fault(f"the cabinet is not up (systemd says: {state or 'nothing'})", JOURNAL)
    elif restarts != "0":
        yield warning(f"the cabinet is running, but has had to be restarted ({restarts})", JOURNAL)
    else:
        yield ok("the cabinet is running")
    if state == "active" and not system.find(str(SOCKET)):
        text = "the service menu cannot set the clock, write a stick or shut down"
        yield fault(text, f"{REINSTALL} && {REBOOT}")
    if mock_money.panel_is_mock(system.settings, system.on_pi):
        text = "the panel is the mock, whose service button anyone at a keyboard can press"
        yield warning(text, f'{system.edit_config}  # backend = "gpio" or "usb"')
