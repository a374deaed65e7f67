"""Tells a press from a hold, a stuck switch and a short, on controls that have no names yet."""

from collections.abc import Iterable
from enum import Enum, auto

from hardware.controls import KEY_NAMES, on_encoder, split_encoder
from hardware.panel import Wire
from hardware.pins import Level
from hardware.signals import SwitchChanged, Wiring
from hardware.switch.settings import Switch
from kiosk.text import joined, tr

HOLD_SECONDS = 1.5
STUCK_SECONDS = 6.0


class Control(Switch, frozen=True):
    """A switch that has been seen to move."""

    @property
    def pin(self) -> int | None:
        return self.pins.get("pin")

    @property
    def usable(self) -> bool:
        return self.wiring is not Wiring.KEY or self.control in KEY_NAMES

    @property
    def caption(self) -> str:
        if self.pin is not None:
            pin = pin_list([self.pin])
            return pin if self.active is Level.LOW else tr("{pin} (NC)", pin=pin)
        if self.wiring is Wiring.KEY:
            return tr("key {name}", name=self.control)
        encoder, name = split_encoder(self.control)
        return tr(
            "joystick {name}", name=name if encoder <= 1 else joined(", ", [str(encoder), name])
        )


class Gesture(Enum):
    PRESS = auto()
    HOLD = auto()
    CLASH = auto()  # several pins closed at once
    OVERLAP = auto()  # a control went down before the last was let go


class GestureReader:
    """Turns touches into gestures. Each counts as it ends, so a stuck switch answers nothing.

    A pin that rests low, and then rises, is taken for a normally closed switch being pressed.
    That is only a guess until it falls again: it may have been a finger coming off.
    """

    def __init__(self, now: float, just_pressed: Iterable[Wire] = ()) -> None:
        self.switch_pins: set[int] = set()  # all that have ever moved
        self.low_pins: set[int] = set()  # all that were low when first looked at
        self.together: list[Control] = []  # in the latest gesture
        self._since: dict[Control, float] = {}
        self._began_at: float | None = None
        self._just_pressed = {wire.pin: wire.active for wire in just_pressed}
        self._let_go_by = now + HOLD_SECONDS
        self._normally_closed: set[int] = set()
        self._guess: Control | None = None

    def on_signal(self, touched: SwitchChanged, now: float) -> Gesture | None:
        name = on_encoder(touched.encoder, touched.control)
        if touched.at_rest:
            if touched.wiring is Wiring.PIN:
                self.low_pins.add(int(name))
            self._forget(Control(touched.wiring, name))  # unplugged, or the window lost the keys
            return None
        self._review_guess(name, now)
        control = Control(touched.wiring, name)
        if (pin := control.pin) is not None:
            control = self._on_pin(pin, touched.down, now)
        if touched.down == (control.active is Level.LOW):
            return self._press(control, now)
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
        held = (control for control, since in self._since.items() if now - since >= STUCK_SECONDS)
        return [control for control in held if control != self._guess]

    def _press(self, control: Control, now: float) -> Gesture | None:
        self._since[control] = now
        if self.held_for(now) is None:
            self.together, self._began_at = [control], now
        elif None in (control.pin, self.together[0].pin):
            return Gesture.OVERLAP
        elif control not in self.together:
            self.together.append(control)
        return None

    def _on_pin(self, pin: int, down: bool, now: float) -> Control:
        closed = Control(Wiring.PIN, str(pin), Level.HIGH)
        if pin not in self.switch_pins:
            self.switch_pins.add(pin)
            if now < self._let_go_by and pin in self._just_pressed:
                if self._just_pressed[pin] is Level.HIGH:
                    self._normally_closed.add(pin)
            elif pin in self.low_pins and not down:
                self._normally_closed.add(pin)
                self._guess = closed
        return closed if pin in self._normally_closed else Control(Wiring.PIN, str(pin))

    def _review_guess(self, moved: str, now: float) -> None:
        """The guess stands if its pin is the next to move, and does so in time."""
        guess, self._guess = self._guess, None
        if guess and (moved != guess.control or self.held_for(now) is None):
            self._normally_closed.discard(int(guess.control))
            self._forget(guess)

    def _forget(self, control: Control) -> None:
        self._since.pop(control, None)
        if self.together[:1] == [control]:
            self._began_at = None


def why_unusable(control: Control) -> str:
    return tr(
        "The cabinet cannot use {switch}. Set the encoder to send a letter or a digit.",
        switch=control.caption,
    )


def pin_list(pins: Iterable[int]) -> str:
    return tr("GPIO {pins}", pins=joined(", ", map(str, sorted(pins))))
