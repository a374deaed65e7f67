"""Keys and joystick controls: `[keys]`, `[panel.keyboard]` and `[panel.joystick]`."""

import re
import string
from collections.abc import Iterable, Mapping

from kiosk.errors import pick, quoted
from kiosk.fields import Fields, Reader, wrong
from kiosk.settings.model import DEFAULT_KEYS

_JOYSTICK_CONTROL = re.compile(
    r"(?:button)?[ _-]?(?P<button>[0-9]{1,3})"
    r"|hat[ _-]?(?P<hat>[0-9]{1,2})[ _-]?(?P<way>up|down|left|right)"
    r"|axis[ _-]?(?P<axis>[0-9]{1,2})[ _]?(?P<sign>[+-])"
)
KEY_NAMES = (
    *string.ascii_lowercase,
    *string.digits,
    *",./;'[]\\=`",
    *(f"f{number}" for number in range(1, 13)),
    *("space", "return", "tab", "backspace", "up", "down", "left", "right", "-"),
    *("insert", "delete", "home", "end", "page up", "page down"),
    *(f"{side} {key}" for side in ("left", "right") for key in ("shift", "ctrl", "alt")),
)


def read_controls(fields: Fields, actions: Iterable[str], read: Reader[str]) -> dict[str, str]:
    """The control for each action. No two may share one."""
    given: dict[str, str] = {}
    for action in map(str, actions):
        if control := fields.get(action, read, None):
            if earlier := next((other for other in given if given[other] == control), None):
                fields.fault(
                    action, f"{quoted(control)} is already used by {earlier}; pick another"
                )
            given[action] = control
    fields.finish("button")
    return given


def with_default_keys(
    fields: Fields, given: Mapping[str, str], on_the_panel: Mapping[str, str]
) -> dict[str, str]:
    """Every action's key. One that is given displaces a default, and the panel's displaces both."""
    kept = {action: key for action, key in DEFAULT_KEYS.items() if key not in given.values()}
    keys = {**kept, **given}
    for action in DEFAULT_KEYS:
        if action not in keys and action not in on_the_panel:
            fields.warn(action, f"lost its key {quoted(DEFAULT_KEYS[action])}; give it another")
    keys = {action: key for action, key in keys.items() if key not in on_the_panel.values()}
    keys.update(on_the_panel)
    for action, key in given.items():
        if keys.get(action) != key:
            fields.warn(action, "does nothing, as [panel.keyboard] overrides it; remove the line")
    return keys


def key_name(value: object) -> str:
    if type(value) is int and 0 <= value <= 9:
        return str(value)
    if not isinstance(value, str):
        raise wrong(value, 'a key\'s name in quotes, such as "space"')
    return pick("key", "return" if value.strip().lower() == "enter" else value, KEY_NAMES)


def joystick_control(value: object) -> str:
    written = str(value) if type(value) is int and 0 <= value < 1000 else value
    words = " ".join(written.casefold().split()) if isinstance(written, str) else ""
    if not (found := _JOYSTICK_CONTROL.fullmatch(words)) or words[0] in "-_":
        raise wrong(value, 'a button\'s number, or a control such as "hat 0 up" or "axis 1 -"')
    if found["hat"]:
        return f"hat {int(found['hat'])} {found['way']}"
    if found["axis"]:
        return f"axis {int(found['axis'])} {found['sign']}"
    return f"button {int(found['button'])}"
