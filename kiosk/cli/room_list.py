"""Every cabinet in the room, as `kiosk room --list` prints it."""

import json
import sys

from kiosk.cli.columns import aligned
from kiosk.errors import printable
from kiosk.room import listing
from kiosk.room.listing import Listed
from kiosk.settings.room import RoomCommand, RoomSettings

HEADINGS = ["Cabinet", "Name", "Status", "Credits", "Cash box", "Hopper", "Owed", "In doubt"]
LONGEST_CELL, LONGEST_FAULT, MOST_FAULTS = 24, 300, 10


def show(room: RoomSettings, as_json: bool) -> None:
    cabinets = listing.cabinets(room)
    if not cabinets:
        print(f"kiosk: {room.broker} knows no cabinet yet. Run kiosk room on one.", file=sys.stderr)
    if as_json:
        print(
            json.dumps([each.state | {"id": each.id, "online": each.online} for each in cabinets])
        )
    elif cabinets:
        print(aligned([HEADINGS, *map(_row, cabinets)], names=3))
        faults = [
            f"{each.id}: {printable(fault, LONGEST_FAULT)}"
            for each in cabinets
            for fault in each.summary.faults[:MOST_FAULTS]
        ]
        if faults:
            print("", *faults, sep="\n")


def _row(cabinet: Listed) -> list[str]:
    state = cabinet.summary
    status = state.mode or "online"
    if not cabinet.online:
        status = "offline"
    elif (state.settings or {}).get(RoomCommand.LOCK):
        status = "locked"
    amounts = state.credits, state.cash_box, state.hopper_level, state.owed, state.pending
    figures = ("-" if n is None else f"{n:.2f}".rstrip("0").rstrip(".") for n in amounts)
    return [cabinet.id, *(printable(cell, LONGEST_CELL) for cell in (state.name, status, *figures))]
