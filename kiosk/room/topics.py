"""The MQTT topics. They are public, and never change."""

import re

from kiosk.settings.cabinet_name import ID_PATTERN

ROOT, ANY = "card-cabinet", "+"
ONLINE, STATE, EVENTS, BOARDS, HELLO, SET = "online", "state", "events", "boards", "hello", "set"
IS_ONLINE, IS_OFFLINE = b"online", b"offline"  # Home Assistant says the same of itself
HOME_ASSISTANT_STATUS = "homeassistant/status"


def of(cabinet: str, *names: str) -> str:
    return "/".join((ROOT, cabinet, *names))


def discovery(cabinet: str) -> str:
    return f"homeassistant/device/{cabinet}/config"


def cabinet_in(topic: str) -> str | None:
    """The id in one of our topics, or None if no cabinet could have it."""
    found = re.match(f"{ROOT}/({ID_PATTERN})/", topic)
    return found[1] if found else None
