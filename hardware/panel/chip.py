"""Finding the GPIO chip that drives the 40-pin header."""

import contextlib
import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gpiozero import Device

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")
HEADER_PINS = range(28)
INSTALL_LGPIO = "install python3-lgpio with apt, and make the venv with --system-site-packages"


class NoGpio(Exception):
    """The message names the cause and the fix."""


class NoLgpio(NoGpio):
    pass


@dataclass(frozen=True)
class Header:
    chip: int
    label: str
    holders: Mapping[int, str]  # by BCM number, for each pin that is claimed


def pin_factory() -> Any:
    """The factory that GPIOZERO_PIN_FACTORY names, else lgpio on the header's own chip."""
    if os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() not in ("", "lgpio"):
        try:
            Device.ensure_pin_factory()
        except Exception as error:
            raise NoGpio(f"{error}; correct GPIOZERO_PIN_FACTORY, or unset it") from None
        return Device.pin_factory
    chip = header_chip(_import_lgpio())
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)


def survey() -> Header:
    """It claims no pin, so a cabinet may be running."""
    lgpio = _import_lgpio()
    chip = header_chip(lgpio)
    handle = lgpio.gpiochip_open(chip)
    try:
        *_, label = lgpio.gpio_get_chip_info(handle)
        holders = {pin: lgpio.gpio_get_line_info(handle, pin)[-1] for pin in HEADER_PINS}
    finally:
        lgpio.gpiochip_close(handle)
    return Header(chip, label, {pin: holder for pin, holder in holders.items() if holder})


def header_chip(lgpio: Any) -> int:
    """By label, because the Pi 5's has been number 4, 0 and 15 under different kernels."""
    paths = sorted(DEVICES.glob("gpiochip[0-9]*"))
    refused = False
    for path in paths:
        number = int(path.name.removeprefix("gpiochip"))
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused = True
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_LABELS:
            return number
    if refused:
        raise NoGpio("the GPIO chip cannot be opened; add this user to the gpio group")
    raise NoGpio("this computer has no Raspberry Pi GPIO header; run with --mock")


def _import_lgpio() -> Any:
    # The import makes a FIFO in the working directory, which may be read-only or the user's own.
    try:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            import lgpio
    except ImportError:
        raise NoLgpio(f"lgpio is missing; {INSTALL_LGPIO}") from None
    if not hasattr(lgpio, "gpiochip_open"):
        raise NoLgpio(f"lgpio is an empty placeholder; uninstall it, {INSTALL_LGPIO}")
    return lgpio
