"""`[panel]` and `[keys]`."""

import re
import string
from collections.abc import Mapping

from hardware.panel import DEFAULT_WIRING, Wire
from kiosk.buttons import HOLDS, Button
from kiosk.errors import InputError, pick, quoted
from kiosk.fields import Fields, choice, whole, wrong
from kiosk.settings.model import DEFAULT_KEYS, Backend, PanelSettings

HIGHEST_PIN = 27
INPUT_ONLY_PINS = (2, 3)
FIRST_PULLED_DOWN_PIN = 9
SPOKEN_FOR = {0: "a HAT's EEPROM", 1: "a HAT's EEPROM", 14: "the UART", 15: "the UART"}

KEY_NAMES = (
    *string.ascii_lowercase,
    *string.digits,
    *",./;'[]\\=`",
    *(f"f{number}" for number in range(1, 13)),
    *("space", "return", "tab", "backspace", "up", "down", "left", "right", "-"),
    *(f"{side} {key}" for side in ("left", "right") for key in ("shift", "ctrl", "alt")),
)


def read_panel(fields: Fields) -> PanelSettings:
    default = PanelSettings()
    backend = fields.get("backend", choice("backend", Backend), default.backend)
    debounce_ms = fields.get("debounce_ms", whole(0, 100), default.debounce_ms)
    buttons = fields.table("buttons")
    wiring = _read_wiring(buttons) if "buttons" in fields else DEFAULT_WIRING
    if missing := [button for button in (*HOLDS, Button.DEAL) if button not in wiring]:
        fields.warn("buttons", f"has no {', '.join(missing)}; play needs five Holds and Deal")
    fields.finish()
    return PanelSettings(backend, debounce_ms, wiring)


def read_keys(fields: Fields) -> Mapping[str, str]:
    """A key that is given takes over from the default that had it."""
    given: dict[str, str] = {}
    for action in DEFAULT_KEYS:
        if key := fields.get(action, _key_name, None):
            if earlier := next((other for other in given if given[other] == key), None):
                fields.fault(
                    action, f"{quoted(key)} is already the key for {earlier}; pick another"
                )
            given[action] = key
    fields.finish("button")
    kept = {action: key for action, key in DEFAULT_KEYS.items() if key not in given.values()}
    for action in DEFAULT_KEYS:
        if action not in kept | given:
            fields.warn(action, f"lost its key {quoted(DEFAULT_KEYS[action])}; give it another")
    return kept | given


def _read_wiring(buttons: Fields) -> dict[str, Wire]:
    wiring = {}
    users: dict[int, str] = {}
    for button in Button:
        fields = buttons.table(button)
        if button not in buttons or buttons.has_fault(button):
            continue
        pin, lamp = fields.require("pin", bcm_pin, "5"), fields.get("lamp", bcm_pin, None)
        fields.finish()
        for key, number in (("pin", pin), ("lamp", lamp)):
            if number is not None:
                _check_pin(fields, key, number, users.get(number))
                users.setdefault(number, f"{button}.{key}")
        if pin is not None:
            wiring[button.value] = Wire(pin, lamp)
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


def bcm_pin(value: object) -> int:
    bare = re.sub(r"(?i)^\s*(gpio|bcm)[\s_-]*", "", value) if isinstance(value, str) else value
    try:
        return whole(0, HIGHEST_PIN)(bare)
    except InputError:
        raise wrong(
            value, f"a BCM number from 0 to {HIGHEST_PIN} (not a header position)"
        ) from None


def _key_name(value: object) -> str:
    if type(value) is int and 0 <= value <= 9:
        return str(value)
    if not isinstance(value, str):
        raise wrong(value, 'a key\'s name in quotes, such as "space"')
    return pick("key", "return" if value.lower() == "enter" else value, KEY_NAMES)
