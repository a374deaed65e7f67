"""Carries out a command from the room, on the cabinet's thread."""

import sys
from pathlib import Path

from msgspec.structs import replace

from kiosk.errors import InputError
from kiosk.ledger.log import FAULT
from kiosk.operator_actions import FREE_PLAY, LOCKED, VOLUME, Recorder, save_settings
from kiosk.settings.model import Settings
from kiosk.settings.room import RoomCommand, read_bridge_settings
from kiosk.text import tr

SOURCE = "room"
NOT_OBEYED = tr("The command was not obeyed, as the config cannot be changed. Run kiosk check.")
# All that the room can change.
KEYS = {RoomCommand.LOCK: LOCKED, RoomCommand.FREE_PLAY: FREE_PLAY, RoomCommand.VOLUME: VOLUME}


def values_in(settings: Settings) -> dict[RoomCommand, bool | int]:
    return {name: getattr(getattr(settings, table), key) for name, (table, key) in KEYS.items()}


def obey(
    cabinet: Recorder, config: Path, settings: Settings, command: RoomCommand, value: bool | int
) -> Settings:
    """Logs it and saves it. Returns `settings` with that one change, or as they were.

    Nothing else is taken from the file, where someone may be half way through a pay table.
    """
    if values_in(settings)[command] == value:
        return settings
    asked = f"{command} {value if command is RoomCommand.VOLUME else 'on' if value else 'off'}"
    if not cabinet.log("command", SOURCE, tr("Command from the room: {command}", command=asked)):
        return settings
    try:
        room = read_bridge_settings(config).room  # as it is now, which is what the bridge goes by
        if not room or command not in room.allow:
            raise InputError(f"{command} is not allowed")
        save_settings(None, SOURCE, config, {KEYS[command]: value})
    except InputError as error:
        print(f"kiosk: {error}", file=sys.stderr)  # not in the log, which is published
        cabinet.log(FAULT, SOURCE, NOT_OBEYED)
        return settings
    table, key = KEYS[command]
    return replace(settings, **{table: replace(getattr(settings, table), **{key: value})})
