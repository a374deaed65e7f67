"""Turns a driver's signal that makes no sense into a report, before it can reach the game."""

from hardware.signals import Coin, Fault, FoundDown, Lost, Mended, Pressed, Released, Signal
from kiosk.buttons import Button
from kiosk.errors import printable, unknown
from kiosk.money import CREDIT, MOST_COIN_CREDITS
from kiosk.text import figure, tr

DRIVER = "driver"
MOST_AMOUNT = MOST_COIN_CREDITS * CREDIT
_BUTTONS = tuple(Button)


def report_of(signal: object) -> Fault | Lost | None:
    """What to report of a signal, or None if it is sound. A bad coin is money that may be lost."""
    match signal:
        case Pressed(button) | FoundDown(button) | Released(button) if button not in _BUTTONS:
            return _fault(f"an {unknown('button', str(button), Button)}")
        case Pressed(at=at) if not isinstance(at, int | float):
            return _fault(f"a press at {printable(repr(at))}, which is not a time.")
        case Coin(str(), int(), str(), int(), bool()) if 0 <= signal.amount <= MOST_AMOUNT:
            return None
        case Coin():
            return Lost(
                DRIVER,
                tr(
                    "A driver sent {signal}, which was not credited. A coin has a"
                    " device's name, and 0 to {most} whole credits.",
                    signal=printable(repr(signal)),
                    most=figure(MOST_COIN_CREDITS),
                ),
            )
        case Fault(str(), str()) | Lost(str(), str()) | Mended(str()):
            return None
        case Fault() | Lost() | Mended():
            return _fault(f"{printable(repr(signal))}, whose fields must be text.")
    if isinstance(signal, Signal):
        return None
    return _fault(f"{printable(repr(signal))}, which is not a signal.")


def _fault(what: str) -> Fault:
    return Fault(DRIVER, tr("A driver sent {what}", what=what))
