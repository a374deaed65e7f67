"""How the log and the coin test word a stored source, which itself never changes."""

import re

from hardware.device_names import device_text
from kiosk.buttons import Button
from kiosk.text import tr

_CCTALK_NAME = re.compile(r"(.+?) #([0-9]+) at ([0-9]+)(?: on (.+))?")
_PARTS = {
    "coach": tr("coach"),
    "hopper level": tr("hopper level"),
    "ledger": tr("ledger"),
    "screen": tr("screen"),
    "USB panel": tr("USB panel"),
    **{f"{b.caption} button": tr("{button} button", button=b.caption) for b in Button},
}
# These leave the screen after a while, whether or not anything was fixed.
_TIMED_NOTICES = {
    "language": tr("The language warning is no longer shown"),
    "start": tr("The start-up warning is no longer shown"),
    "theme": tr("The theme warning is no longer shown"),
}


def source_text(source: str) -> str:
    """A device or another part of the cabinet, with a ccTalk device's numbers labelled."""
    if not (found := _CCTALK_NAME.fullmatch(source)):
        return _PARTS.get(source) or device_text(source)
    name, serial, address, port = found.groups()
    device = tr(
        "{device} (serial {serial}, address {address})",
        device=device_text(name),
        serial=serial,
        address=address,
    )
    return tr("{device} on {port}", device=device, port=port) if port else device


def cleared_text(source: str) -> str:
    """The line for a fault's end. It leaves out the fault's own words, which often give orders."""
    return _TIMED_NOTICES.get(source) or tr("Fault cleared: {part}", part=source_text(source))
