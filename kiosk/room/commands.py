"""Commands from the broker, on their way to the cabinet.

Each gives a setting its value, and never steps or toggles it, so a repeat changes nothing.
"""

import re
from collections.abc import Collection

from kiosk.errors import InputError, spelling
from kiosk.settings.room import RoomCommand

LONGEST_PAYLOAD = 100
BURST, SECONDS_EACH = 10, 10.0  # each is written to the SD card
STALE_SECONDS = 60.0  # in which a cabinet that is starting may still take it
_YES_OR_NO = {
    **dict.fromkeys(("on", "true", "1", "yes"), True),
    **dict.fromkeys(("off", "false", "0", "no"), False),
}
_LOCKING = _YES_OR_NO | {"lock": True, "unlock": False}


class CommandQueue:
    """The latest value of each command that has not been passed on."""

    def __init__(self) -> None:
        self._waiting: dict[RoomCommand, tuple[bool | int, float]] = {}
        self._busy_until = 0.0

    def add(self, name: str, payload: bytes, allow: Collection[RoomCommand], now: float) -> None:
        """Raises InputError if it is refused. The words quote nothing that was sent."""
        command = next((c for c in RoomCommand if spelling(c) == spelling(name[:20])), None)
        if command is None:
            raise InputError(f"there is no such command; there are {', '.join(RoomCommand)}")
        if command not in allow:
            raise InputError(f'"{command}" is not in allow, under [room]')
        self._waiting[command] = _value(command, payload), now

    def ready(self, now: float) -> bool:
        return bool(self._waiting) and self._busy_until - now <= (BURST - 1) * SECONDS_EACH

    def take(self, now: float) -> dict[RoomCommand, bool | int]:
        if not self.ready(now):
            return {}
        waiting, self._waiting = self._waiting, {}
        self._busy_until = max(self._busy_until, now) + SECONDS_EACH
        return {name: value for name, (value, at) in waiting.items() if now - at <= STALE_SECONDS}


def _value(command: RoomCommand, payload: bytes) -> bool | int:
    written = payload if len(payload) <= LONGEST_PAYLOAD else b""
    word = written.decode("utf-8-sig", "replace").strip().strip('"').lower()
    if command is RoomCommand.VOLUME:
        if not re.fullmatch(r"(100|[0-9]{1,2})(\.0)?", word):
            raise InputError("volume takes a whole number from 0 to 100")
        return int(word.removesuffix(".0"))
    words = _LOCKING if command is RoomCommand.LOCK else _YES_OR_NO
    if word not in words:
        raise InputError(f"{command} takes on or off")
    return words[word]
