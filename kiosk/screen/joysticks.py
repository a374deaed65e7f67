"""USB arcade encoders, which SDL sees as joysticks. Any number act as one panel.

Each takes the lowest free number as it is found, which tells two of one make apart.
"""

import contextlib
from itertools import count

import pygame
from pygame.event import Event
from pygame.joystick import JoystickType

from hardware.controls import on_encoder, split_encoder
from hardware.signals import (
    Emit,
    Fault,
    FoundDown,
    Mended,
    Pressed,
    Released,
    SwitchChanged,
    Wiring,
)
from kiosk.settings.model import Settings
from kiosk.text import tr

DEVICE = "USB panel"
UNPLUGGED = tr("The USB button panel is unplugged. Check its cable.")
CLOSES_AT, OPENS_AT = 0.6, 0.4  # of an axis's travel; apart, so that a worn one does not chatter


class Joysticks:
    def __init__(self, settings: Settings, emit: Emit) -> None:
        """Nothing is opened until `start`."""
        self._emit = emit
        self._started = self._missed = False
        self._open: dict[int, JoystickType] = {}
        self._numbers: dict[int, int] = {}
        self._most_seen = 0
        self._down: dict[tuple[int, str], str | None] = {}  # the button that each one pressed
        self._resting: set[tuple[int, str]] = set()  # the end at which each trigger rests
        self.configure(settings)

    def start(self) -> None:
        if self._started:
            return
        self._started = True
        with contextlib.suppress(pygame.error):
            pygame.joystick.init()
            self._open_new_ones()
        self._report()

    def configure(self, settings: Settings) -> None:
        self._buttons = {control: button for button, control in settings.panel.joystick.items()}
        self._wired = settings.controls(Wiring.JOYSTICK)
        self._wanted = max((split_encoder(name)[0] or 1 for name in self._wired), default=0)
        self._report()

    def handle(self, event: Event) -> None:
        if event.type == pygame.JOYDEVICEADDED and self._started:
            self._open_new_ones()
            self._report()
        elif (device := getattr(event, "instance_id", None)) in self._open:
            self._hear(device, event)

    def close(self) -> None:
        pygame.joystick.quit()

    def _hear(self, device: int, event: Event) -> None:
        match event.type:
            case pygame.JOYBUTTONDOWN | pygame.JOYBUTTONUP:
                self._set(device, f"button {event.button}", event.type == pygame.JOYBUTTONDOWN)
            case pygame.JOYHATMOTION:
                x, y = event.value
                ways = {"up": y > 0, "down": y < 0, "left": x < 0, "right": x > 0}
                for way, down in ways.items():
                    self._set(device, f"hat {event.hat} {way}", down)
            case pygame.JOYAXISMOTION:
                for sign, travel in (("-", -event.value), ("+", event.value)):
                    if not OPENS_AT < travel < CLOSES_AT:
                        self._set(device, f"axis {event.axis} {sign}", travel >= CLOSES_AT)
            case pygame.JOYDEVICEREMOVED:
                for control in [control for owner, control in self._down if owner == device]:
                    self._set(device, control, False, at_rest=True)  # a coin may not have passed
                self._open.pop(device).quit()
                del self._numbers[device]
                self._report()

    def _open_new_ones(self) -> None:
        new = []
        for index in range(pygame.joystick.get_count()):
            with contextlib.suppress(pygame.error):  # it may have gone again already
                joystick = pygame.joystick.Joystick(index)
                if (device := joystick.get_instance_id()) not in self._open:
                    self._numbers[device] = next(
                        n for n in count(1) if n not in self._numbers.values()
                    )
                    self._open[device] = joystick
                    new.append(device)
        self._most_seen = max(self._most_seen, len(self._open))
        for device in new:
            with contextlib.suppress(pygame.error):
                self._note_controls_down(device, self._open[device])

    def _note_controls_down(self, device: int, joystick: JoystickType) -> None:
        """Reports those that are down already, which SDL would report as presses."""
        pygame.event.pump()
        for number in filter(joystick.get_button, range(joystick.get_numbuttons())):
            self._set(device, f"button {number}", True, at_rest=True)
        for number in range(joystick.get_numaxes()):
            if abs(travel := joystick.get_axis(number)) >= CLOSES_AT:
                control = f"axis {number} {'+' if travel > 0 else '-'}"
                if self._name_of(device, control) in self._wired:
                    self._set(device, control, True, at_rest=True)
                else:
                    self._resting.add((device, control))

    def _set(self, device: int, control: str, down: bool, at_rest: bool = False) -> None:
        if down == ((device, control) in self._down) or (device, control) in self._resting:
            return
        self._emit(SwitchChanged(Wiring.JOYSTICK, control, down, at_rest, self._number(device)))
        if down:
            button = self._down[device, control] = self._buttons.get(self._name_of(device, control))
            if button:
                self._emit(FoundDown(button) if at_rest else Pressed(button))
        elif button := self._down.pop((device, control)):
            self._emit(Released(button))

    def _number(self, device: int) -> int:
        """0 until all have been seen: were the first one missing, the second would pass for it."""
        return self._numbers[device] if self._most_seen >= self._wanted else 0

    def _name_of(self, device: int, control: str) -> str:
        numbered = on_encoder(self._number(device), control)
        return numbered if numbered in self._wired else control

    def _report(self) -> None:
        missed = self._started and len(self._open) < self._wanted
        if missed != self._missed:
            self._missed = missed
            self._emit(Fault(DEVICE, UNPLUGGED) if missed else Mended(DEVICE))
