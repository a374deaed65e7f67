"""Opening a serial port, and saying in plain words why it would not open."""

import errno
import sys

import serial

from hardware.coins import Parity, Port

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


def open_port(port: Port) -> serial.Serial:
    """Reads block until a byte comes or `cancel_read` is called. Raises one of PORT_ERRORS."""
    try:
        return serial.Serial(port.path, port.baud, parity=_PARITIES[port.parity], exclusive=True)
    except PORT_ERRORS as error:
        if isinstance(error, OSError) or port.parity is Parity.NONE:
            raise
        # Ptys refuse parity. Input is never checked for it, so nothing is lost.
        return serial.Serial(port.path, port.baud, exclusive=True)


def unplugged(port: Port) -> str:
    return f"is unplugged. Plug it back in ({port.path})."


def trouble(port: Port, error: Exception) -> str:
    """The end of a sentence that starts with the device's name."""
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO | errno.EIO:
            return unplugged(port)
        case errno.EACCES:
            return f"may not be opened. Add this user to the dialout group ({port.path})."
        case errno.EAGAIN | errno.EBUSY:
            return f"is in use by another program. Stop that program ({port.path})."
    return f"is not on a serial port that takes its settings. Check its port ({port.path})."
