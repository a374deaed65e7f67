"""Tells a press from a hold, a stuck switch and a short, on controls that have no names yet."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from hardware.signals import Touched, Wiring

HOLD_SECONDS = 1.5
STUCK_SECONDS = 6.0


@dataclass(frozen=True)
class Control:
    wiring: Wiring
    name: str

    @property
    def pin(self) -> int | None:
        return int(self.name) if self.wiring is Wiring.PIN else None

    def __str__(self) -> str:
        return f"{'GPIO' if self.wiring is Wiring.PIN else self.wiring} {self.name}"


class Gesture(Enum):
    PRESS = auto()
    HOLD = auto()
    CLASH = auto()  # several pins closed at once


class Touches:
    """A gesture counts when it ends, so a switch that never opens answers nothing."""

    def __init__(self) -> None:
        self.switch_pins: set[int] = set()  # all that have ever moved
        self.low_pins: set[int] = set()  # all that were low when first looked at
        self.together: list[Control] = []  # in the latest gesture
        self._since: dict[Control, float] = {}
        self._began_at: float | None = None

    def hear(self, touched: Touched, now: float) -> Gesture | None:
        control = Control(touched.wiring, touched.control)
        if control.pin is not None:
            (self.low_pins if touched.at_rest else self.switch_pins).add(control.pin)
        if touched.at_rest:
            return None
        if touched.down:
            self._since[control] = now
            if self.held_for(now) is None:
                self.together, self._began_at = [control], now
            elif control.pin is not None and self.together[0].pin is not None:
                self.together += [control] * (control not in self.together)
            return None
        self._since.pop(control, None)
        if (seconds := self.held_for(now)) is None or control != self.together[0]:
            return None
        self._began_at = None
        if len(self.together) > 1:
            return Gesture.CLASH
        return Gesture.HOLD if seconds >= HOLD_SECONDS else Gesture.PRESS

    def held_for(self, now: float) -> float | None:
        """None unless a gesture is under way."""
        if self._began_at is None or now - self._began_at >= STUCK_SECONDS:
            return None
        return now - self._began_at

    def stuck(self, now: float) -> list[Control]:
        return [control for control, since in self._since.items() if now - since >= STUCK_SECONDS]


def pin_list(pins: Iterable[int]) -> str:
    return "GPIO " + ", ".join(map(str, sorted(pins)))
