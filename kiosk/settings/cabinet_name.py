"""Reads a cabinet's name and its id."""

import re

from kiosk.fields import wrong

USUAL_NAME = "Card Cabinet"
LONGEST_CABINET_NAME, LONGEST_ID = 80, 40
ID_PATTERN = f"[a-z0-9][a-z0-9_-]{{0,{LONGEST_ID - 1}}}"


def read_id(value: object) -> str:
    """An id that is plain enough for a file's name, a spreadsheet's cell and an MQTT topic."""
    written = str(value) if type(value) is int and 0 <= value < 10**LONGEST_ID else value
    name = written.strip().lower() if isinstance(written, str) else ""
    if not re.fullmatch(ID_PATTERN, name):
        raise wrong(value, f'up to {LONGEST_ID} letters, digits and hyphens, such as "bar-left"')
    return name
