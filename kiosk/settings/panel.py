"""Reads `[panel]`: which pin, joystick control or key is which button."""

from collections.abc import Mapping

from hardware.controls import joystick_control, key_name
from hardware.panel import DEFAULT_WIRING, Wire
from hardware.pins import INPUT_ONLY_PINS, Level, bcm_pin
from kiosk.buttons import HOLDS, Button
from kiosk.fields import Fields, choice, whole
from kiosk.settings.encoders import read_controls, with_default_keys
from kiosk.settings.model import DEFAULT_KEYS, Backend, PanelSettings

NEEDED = (*HOLDS, Button.DEAL)
FIRST_PULLED_DOWN_PIN = 9
SPOKEN_FOR = {0: "a HAT's EEPROM", 1: "a HAT's EEPROM", 14: "the UART", 15: "the UART"}


def read_panel(fields: Fields, keys: Fields) -> tuple[PanelSettings, Mapping[str, str]]:
    """The panel, and the key for each action, which the panel has a say in."""
    default = PanelSettings()
    backend = fields.get("backend", choice("backend", Backend), default.backend)
    debounce_ms = fields.get("debounce_ms", whole(0, 100), default.debounce_ms)
    wiring = _read_wiring(fields.table("buttons"))
    joystick = read_controls(fields.table("joystick"), Button, joystick_control)
    keyboard = read_controls(fields.table("keyboard"), Button, key_name)
    given_keys = read_controls(keys, DEFAULT_KEYS, key_name)
    every_key = with_default_keys(keys, given_keys, keyboard)
    tables = [table for table in ("buttons", "joystick", "keyboard") if table in fields]
    if backend is Backend.USB:
        if wiring:
            fields.warn("buttons", 'does nothing while backend is "usb"; make that "gpio"')
        wiring = {}
        if not joystick and not keyboard:
            named = (*NEEDED, *given_keys)
            keyboard = {b.value: every_key[b] for b in Button if b in named and b in every_key}
    elif not tables:
        wiring = dict(DEFAULT_WIRING)
    saved = bool(tables) or backend is not Backend.AUTO
    panel = PanelSettings(backend, debounce_ms, wiring, joystick, keyboard, saved)
    if tables and (missing := [button for button in NEEDED if button not in panel.wired]):
        fields.warn(tables[0], f"has no {', '.join(missing)}; play needs five Holds and Deal")
    fields.finish()
    return panel, every_key


def _read_wiring(buttons: Fields) -> dict[str, Wire]:
    wiring = {}
    users: dict[int, str] = {}
    for button in Button:
        fields = buttons.table(button)
        if button not in buttons or buttons.has_fault(button):
            continue
        pin, lamp = fields.require("pin", bcm_pin, "5"), fields.get("lamp", bcm_pin, None)
        active = fields.get("active", choice("level", Level), Level.LOW)
        fields.finish()
        for key, number in (("pin", pin), ("lamp", lamp)):
            if number is not None:
                _check_pin(fields, key, number, users.get(number))
                users.setdefault(number, f"{button}.{key}")
        if pin is not None:
            wiring[button.value] = Wire(pin, lamp, active)
    buttons.finish("button")
    return wiring


def _check_pin(fields: Fields, key: str, number: int, user: str | None) -> None:
    if user:
        fields.fault(key, f"pin {number} is already used by {user}; give each a pin of its own")
    elif key == "lamp" and number in INPUT_ONLY_PINS:
        fields.fault(key, f"pin {number} has a fixed pull-up; put lamps on pin 9 or above")
    elif number in SPOKEN_FOR:
        fields.warn(key, f"pin {number} is also used by {SPOKEN_FOR[number]}")
    elif key == "lamp" and number < FIRST_PULLED_DOWN_PIN:
        fields.warn(key, f"a lamp on pin {number} glows during boot; pins from 9 up stay dark")
