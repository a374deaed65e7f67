"""Who has each pin, control, port and ccTalk address, so that a clash is a fault of the config."""

import os
from collections.abc import Mapping

from hardware.controls import same_control
from hardware.serial_port.settings import Port
from hardware.signals import Wiring
from hardware.switch.settings import Switch
from kiosk.errors import quoted
from kiosk.fields import Fields
from kiosk.settings.model import DEFAULT_KEYS, PanelSettings
from kiosk.settings.panel import SPOKEN_FOR


class Claims:
    def __init__(self, panel: PanelSettings, keys: Mapping[str, str]) -> None:
        wiring, chosen = panel.buttons, {a: k for a, k in keys.items() if k != DEFAULT_KEYS[a]}
        self._controls = {
            Wiring.JOYSTICK: {control: name for name, control in panel.joystick.items()},
            Wiring.KEY: {key: name for name, key in {**chosen, **panel.keyboard}.items()},
        }
        self._pins = {wire.pin: f"the panel's {name} button" for name, wire in wiring.items()}
        for name, wire in wiring.items():
            if wire.lamp is not None:
                self._pins[wire.lamp] = f"the panel's {name} lamp"
        self._ports: dict[str, tuple[Port, set[int | None]]] = {}

    def pin(self, fields: Fields, key: str, pin: int) -> None:
        if user := self._pins.get(pin):
            advice = "pick another, or free it in [panel.buttons]"
            fields.fault(key, f"pin {pin} is already used by {user}; {advice}")
        elif pin in SPOKEN_FOR:
            fields.warn(key, f"pin {pin} is also used by {SPOKEN_FOR[pin]}")
        self._pins.setdefault(pin, f"an acceptor's {key}")

    def control(self, fields: Fields, switch: Switch, user: str) -> None:
        """Claims a switch's key or encoder control, if it has one."""
        if switch.wiring is Wiring.PIN or not switch.control:
            return
        taken = self._controls[switch.wiring]
        if other := next((taken[c] for c in taken if same_control(c, switch.control)), None):
            text = f"{quoted(switch.control)} is already used by {other}; pick another"
            fields.fault(switch.wiring, text)
        taken.setdefault(switch.control, user)

    def has_port(self, port: Port) -> bool:
        return os.path.realpath(port.path) in self._ports

    def port(self, fields: Fields, port: Port, address: int | None) -> Port:
        """Claims it, and returns it as first written. A device with no address cannot share."""
        if not port.path:
            return port
        first, taken = self._ports.setdefault(os.path.realpath(port.path), (port, set()))
        if taken and (address is None or None in taken):
            fields.fault("port", "is already used by another acceptor; only ccTalk can share one")
        elif address in taken:
            fields.fault("address", f"{address} is already used on this port; give each its own")
        elif port.baud != first.baud:
            fields.fault("baud", f"must be {first.baud}, as for the other devices on this port")
        elif port.parity != first.parity:
            fields.fault("parity", f'must be "{first.parity}", as for the others on this port')
        taken.add(address)
        return first
