"""Every wire that the settings call for."""

from enum import Enum
from pathlib import Path

from msgspec import Struct

from kiosk.settings.model import Settings
from kiosk.wiring import uart


class ConnectionKind(Enum):
    """What a pin is for. The value says where its wire goes."""

    SWITCH = "a switch, to ground"
    LAMP = "a lamp driver's input"
    COIN = "a coin device, through a level shifter"
    INHIBIT = "an inhibit line's transistor"


class Connection(Struct, frozen=True):
    name: str
    kind: ConnectionKind
    pin: int  # BCM


def connections(settings: Settings, root: Path = Path("/")) -> list[Connection]:
    found = []
    for button in settings.panel.wired:
        if wire := settings.panel.buttons.get(button):
            found.append(Connection(f"{button} switch", ConnectionKind.SWITCH, wire.pin))
            if wire.lamp is not None:
                found.append(Connection(f"{button} lamp", ConnectionKind.LAMP, wire.lamp))
    for number, acceptor in enumerate(settings.acceptors, 1):
        name = f"acceptor {number}"
        kind = ConnectionKind.SWITCH if acceptor.switch_used() else ConnectionKind.COIN
        for pin in acceptor.pins_used().values():
            found.append(Connection(f"{name} {acceptor.protocol}", kind, pin))
        if acceptor.inhibit:
            found.append(
                Connection(f"{name} inhibit", ConnectionKind.INHIBIT, acceptor.inhibit.pin)
            )
    for pin in settings.door.pins.values() if settings.door else ():
        found.append(Connection("door switch", ConnectionKind.SWITCH, pin))
    if any(uart.on_the_pins(port, root) for _, port in serial_ports(settings)):
        found += [
            Connection(f"serial {way}", ConnectionKind.COIN, pin) for pin, way in uart.PINS.items()
        ]
    return found


def plugs(settings: Settings) -> list[tuple[str, str]]:
    """What is connected by a plug, and where."""
    panel = settings.panel
    switches = {f"acceptor {n}": one.switch_used() for n, one in enumerate(settings.acceptors, 1)}
    switches["door"] = settings.door
    return [
        *((button, f"joystick {control}") for button, control in panel.joystick.items()),
        *((button, f"key {key}") for button, key in panel.keyboard.items()),
        *((name, str(switch)) for name, switch in switches.items() if switch and not switch.pins),
        *serial_ports(settings),
    ]


def port_mix_ups(settings: Settings, root: Path = Path("/")) -> list[str]:
    """A sentence for each port that would be on the header of another Pi, but is not here."""
    ports = dict.fromkeys(port for _, port in serial_ports(settings))
    return [text for port in ports if (text := uart.mix_up(port, root))]


def serial_ports(settings: Settings) -> list[tuple[str, str]]:
    """Each serial device, with the path of its port."""
    ports = [
        (f"acceptor {number}", port.path)
        for number, acceptor in enumerate(settings.acceptors, 1)
        if (port := acceptor.port_used())
    ]
    others = {"hopper": settings.hopper, "lights": settings.lights}
    return [*ports, *((name, device.port.path) for name, device in others.items() if device)]
