"""Keys and joystick controls, as the config names them."""

import re
import string

from kiosk.errors import pick
from kiosk.fields import wrong

_JOYSTICK_CONTROL = re.compile(
    r"(?:encoder[ _-]?(?P<encoder>[1-8])[ ,_-]+)?"
    r"(?:(?:button[ _-]?)?(?P<button>[0-9]{1,3})"
    r"|hat[ _-]?(?P<hat>[0-9]{1,2})[ _-]?(?P<way>up|down|left|right)"
    r"|axis[ _-]?(?P<axis>[0-9]{1,2})[ _]?(?P<sign>[+-]))"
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


def key_name(value: object) -> str:
    if type(value) is int and 0 <= value <= 9:
        return str(value)
    if not isinstance(value, str):
        raise wrong(value, 'a key\'s name in quotes, such as "space"')
    return pick("key", "return" if value.strip().lower() == "enter" else value, KEY_NAMES)


def joystick_control(value: object) -> str:
    written = str(value) if type(value) is int and 0 <= value < 1000 else value
    words = " ".join(written.casefold().split()) if isinstance(written, str) else ""
    if not (found := _JOYSTICK_CONTROL.fullmatch(words)):
        examples = '"hat 0 up", "axis 1 -" or "encoder 2 button 0"'
        raise wrong(value, f"a button's number, or a control such as {examples}")
    if found["hat"]:
        control = f"hat {int(found['hat'])} {found['way']}"
    elif found["axis"]:
        control = f"axis {int(found['axis'])} {found['sign']}"
    else:
        control = f"button {int(found['button'])}"
    return on_encoder(int(found["encoder"] or 0), control)


def on_encoder(encoder: int, control: str) -> str:
    """A control's name on one encoder, counting from 1. With 0, it is that of every encoder."""
    return f"encoder {encoder} {control}" if encoder else control


def split_encoder(name: str) -> tuple[int, str]:
    """Undoes `on_encoder`."""
    found = re.fullmatch("encoder ([0-9]+) (.+)", name)
    return (int(found[1]), found[2]) if found else (0, name)


def same_control(one: str, other: str) -> bool:
    """Whether one switch could answer to both names."""
    (first, control), (second, other_control) = split_encoder(one), split_encoder(other)
    return control == other_control and (first == second or not first or not second)
