"""Buttons and lamps on GPIO pins."""

import contextlib
import threading
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from gpiozero import LED, Device, DigitalInputDevice, InputDevice

from hardware.device_names import PANEL
from hardware.fault_reporter import Cause, FaultReporter, reason
from hardware.panel import Wire, chip
from hardware.pins import Level
from hardware.signals import Emit, FoundDown, Pressed, Released
from kiosk.errors import InputError
from kiosk.text import tr

RETRY_SECONDS = 3.0

_factory_lock = threading.Lock()


class GpioPanel:
    """Claims a wiring's pins. If they cannot be had it reports a fault, and keeps trying."""

    def __init__(self, wiring: Mapping[str, Wire], debounce_ms: int, emit: Emit) -> None:
        self._wiring = wiring
        self._bounce_time = debounce_ms / 1000 or None
        self._emit = emit
        self._factory: Any = None
        # Held here because gpiozero closes a device that nothing refers to.
        self._switches: dict[str, Any] = {}
        self._lamps: dict[str, Any] = {}
        self._lit: frozenset[str] = frozenset()
        self._pins_lock = threading.Lock()
        self._closing = threading.Event()
        self._faults = FaultReporter(PANEL, emit)
        self._open()

    def light(self, buttons: Collection[str]) -> None:
        with self._pins_lock:
            changed, self._lit = self._lit ^ frozenset(buttons), frozenset(buttons)
            try:
                for button in changed & self._lamps.keys():
                    self._lamps[button].value = button in self._lit
            except Exception as error:
                self._fail(error)

    def close(self) -> None:
        self._closing.set()
        with self._pins_lock:
            self._release_lamps()
            for switch in self._switches.values():
                with contextlib.suppress(Exception):
                    switch.close()
            self._switches = {}

    def _open(self) -> None:
        with self._pins_lock:
            if self._closing.is_set():
                return
            try:
                self._claim()
            except Exception as error:  # each pin library has errors of its own
                self._fail(error)
            else:
                self._faults.clear(Cause.PORT)

    def _claim(self) -> None:
        for button, wire in self._wiring.items():
            self._factory = self._factory or shared_factory()
            if button not in self._switches:
                self._claim_switch(button, wire)
            if wire.lamp is not None:
                lit = button in self._lit
                with _naming(wire.lamp, tr("{button} lamp", button=button)):
                    lamp = LED(wire.lamp, initial_value=lit, pin_factory=self._factory)
                self._lamps[button] = lamp

    def _claim_switch(self, button: str, wire: Wire) -> None:
        # Not gpiozero's Button, which runs a thread for each one just to time holds.
        with _naming(wire.pin, tr("{button} switch", button=button)):
            self._switches[button] = DigitalInputDevice(
                wire.pin, pull_up=True, bounce_time=self._bounce_time, pin_factory=self._factory
            )
        closes = wire.active is Level.LOW
        if self._switches[button].is_active == closes:
            self._emit(FoundDown(button))
        self._add_callbacks(self._switches[button], button, closes)

    def _add_callbacks(self, switch: Any, button: str, closes: bool) -> None:
        # lgpio runs every callback on one thread, and one exception would end it for good.
        def pressed() -> None:
            with contextlib.suppress(Exception):
                self._emit(Pressed(button))

        def released() -> None:
            with contextlib.suppress(Exception):
                self._emit(Released(button))

        switch.when_activated = pressed if closes else released
        switch.when_deactivated = released if closes else pressed

    def _release_lamps(self) -> None:
        for lamp in self._lamps.values():
            with contextlib.suppress(Exception):
                lamp.off()
            with contextlib.suppress(Exception):
                lamp.close()
        self._lamps = {}

    def _fail(self, error: Exception) -> None:
        # The switches stay open: under lgpio, closing one could deafen a pulse acceptor.
        self._release_lamps()
        if isinstance(error, chip.NoGpio):
            text = tr("The buttons are not working: {cause}.", cause=reason(error))
        else:
            text = tr(
                "The buttons are not working: {cause}; check [panel.buttons], and that SPI, I2C "
                "and other programs are off its pins.",
                cause=reason(error),
            )
        self._faults.show(Cause.PORT, text)
        retry = threading.Timer(RETRY_SECONDS, self._open)
        retry.daemon = True
        retry.start()


def shared_factory() -> Any:
    """The process's one pin factory: each holds the chip open, and panels are opened often."""
    with _factory_lock:
        Device.pin_factory = Device.pin_factory or chip.pin_factory()
        return Device.pin_factory


def polled_input(pin: int, factory: Any) -> Any:
    """An input, pulled up. It has no callback, so closing it deafens no other input."""
    return InputDevice(pin, pull_up=True, pin_factory=factory)


def high_output(pin: int, factory: Any) -> Any:
    return LED(pin, initial_value=True, pin_factory=factory)


def pin_unusable(device: str, pin: int, error: Exception) -> str:
    return tr(
        "{device} cannot use pin {pin}: {cause}.", device=device, pin=pin, cause=reason(error)
    )


@contextlib.contextmanager
def _naming(pin: int, part: str) -> Iterator[None]:
    """Names the pin in any error: lgpio says "GPIO busy", but not which."""
    try:
        yield
    except Exception as error:
        text = tr(
            "pin {pin}, the {part}, cannot be used ({error})", pin=pin, part=part, error=str(error)
        )
        raise InputError(text) from None
