"""Which serial port is on pins 14 and 15. It differs from one Pi to the next."""

import os
from pathlib import Path

PINS = {14: "send", 15: "receive"}
PRIMARY, UART0, MINI_UART = "/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0"
HEADER_PORTS = (PRIMARY, UART0, MINI_UART)  # each is on the pins of some Pi
DEBUG_SOCKET = "/dev/ttyAMA10"  # only a Pi 5 has it, and PRIMARY usually leads there


def on_the_pins(port: str, root: Path) -> bool:
    """Whether it is on the pins of the Pi whose /dev is under `root`, or might be on some Pi."""
    return port in HEADER_PORTS and not mix_up(port, root)


def mix_up(port: str, root: Path) -> str:
    """Why a port that is on the pins of another Pi is not on this one's. Otherwise empty."""
    if _node(DEBUG_SOCKET, root).exists():
        right = UART0
    elif _node(PRIMARY, root).exists():
        right = PRIMARY
    else:
        return ""
    if port not in HEADER_PORTS or _node(port, root) == _node(right, root):
        return ""
    in_the_socket = _node(port, root) == _node(DEBUG_SOCKET, root)
    what = f"this Pi's debug socket ({DEBUG_SOCKET}), not" if in_the_socket else "not this Pi's"
    return f'{port} is {what} pins 14 and 15. For a device on those pins, set port = "{right}"'


def _node(port: str, root: Path) -> Path:
    return Path(os.path.realpath(root / port.lstrip("/")))
