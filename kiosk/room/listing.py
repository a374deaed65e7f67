"""Every cabinet that the broker knows, from the messages that it has retained."""

import json
from contextlib import closing
from typing import Any

import msgspec
from msgspec import Struct

from kiosk.room import topics
from kiosk.room.connection import BrokerConnection
from kiosk.settings.room import RoomSettings

MOST_BYTES = 128_000  # of one cabinet's state


class StateSummary(Struct, frozen=True):
    """The keys of a state that are shown to a person."""

    name: str = ""
    mode: str = ""
    game: str | None = None
    credits: float | None = None
    cash_box: float | None = None
    hopper_level: float | None = None
    owed: float | None = None
    pending: float | None = None
    faults: tuple[str, ...] = ()
    twins: tuple[str, ...] = ()
    settings: dict[str, bool | int] | None = None


class Listed(Struct, frozen=True):
    id: str
    online: bool
    state: dict[str, Any]  # empty if it has none, or a malformed one
    summary: StateSummary


def cabinets(room: RoomSettings, which: str = topics.ANY) -> list[Listed]:
    """In order of id. Raises NotReached."""
    found: dict[str, dict[str, bytes]] = {topics.ONLINE: {}, topics.STATE: {}}

    def keep(topic: str, payload: bytes) -> None:
        if (cabinet := topics.cabinet_in(topic)) and payload:
            found[topic.rpartition("/")[2]][cabinet] = payload

    with closing(BrokerConnection(room, MOST_BYTES)) as connection:
        for name in found:
            connection.subscribe(topics.of(which, name), keep)
            connection.catch_up()
    online, states = found.values()
    return [
        Listed(cabinet, online.get(cabinet) == topics.IS_ONLINE, *_state(states.get(cabinet, b"")))
        for cabinet in sorted({*online, *states})
    ]


def _state(payload: bytes) -> tuple[dict[str, Any], StateSummary]:
    try:
        state = msgspec.json.decode(payload, type=dict[str, Any])
        json.dumps([[state]])  # it is not too deep to print
        return state, msgspec.convert(state, StateSummary)
    except (ValueError, OverflowError, msgspec.MsgspecError, RecursionError):
        return {}, StateSummary()
