"""What the bridge and the cabinet say to each other: a line of JSON each way, on a Unix socket."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import Struct

from kiosk.room.boards import SharedBoards
from kiosk.room.reach import Reach
from kiosk.settings.room import RoomCommand

SOCKET_NAME = "room.sock"  # in the data folder
LONGEST_ADDRESS, LONGEST_LINE = 100, 1_000_000


class BridgeStatus(Struct, frozen=True):
    reach: Reach = Reach.NO_BRIDGE
    twins: tuple[str, ...] = ()  # the other cabinets that have this one's id


class BridgeRequest(Struct, frozen=True):
    status: BridgeStatus
    boards: SharedBoards  # the room's
    commands: dict[RoomCommand, bool | int]
    wants_report: bool


class CabinetStatus(Struct, frozen=True):
    """The keys of the `state` topic that are not in the ledger."""

    mode: str = "stopped"
    game: str | None = None
    faults: tuple[str, ...] = ()
    hopper_low: bool | None = None
    settings: dict[RoomCommand, bool | int] | None = None


class LedgerReport(Struct, frozen=True):
    meters: dict[str, Any] = {}  # as `meters --json`
    boards: SharedBoards | None = None  # None: as they were
    fault: str = ""  # why it could not be read


class CabinetReply(Struct, frozen=True):
    status: CabinetStatus
    report: LedgerReport | None = None


@contextmanager
def address_in(data: Path) -> Iterator[str]:
    """The socket's address. That must be short, so Linux reaches a deep folder by its handle."""
    if len(os.fsencode(data / SOCKET_NAME)) <= LONGEST_ADDRESS:
        yield str(data / SOCKET_NAME)
        return
    folder = os.open(data, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{folder}/{SOCKET_NAME}"
    finally:
        os.close(folder)
