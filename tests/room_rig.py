"""What the tests of the room share."""

import pytest

from tools import mosquitto

WHY_SKIPPED = "the room's tests need Mosquitto: sudo apt install mosquitto"
needs_mosquitto = pytest.mark.skipif(not mosquitto.PROGRAM, reason=WHY_SKIPPED)
EVERY_COMMAND = 'allow = ["lock", "free_play", "volume"]'


def room_toml(address, room="", cabinet="", name="bar"):
    return f'[cabinet]\nid = "{name}"\n{cabinet}\n[room]\nbroker = "{address}"\n{room}\n'
