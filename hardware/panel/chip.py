"""Finding the GPIO chip that drives the 40-pin header."""

import contextlib
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gpiozero import Device
from msgspec import Struct

from kiosk.errors import InputError
from kiosk.text import tr

HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")
HEADER_PINS = range(28)
INSTALL_LGPIO = tr("install python3-lgpio with apt, and make the venv with --system-site-packages")


class NoGpio(InputError):
    """No pin can be used at all."""


class NoLgpio(NoGpio):
    pass


class HeaderChip(Struct, frozen=True):
    chip: int
    label: str
    holders: Mapping[int, str]  # by BCM number, for each pin that is claimed


def pin_factory() -> Any:
    """The factory that GPIOZERO_PIN_FACTORY names, else lgpio on the header's own chip."""
    if os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() not in ("", "lgpio"):
        try:
            Device.ensure_pin_factory()
        except Exception as error:
            text = tr("{error}; correct GPIOZERO_PIN_FACTORY, or unset it", error=str(error))
            raise NoGpio(text) from None
        return Device.pin_factory
    chip = header_chip(_import_lgpio())
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(chip=chip)


def survey() -> HeaderChip:
    """Finds the chip, and who holds each pin. It claims none, so a cabinet may be running."""
    lgpio = _import_lgpio()
    chip = header_chip(lgpio)
    handle = lgpio.gpiochip_open(chip)
    try:
        *_, label = lgpio.gpio_get_chip_info(handle)
        holders = {pin: lgpio.gpio_get_line_info(handle, pin)[-1] for pin in HEADER_PINS}
    finally:
        lgpio.gpiochip_close(handle)
    return HeaderChip(chip, label, {pin: holder for pin, holder in holders.items() if holder})


def header_chip(lgpio: Any) -> int:
    """The chip's number, by its label: the Pi 5's has been 4, 0 and 15 under different kernels."""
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
        raise NoGpio(tr("the GPIO chip cannot be opened; add this user to the gpio group"))
    raise NoGpio(tr("this computer has no Raspberry Pi GPIO header; run with --mock"))


def _import_lgpio() -> Any:
    # The import makes a FIFO in the working directory, which may be read-only or the user's own.
    try:
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            import lgpio
    except ImportError:
        raise NoLgpio(tr("lgpio is missing; {fix}", fix=INSTALL_LGPIO)) from None
    if not hasattr(lgpio, "gpiochip_open"):
        raise NoLgpio(tr("lgpio is an empty placeholder; uninstall it, {fix}", fix=INSTALL_LGPIO))
    return lgpio
