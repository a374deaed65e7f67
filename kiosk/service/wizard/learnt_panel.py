"""The panel as learnt so far, and the pins that may be tried."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import replace

from hardware.controls import split_encoder
from hardware.panel import NEVER_DRIVEN, Wire
from hardware.pins import HIGHEST_PIN, Level
from hardware.signals import Wiring
from kiosk.buttons import Button
from kiosk.fields import KeyPath
from kiosk.service.access import guards_money
from kiosk.service.wizard.gestures import Control, GestureReader
from kiosk.settings.model import Backend, Settings
from kiosk.settings.panel import FIRST_PULLED_DOWN_PIN, SPOKEN_FOR


class LearntPanel(Struct, frozen=True):
    switches: Mapping[Button, Control] = field(default_factory=dict)
    lamps: Mapping[Button, int] = field(default_factory=dict)
    learns_service: bool = True

    def with_switch(self, button: Button, control: Control) -> "LearntPanel":
        return replace(self, switches={**self.switches, button: control})

    def with_lamp(self, button: Button, pin: int) -> "LearntPanel":
        return replace(self, lamps={**self.lamps, button: pin})

    def button_on(self, control: Control) -> Button | None:
        return next((button for button, its in self.switches.items() if its == control), None)

    @property
    def wires(self) -> dict[Button, Wire]:
        return {
            button: Wire(control.pin, self.lamps.get(button), control.active)
            for button, control in self.switches.items()
            if control.pin is not None
        }

    def changes(self, backend: Backend, has_pins: bool) -> dict[KeyPath, object]:
        buttons = {button.value: _table(wire) for button, wire in self.wires.items()}
        changes: dict[KeyPath, object] = {}
        if has_pins and bool(buttons) == (backend is Backend.USB):
            changes["panel", "backend"] = Backend.GPIO if buttons else Backend.USB
        changes["panel", "buttons"] = buttons or None
        for table, wiring in (("joystick", Wiring.JOYSTICK), ("keyboard", Wiring.KEY)):
            named = {b.value: c.control for b, c in self.switches.items() if c.wiring is wiring}
            if len({split_encoder(name)[0] for name in named.values()}) == 1:  # it needs no number
                named = {button: split_encoder(name)[1] for button, name in named.items()}
            changes["panel", table] = named or None
        return changes


def _table(wire: Wire) -> dict[str, object]:
    active = wire.active if wire.active is Level.HIGH else None
    return {"pin": wire.pin, "lamp": wire.lamp, "active": active}


def needs_a_hidden_switch(settings: Settings) -> bool:
    """Whether the menu can make money with no PIN to guard it."""
    return guards_money(settings) and settings.pin_hash is None


def pins_to_probe(settings: Settings) -> frozenset[int]:
    """The pins to watch. Even a pull-up would upset a coin line, an inhibit line or the UART."""
    coin_lines = {pin for a in settings.acceptors for pin in a.pins_used().values()}
    inhibits = {a.inhibit.pin for a in settings.acceptors if a.inhibit}
    door = settings.door.pins.values() if settings.door else ()
    return frozenset(range(HIGHEST_PIN + 1)).difference(SPOKEN_FOR, coin_lines, inhibits, door)


def pins_for_lamps(settings: Settings, learnt: LearntPanel, gestures: GestureReader) -> list[int]:
    """The pins to light, likeliest first. A skipped button's saved pin may still have a switch."""
    saved = settings.panel.buttons if settings.panel.saved else {}
    skipped = {wire.pin for button, wire in saved.items() if button not in learnt.switches}
    free = pins_to_probe(settings) - NEVER_DRIVEN - gestures.switch_pins - skipped
    return sorted(free, key=lambda p: (p not in gestures.low_pins, p < FIRST_PULLED_DOWN_PIN, p))
