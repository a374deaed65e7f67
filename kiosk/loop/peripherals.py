"""The panel, the coin devices and the lights, which can be opened afresh while the cabinet runs."""

import threading
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hardware import board
from hardware.acceptor import AcceptorDriver
from hardware.devices import Devices
from hardware.panel import Panel
from hardware.panel.mock import MockPanel
from hardware.signals import (
    Batch,
    Bookmark,
    Coin,
    Fault,
    Mended,
    Released,
    Signal,
    SwitchChanged,
)
from kiosk.cabinet.inputs import Typed
from kiosk.cabinet.view import View
from kiosk.loop.front_end import EmitOrType
from kiosk.settings.model import Backend, Settings

if TYPE_CHECKING:
    from hardware.panel.wizard_pins import WizardPins
    from kiosk.loop.lights import Lights


class Peripherals:
    """The drivers. Pins open first and close last: in lgpio, closing one can deafen another."""

    def __init__(self, settings: Settings, emit: EmitOrType, mock: bool, cautious: bool) -> None:
        """A `cautious` one drives no lamp until a panel has been saved."""
        self._settings = settings
        self._emit = emit
        self._mock = mock
        self._cautious = cautious
        self._reopening = threading.RLock()
        self._shut_down = False
        self._lamps = threading.Lock()
        self._lit: Collection[str] = ()
        self._panel: Panel = MockPanel()
        self._probe: WizardPins | None = None
        self._probed: Collection[int] | None = None
        self._devices = Devices((), None, {}, emit)
        self._door = AcceptorDriver()
        self._learning = False
        self._bookmarks: dict[str, str] = {}
        self._faulty: set[str] = set()
        self._on_pins: Collection[str] = ()
        self._lights: Lights | None = None

    @property
    def has_pins(self) -> bool:
        pins = board.is_raspberry_pi() or self._settings.panel.backend is Backend.GPIO
        return pins and not self._mock

    def open(self, bookmarks: Mapping[str, str]) -> None:
        """Opens everything afresh. An acceptor with no bookmark given goes on from its last."""
        with self._reopening:
            if self._shut_down:
                return
            self.close()
            self._bookmarks = {**self._bookmarks, **bookmarks}
            while self._faulty:
                self._emit(Mended(self._faulty.pop()))
            for button in self._on_pins:  # a closed panel would leave it down for good
                self._emit(Released(button))
            self._on_pins = ()
            self._open_pins()
            settings = self._settings
            self._devices = Devices(
                settings.acceptors, settings.hopper, dict(self._bookmarks), self._forward
            )
            self._devices.learn(self._learning)
            if settings.door:
                from hardware.switch.door import DoorWatcher

                self._door = DoorWatcher(settings.door, self._forward)
            self._update_lights()

    def configure(self, settings: Settings) -> None:
        before, self._settings = self._settings, settings
        if _parts(before) != _parts(settings):
            self.open({})
        self._update_lights()

    def close(self) -> None:
        self._devices.close()
        self._door.close()
        if self._probe:
            self._probe.close()
        with self._lamps:
            self._panel.close()
            self._panel, self._probe = MockPanel(), None

    def shut_down(self) -> None:
        """Closes it for good, whatever the cabinet's thread is doing."""
        with self._reopening:
            self._shut_down = True
            self.close()
            self._update_lights()

    def hear(self, signal: Signal | Typed) -> None:
        """Passes on what the front end has read, among which may be a coin switch or the door."""
        if isinstance(signal, SwitchChanged):
            self._devices.note_switch(signal)
            self._door.note_switch(signal)
        self._emit(signal)

    def light_lamps(self, view: View) -> None:
        with self._lamps:
            self._lit = view.lit
            self._panel.light(view.lit)
        if lights := self._lights:
            lights.follow(view)

    def probe(self, pins: Collection[int] | None) -> None:
        if pins != self._probed:
            self._probed = pins
            self.open({})

    def drive(self, pin: int | None) -> None:
        if self._probe:
            self._probe.drive(pin)

    def learn_coins(self, learning: bool) -> None:
        self._learning = learning
        self._devices.learn(learning)

    def accept(self, room: int | None) -> None:
        self._devices.accept(room)

    def note_saved(self, bookmarks: Mapping[str, str]) -> None:
        self._devices.note_saved(bookmarks)

    def read_hopper(self) -> None:
        self._devices.read_hopper()

    def dispense(self, batch: Batch) -> None:
        self._devices.dispense(batch)

    def settle(self, batch: Batch) -> None:
        self._devices.settle(batch)

    def _update_lights(self) -> None:
        """They stay open while their settings stand, as opening may restart the controller."""
        with self._reopening:
            wanted = None if self._shut_down else self._settings.lights
            if wanted and not self._lights:
                from kiosk.loop.lights import Lights

                self._lights = Lights(self._emit)
            if self._lights:
                self._lights.configure(wanted, self._settings.screen.reduced_motion)

    def _open_pins(self) -> None:
        panel, in_use = self._settings.panel, False
        if self._probed is not None and self.has_pins:
            from hardware.panel.wizard_pins import WizardPins

            self._probe = WizardPins(self._probed, panel.debounce_ms, self._forward)
            in_use = any(
                pin in self._probed for wire in panel.buttons.values() for pin in wire.pins
            )
        if not in_use and not self._mock and panel.backend is not Backend.USB:
            from hardware.panel.gpio import GpioPanel

            wiring = panel.buttons
            if self._cautious and not panel.saved:
                wiring = {button: replace(wire, lamp=None) for button, wire in wiring.items()}
            with self._lamps:
                self._panel = GpioPanel(wiring, panel.debounce_ms, self._forward)
                self._panel.light(self._lit)
            self._on_pins = tuple(wiring)

    def _forward(self, signal: Signal) -> None:
        """Passes a signal on, noting the bookmarks and faults that must outlast its driver."""
        match signal:
            case Coin(device, _, bookmark) | Bookmark(device, bookmark) if bookmark:
                self._bookmarks[device] = bookmark
            case Fault(device):
                self._faulty.add(device)
            case Mended(device):
                self._faulty.discard(device)
        self._emit(signal)


def _parts(settings: Settings) -> object:
    return settings.panel, settings.acceptors, settings.door
