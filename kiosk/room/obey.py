"""Carries out a command from the room, on the cabinet's thread."""

from pathlib import Path

from kiosk.errors import InputError
from kiosk.operator_actions import Recorder, save_settings
from kiosk.settings.model import Settings
from kiosk.settings.room import RoomCommand, read_bridge_settings
from kiosk.text import tr

SOURCE = "room"
# All that the room can change.
KEYS = {
    RoomCommand.LOCK: ("cabinet", "locked"),
    RoomCommand.FREE_PLAY: ("cabinet", "free_play"),
    RoomCommand.VOLUME: ("sound", "volume"),
}


def values_in(settings: Settings) -> dict[RoomCommand, bool | int]:
    return {name: getattr(getattr(settings, table), key) for name, (table, key) in KEYS.items()}


def obey(
    cabinet: Recorder, config: Path, command: RoomCommand, value: bool | int
) -> Settings | None:
    """The settings as saved, or None if it was not done. It is logged before it is done."""
    asked = f"{command} {str(value).lower()}"
    if not cabinet.log("command", SOURCE, tr("Command from the room: {command}", command=asked)):
        return None
    try:
        room = read_bridge_settings(config).room  # as it is now, which is what the bridge goes by
        if not room or command not in room.allow:
            raise InputError(tr("the config does not allow it"))
        return save_settings(None, SOURCE, config, {KEYS[command]: value})
    except InputError as error:
        cause = error.text.partition("\n")[0] if "\n" in error.text else error.text
        cabinet.log("fault", SOURCE, tr("The command was not obeyed: {cause}", cause=cause))
        return None
