"""What the lights can show, and the JSON that asks WLED for each."""

import json
from collections.abc import Mapping
from enum import IntEnum, StrEnum

from msgspec import Struct

from hardware.serial_port.settings import Port

FADE_TENTHS = 3  # of a second, from one look to the next
WAVE_WIDTH = 128  # WLED's "intensity": a wave in eight LEDs, or one rainbow along the strip


class Look(StrEnum):
    """Each but DARK is a key of `[lights.presets]`."""

    DARK = "dark"
    ATTRACT = "attract"
    PLAY = "play"
    SMALL_WIN = "small_win"
    MEDIUM_WIN = "medium_win"
    BIG_WIN = "big_win"
    JACKPOT = "jackpot"
    TILT = "tilt"


class WledEffect(IntEnum):
    """WLED's numbers. At its top speed, the quickest of these has under two cycles a second."""

    SOLID = 0
    BREATHE = 2
    RAINBOW = 9
    RUNNING = 15


class LightSettings(Struct, frozen=True):
    port: Port
    brightness: int  # percent
    presets: Mapping[Look, int] = {}  # the owner's own, saved in the controller


class Lighting(Struct, frozen=True):
    colour: tuple[int, int, int]
    share: int  # of the brightness, in percent
    effect: WledEffect = WledEffect.SOLID
    speed: int = 0  # up to 255


BLUE, RED, GOLD, WHITE = (0, 70, 255), (255, 0, 0), (255, 160, 0), (255, 240, 200)
BUILT_IN = {
    Look.ATTRACT: Lighting(BLUE, 70, WledEffect.RUNNING, 40),
    Look.PLAY: Lighting(BLUE, 35),
    Look.SMALL_WIN: Lighting(GOLD, 50),
    Look.MEDIUM_WIN: Lighting(GOLD, 70, WledEffect.RUNNING, 110),
    Look.BIG_WIN: Lighting(GOLD, 100, WledEffect.RUNNING, 230),
    Look.JACKPOT: Lighting(WHITE, 100, WledEffect.RAINBOW, 255),
    Look.TILT: Lighting(RED, 70, WledEffect.BREATHE, 128),
}


def encode_look(look: Look, settings: LightSettings, still: bool) -> bytes:
    """One line, which changes nothing if it is sent again. A preset may move, so is not `still`."""
    state: dict[str, object]
    if look is Look.DARK:
        state = {"on": False}
    elif look in settings.presets and not still:
        state = {"ps": settings.presets[look]}
    else:
        lighting = BUILT_IN[look]
        segment = {
            "fx": WledEffect.SOLID if still else lighting.effect,
            "sx": lighting.speed,
            "ix": WAVE_WIDTH,
            "pal": 0,
            "col": [lighting.colour, (0, 0, 0)],
        }
        level = max(1, 255 * settings.brightness * lighting.share // 10_000)
        state = {"on": True, "bri": level, "tt": FADE_TENTHS, "seg": segment}
    # WLED drops the byte that follows an object.
    return json.dumps(state, separators=(",", ":")).encode() + b"\n"
