"""Everything that a plug-in needs, in one place."""

from hardware.acceptor import Acceptor, AcceptorDriver, DriverContext
from hardware.signals import Coin, Emit, Fault, Mended
from kiosk.errors import InputError
from kiosk.fields import Fields, choice, flag, text, whole
from kiosk.text import tr

__all__ = [
    "Acceptor",
    "AcceptorDriver",
    "Coin",
    "DriverContext",
    "Emit",
    "Fault",
    "Fields",
    "InputError",
    "Mended",
    "choice",
    "flag",
    "text",
    "tr",
    "whole",
]
