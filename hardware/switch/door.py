"""Reports the cabinet's door as it opens and shuts."""

from hardware.device_names import DOOR
from hardware.signals import DoorMoved, Emit
from hardware.switch.settings import Switch
from hardware.switch.watcher import SwitchWatcher

SETTLE_SECONDS = 0.3  # a door that is slammed bounces


class DoorWatcher(SwitchWatcher):
    """The switch is active while the door is open."""

    def __init__(self, switch: Switch, emit: Emit) -> None:
        self._open = False
        self._settles_at: float | None = None
        super().__init__(DOOR, switch, emit)

    def _changed(self, active: bool, at_rest: bool, at: float) -> None:
        self._open, self._settles_at = active, at + SETTLE_SECONDS

    def _catch_up(self, now: float) -> float | None:
        if self._settles_at is not None and now >= self._settles_at:
            self._settles_at = None
            self._emit(DoorMoved(self._open))
        return self._settles_at
