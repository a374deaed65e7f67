"""Reads `[room]`. No message quotes a value that might be a password typed in the wrong place."""

import re
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from kiosk.errors import InputError
from kiosk.fields import Fields, Problems, choice, flag, list_of, text
from kiosk.settings.cabinet_name import LONGEST_CABINET_NAME, USUAL_NAME, read_id
from kiosk.settings.document import Document

PORT, TLS_PORT, HIGHEST_PORT = 1883, 8883, 65535
LONGEST_NAME, LONGEST_PATH, MOST_LISTED = 200, 1000, 20
_BROKER = re.compile(
    r"(?:(?P<scheme>mqtts?)://)?"
    r"(?:(?P<name>[\w-]{1,63}(?:\.[\w-]{1,63}){0,9}\.?)|\[(?P<ipv6>[0-9a-f:.]{2,45})\])"
    r"(?::(?P<port>[0-9]{1,5}))?/?",
    re.ASCII,
)
_MISPLACED = {
    "password": "must not be in the config, which is copied to backups. Put it in a file of its"
    ' own, and name that file: password_file = "room-password"',
    "port": 'goes after the host, as in broker = "192.168.1.20:1883"',
    "id": "belongs under [cabinet]; move it there",
}


class RoomCommand(StrEnum):
    LOCK = "lock"
    FREE_PLAY = "free_play"
    VOLUME = "volume"


class RoomSettings(Struct, frozen=True):
    host: str
    port: int = PORT
    username: str | None = None
    password_file: Path | None = None
    tls: bool = False
    ca_file: Path | None = None  # None: the authorities that the system trusts
    allow: frozenset[RoomCommand] = frozenset()

    @property
    def broker(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class BridgeSettings(Struct, frozen=True):
    """The part of a config that the bridge reads, so that a fault elsewhere does not stop it."""

    room: RoomSettings | None = None
    id: str | None = None  # None: the one that the ledger made
    name: str = USUAL_NAME


def read_bridge_settings(path: Path | None) -> BridgeSettings:
    """Raises InputError with one line for each fault."""
    if path is None:
        return BridgeSettings()
    document, problems = Document.read(path), Problems()
    root = Fields(document.parse(), problems)
    cabinet = root.table("cabinet")
    settings = BridgeSettings(
        read_room(root, path.parent),
        cabinet.get("id", read_id, None),
        cabinet.peek("name", text(LONGEST_CABINET_NAME)) or USUAL_NAME,
    )
    if problems.faults:
        raise InputError("\n".join(map(document.describe, problems.faults)))
    return settings


def read_room(root: Fields, folder: Path) -> RoomSettings | None:
    fields = root.table("room")
    if "room" not in root or root.has_fault("room"):
        return None
    address = fields.require("broker", _address, '"192.168.1.20:1883"')
    host, port, secure_scheme = address or ("", None, False)
    password_file, ca_file = (fields.get(key, _path, None) for key in ("password_file", "ca_file"))
    tls = fields.get("tls", flag, secure_scheme or "ca_file" in fields or port == TLS_PORT)
    if not tls and (secure_scheme or ca_file):
        fields.fault("tls", "is false, but mqtts:// and ca_file both mean TLS; remove one line")
    if "password_file" in fields and "username" not in fields:
        fields.fault("password_file", 'needs a user name too; add a line such as username = "bar"')
    settings = RoomSettings(
        host,
        port or (TLS_PORT if tls else PORT),
        fields.get("username", text(LONGEST_NAME), None),
        password_file and folder / password_file,
        tls,
        ca_file and folder / ca_file,
        frozenset(fields.get("allow", list_of(_command, MOST_LISTED), ())),
    )
    for key in filter(fields.__contains__, _MISPLACED):
        fields.asked.append(key)
        fields.fault(key, _MISPLACED[key])
    fields.finish()
    return settings


def _address(value: object) -> tuple[str, int | None, bool]:
    """The host, the port if one is given, and whether the scheme is mqtts."""
    written = value.strip().lower() if isinstance(value, str) else ""
    if "@" in written:
        raise InputError("must not hold a user name or a password; use username and password_file")
    found = _BROKER.fullmatch(written)
    if not found or not 0 < int(found["port"] or PORT) <= HIGHEST_PORT:
        raise InputError('must be a host and a port in quotes, such as "192.168.1.20:1883"')
    port = int(found["port"]) if found["port"] else None
    return found["name"] or found["ipv6"], port, found["scheme"] == "mqtts"


def _command(value: object) -> RoomCommand:
    if isinstance(value, str) and "," in value:
        raise InputError('needs quotes round each command, as in ["lock", "volume"]')
    return choice("command", RoomCommand)(value)


def _path(value: object) -> Path:
    try:
        return Path(text(LONGEST_PATH)(value)).expanduser()
    except (InputError, RuntimeError):
        raise InputError("must be the name of a file, in quotes") from None
