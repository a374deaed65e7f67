"""Tells a press from a hold, a stuck switch and a short, on controls that have no names yet."""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct

from hardware.signals import SwitchChanged, Wiring
from kiosk.text import joined, tr

HOLD_SECONDS = 1.5
STUCK_SECONDS = 6.0


class Control(Struct, frozen=True):
    """A switch on a pin, a joystick or a keyboard, by the name that the config would give it."""

    wiring: Wiring
    name: str

    @property
    def pin(self) -> int | None:
        return int(self.name) if self.wiring is Wiring.PIN else None

    @property
    def caption(self) -> str:
        if self.wiring is Wiring.JOYSTICK:
            return tr("joystick {name}", name=self.name)
        return tr("key {name}", name=self.name) if self.pin is None else pin_list([self.pin])


class Gesture(Enum):
    PRESS = auto()
    HOLD = auto()
    CLASH = auto()  # several pins closed at once


class GestureReader:
    """Turns touches into gestures. Each counts as it ends, so a stuck switch answers nothing."""

    def __init__(self) -> None:
        self.switch_pins: set[int] = set()  # all that have ever moved
        self.low_pins: set[int] = set()  # all that were low when first looked at
        self.together: list[Control] = []  # in the latest gesture
        self._since: dict[Control, float] = {}
        self._began_at: float | None = None

    def on_signal(self, touched: SwitchChanged, now: float) -> Gesture | None:
        control = Control(touched.wiring, touched.control)
        if control.pin is not None:
            (self.low_pins if touched.at_rest else self.switch_pins).add(control.pin)
        if touched.at_rest:
            return None
        if touched.down:
            self._since[control] = now
            if self.held_for(now) is None:
                self.together, self._began_at = [control], now
            elif None not in (control.pin, self.together[0].pin) and control not in self.together:
                self.together.append(control)
            return None
        self._since.pop(control, None)
        if (seconds := self.held_for(now)) is None or control != self.together[0]:
            return None
        self._began_at = None
        if len(self.together) > 1:
            return Gesture.CLASH
        return Gesture.HOLD if seconds >= HOLD_SECONDS else Gesture.PRESS

    def held_for(self, now: float) -> float | None:
        """How long the gesture under way has lasted, or None if there is none."""
        if self._began_at is None or now - self._began_at >= STUCK_SECONDS:
            return None
        return now - self._began_at

    def stuck(self, now: float) -> list[Control]:
        return [control for control, since in self._since.items() if now - since >= STUCK_SECONDS]


def pin_list(pins: Iterable[int]) -> str:
    return tr("GPIO {pins}", pins=joined(", ", map(str, sorted(pins))))
