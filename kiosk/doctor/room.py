"""Whether the room's broker can be reached, and whether this cabinet is online there."""

import stat
from collections.abc import Iterator
from contextlib import suppress

from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import REINSTALL, Finding, fault, ok, warning
from kiosk.errors import printable
from kiosk.ledger.identity import cabinet_id
from kiosk.room.reach import NotReached
from kiosk.settings.default_paths import APP
from kiosk.settings.room import RoomSettings

UNIT = f"{APP}-room.service"


def check(system: CheckedSystem) -> Iterator[Finding]:
    if not (room := system.settings.room):
        return
    from kiosk.room import listing

    with suppress(OSError):
        if room.password_file and room.password_file.stat().st_mode & stat.S_IROTH:
            mend = system.as_owner(f"chmod 600 {room.password_file}")
            yield warning("any user of this computer can read the password file", mend)
    cabinet = cabinet_id(system.settings.cabinet.id, system.data)
    try:
        own = listing.cabinets(room, cabinet or "none-yet")
    except NotReached as error:
        yield fault(error.summary, error.mend)
        return
    yield ok(f"the broker {room.broker} is reached")
    if not cabinet:
        yield warning("this cabinet has no id yet", "start it once, or set id under [cabinet]")
    elif not own or not own[0].online:
        yield warning("this cabinet is not online there", _start_the_bridge(system))
    elif twins := own[0].summary.twins:
        text = f"two cabinets have the id {cabinet}; one is {printable(twins[0], 200)}"
        yield fault(text, f"{system.edit_config}  # set a different id, under [cabinet]")
    else:
        yield ok(f"this cabinet is online there, as {cabinet}")


def check_files(room: RoomSettings) -> Iterator[Finding]:
    """What can be known with no network."""
    from kiosk.room import credentials  # which loads ssl

    try:
        credentials.password(room)
        credentials.tls_context(room)
    except NotReached as error:
        yield warning(str(error), error.mend)


def _start_the_bridge(system: CheckedSystem) -> str:
    if not system.installed:
        return "kiosk room"
    if system.unit("UnitFileState", UNIT) != "enabled":
        return REINSTALL
    return f"sudo systemctl restart {UNIT}; sudo journalctl -e -u {UNIT}"
