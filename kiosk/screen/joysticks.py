"""USB arcade encoders, which SDL sees as joysticks. Any number act as one panel."""

import contextlib
from collections.abc import Mapping

import pygame
from pygame.event import Event
from pygame.joystick import JoystickType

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
from kiosk.text import tr

DEVICE = "USB panel"
UNPLUGGED = tr("The USB button panel is unplugged. Check its cable.")
CLOSES_AT, OPENS_AT = 0.6, 0.4  # of an axis's travel; apart, so that a worn one does not chatter


class Joysticks:
    def __init__(self, wiring: Mapping[str, str], emit: Emit) -> None:
        """`wiring` gives each button's control. Nothing is opened until `start`."""
        self._wiring = wiring
        self._emit = emit
        self._started = self._missed = False
        self._open: dict[int, JoystickType] = {}
        self._down: dict[tuple[int, str], str | None] = {}  # the button that each one pressed

    def start(self) -> None:
        if self._started:
            return
        self._started = True
        with contextlib.suppress(pygame.error):
            pygame.joystick.init()
            self._open_new_ones()
        self._report()

    def configure(self, wiring: Mapping[str, str]) -> None:
        self._wiring = wiring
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
                    self._set(device, control, False)
                self._open.pop(device).quit()
                self._report()

    def _open_new_ones(self) -> None:
        for index in range(pygame.joystick.get_count()):
            with contextlib.suppress(pygame.error):  # it may have gone again already
                joystick = pygame.joystick.Joystick(index)
                if (device := joystick.get_instance_id()) not in self._open:
                    self._open[device] = joystick
                    self._note_buttons_down(device, joystick)

    def _note_buttons_down(self, device: int, joystick: JoystickType) -> None:
        """Reports those that are down already, which SDL would report as presses."""
        pygame.event.pump()
        for number in filter(joystick.get_button, range(joystick.get_numbuttons())):
            control = f"button {number}"
            if button := self._down.setdefault((device, control), self._button_on(control)):
                self._emit(FoundDown(button))

    def _set(self, device: int, control: str, down: bool) -> None:
        if down == ((device, control) in self._down):
            return
        self._emit(SwitchChanged(Wiring.JOYSTICK, control, down))
        if down:
            if button := self._down.setdefault((device, control), self._button_on(control)):
                self._emit(Pressed(button))
        elif button := self._down.pop((device, control)):
            self._emit(Released(button))

    def _button_on(self, control: str) -> str | None:
        return next((button for button, wired in self._wiring.items() if wired == control), None)

    def _report(self) -> None:
        missed = self._started and bool(self._wiring) and not self._open
        if missed != self._missed:
            self._missed = missed
            self._emit(Fault(DEVICE, UNPLUGGED) if missed else Mended(DEVICE))
