"""A USB encoder, by the kernel's list of input devices, which any user may read."""

import re
import sys
from collections.abc import Iterator

from hardware.signals import Wiring
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, fault, ok

DEVICES = "/proc/bus/input/devices"
JOYSTICK = re.compile(r"(?m)^H: Handlers=.*\bjs[0-9]")
LOWEST_KEYS = re.compile(r"(?m)^B: KEY=.*\b([0-9a-f]+)$")  # the last word of a bitmap
KEY_A = 1 << 30  # a power button, a TV's remote and a sound card have keys too, but no letters


def check(system: CheckedSystem) -> Iterator[Finding]:
    if sys.platform != "linux":
        return
    settings, devices = system.settings, system.read(DEVICES)
    if settings.controls(Wiring.JOYSTICK):
        yield _finding("joystick", bool(JOYSTICK.search(devices)))
    if settings.controls(Wiring.KEY):
        bitmaps = (int(word, 16) for word in LOWEST_KEYS.findall(devices))
        yield _finding("keyboard", any(keys & KEY_A for keys in bitmaps))


def _finding(kind: str, plugged_in: bool) -> Finding:
    if plugged_in:
        return ok(f"a {kind} is plugged in")
    text = f"the panel has buttons on a USB {kind}, and no {kind} is plugged in"
    return fault(f"{text}. Check the encoder's cable, and see it listed", f"grep Name {DEVICES}")
