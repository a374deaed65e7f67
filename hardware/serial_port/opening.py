"""Opening a serial port, and saying in plain words why it would not open."""

import errno
import sys
from functools import partial

import serial

from hardware.serial_port.settings import Parity, Port
from kiosk.text import tr

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, ValueError)
else:
    import termios

    # pyserial lets termios.error through, and that is no OSError.
    PORT_ERRORS = (OSError, ValueError, termios.error)

_PARITIES = {
    Parity.NONE: serial.PARITY_NONE,
    Parity.EVEN: serial.PARITY_EVEN,
    Parity.ODD: serial.PARITY_ODD,
}


def open_port(
    port: Port, timeout: float | None = None, write_timeout: float | None = None
) -> serial.Serial:
    """Opens it, or raises one of PORT_ERRORS. By default, reads wait for a byte or a cancel."""
    opened = partial(
        serial.Serial, port.path, port.baud, timeout=timeout, write_timeout=write_timeout
    )
    try:
        return opened(bytesize=port.data_bits, parity=_PARITIES[port.parity], exclusive=True)
    except PORT_ERRORS as error:
        if isinstance(error, OSError) or port.parity is Parity.NONE:
            raise
        # Ptys refuse parity. Input is never checked for it, so nothing is lost.
        return opened(exclusive=True)


def unplugged(device: str, port: Port) -> str:
    return tr("{device} is unplugged. Plug it back in ({port}).", device=device, port=port.path)


def why_not_open(device: str, port: Port, error: Exception) -> str:
    """The message for an error from `open_port`. `device` is the title to start it with."""
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO | errno.EIO:
            return unplugged(device, port)
        case errno.EACCES:
            return tr(
                "{device} may not be opened. Add this user to the dialout group ({port}).",
                device=device,
                port=port.path,
            )
        case errno.EAGAIN | errno.EBUSY:
            return tr(
                "{device} is in use by another program. Stop that program ({port}).",
                device=device,
                port=port.path,
            )
    return tr(
        "{device} is not on a serial port that takes its settings. Check its port ({port}).",
        device=device,
        port=port.path,
    )
