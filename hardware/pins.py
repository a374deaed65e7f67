"""GPIO pins as the config names them. Importing this imports no GPIO library."""

import os
import re
from enum import StrEnum

from msgspec import Struct

from hardware import board
from kiosk.errors import InputError
from kiosk.fields import whole, wrong
from kiosk.text import tr

HIGHEST_PIN = 27
INPUT_ONLY_PINS = (2, 3)


class Level(StrEnum):
    LOW = "low"
    HIGH = "high"


class Inhibit(Struct, frozen=True):
    """The pin that makes an acceptor refuse money."""

    pin: int
    # Pins from 9 up are pulled low at power-on, so this default refuses during boot.
    active: Level = Level.LOW  # the level that refuses


def bcm_pin(value: object) -> int:
    bare = re.sub(r"(?i)^\s*(gpio|bcm)[\s_-]*", "", value) if isinstance(value, str) else value
    try:
        return whole(0, HIGHEST_PIN)(bare)
    except InputError:
        wanted = f"a BCM number from 0 to {HIGHEST_PIN} (not a header position)"
        raise wrong(value, wanted) from None


def has_pins() -> bool:
    return board.is_raspberry_pi() or bool(os.environ.get("GPIOZERO_PIN_FACTORY"))


def no_pins_here(device: str) -> str:
    return tr("{device} needs a Raspberry Pi's pins, which this computer lacks.", device=device)
