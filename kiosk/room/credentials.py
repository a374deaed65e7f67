"""The password and the certificates that a connection needs, read afresh for each."""

import json
import ssl
from functools import cache
from pathlib import Path

from kiosk.room.reach import NotReached, Reach
from kiosk.settings.owner_files import in_any_case
from kiosk.settings.room import RoomSettings

MOST_PASSWORD_BYTES, MOST_CA_BYTES = 1000, 1_000_000


def password(room: RoomSettings) -> str | None:
    """Raises NotReached, which gives neither the password nor the file's name, in case it is."""
    if room.password_file is None:
        return None
    try:
        lines = _text_of(room.password_file, MOST_PASSWORD_BYTES).strip().splitlines()
        if len(lines) != 1:
            raise ValueError("it has more than one line" if lines else "it is empty")
    except (OSError, ValueError) as error:
        raise NotReached(room.broker, Reach.BAD_PASSWORD_FILE, error) from None
    return lines[0]


def tls_context(room: RoomSettings) -> ssl.SSLContext:
    """One that verifies the broker's certificate and its name. Raises NotReached."""
    if room.ca_file is None:
        return _trusting_the_system()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        certificates = _text_of(room.ca_file, MOST_CA_BYTES).encode("ascii", "ignore")
        context.load_verify_locations(cadata=certificates.decode())
    except ssl.SSLError:
        raise NotReached(room.broker, Reach.BAD_CA_FILE, "it holds no certificate") from None
    except (OSError, ValueError) as error:
        raise NotReached(room.broker, Reach.BAD_CA_FILE, error) from None
    return context


@cache  # each takes 2 MB
def _trusting_the_system() -> ssl.SSLContext:
    return ssl.create_default_context()


def _text_of(given: Path, most_bytes: int) -> str:
    path = in_any_case(given)
    if path.stat().st_size > most_bytes or not path.is_file():
        raise ValueError(f"it is not a plain file of up to {most_bytes:,} bytes")
    data = path.read_bytes()
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:  # whose own words quote a byte
        raise ValueError("it is not UTF-8 text") from None
