"""Reads `[lights]`."""

from hardware.serial_port.settings import Port, read_path
from hardware.wled.looks import BUILT_IN, LightSettings
from kiosk.fields import Fields, whole
from kiosk.settings.claims import Claims

BAUD = 115_200
USUAL_BRIGHTNESS = 50
MOST_PRESET = 250


def read_lights(fields: Fields, claims: Claims) -> LightSettings:
    """Call it once the coin devices have claimed their ports."""
    port = Port(read_path(fields), BAUD)
    if claims.has_port(port):
        fields.fault("port", "is already used by a coin device; give the lights their own")
    brightness = fields.get("brightness", whole(1, 100), USUAL_BRIGHTNESS)
    table = fields.table("presets")
    presets = {look: table.get(look.value, whole(1, MOST_PRESET), 0) for look in BUILT_IN}
    table.finish()
    fields.finish()
    return LightSettings(port, brightness, {look: n for look, n in presets.items() if n})
