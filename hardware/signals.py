"""The small values that drivers emit, from any thread."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from msgspec import Struct

from kiosk.money import CREDIT


@dataclass(frozen=True)
class Pressed:
    button: str
    at: float = field(default_factory=time.monotonic, compare=False)
    by_keyboard: bool = False  # of a real cabinet, where anyone might have plugged it in


class FoundDown(Struct, frozen=True):
    """A button was already down when the panel opened. It is not a press."""

    button: str


@dataclass(frozen=True)
class Released:
    button: str


class Wiring(StrEnum):
    PIN = "pin"
    JOYSTICK = "joystick"
    KEY = "key"


class SwitchChanged(Struct, frozen=True):
    """A switch closed or opened, whether or not it is known as a button."""

    wiring: Wiring
    control: str  # as the config would name it: "17", "button 3", "space"
    down: bool
    at_rest: bool = False  # it was down already when first looked at, so this is no press
    encoder: int = 0  # which joystick it is on, from 1, if that is certain


class DoorMoved(Struct, frozen=True):
    open: bool


@dataclass(frozen=True)
class Coin:
    device: str
    credits: int
    bookmark: str = ""  # to be committed with the credit, and handed back at the next start
    hundredths: int = 0  # of a credit, on top of `credits`
    to_hopper: bool = False  # a sorter sent it there, and not to the cash box

    @classmethod
    def worth(cls, device: str, amount: int, bookmark: str = "", to_hopper: bool = False) -> Self:
        """A coin of an amount in hundredths of a credit."""
        return cls(device, amount // CREDIT, bookmark, amount % CREDIT, to_hopper)

    @property
    def amount(self) -> int:
        return self.credits * CREDIT + self.hundredths


class Unlisted(Struct, frozen=True):
    """While coins are being learnt: a code that the config gives no value."""

    acceptor: int  # its place in the config, from 0
    code: int | str  # text from a `line` acceptor


class Bookmark(Struct, frozen=True):
    """The device's place moved, with no money."""

    device: str
    bookmark: str


class Lost(Struct, frozen=True):
    """Money may have gone in that could not be credited."""

    device: str
    text: str


@dataclass(frozen=True)
class Fault:
    device: str
    text: str  # a plain sentence, for the screen


@dataclass(frozen=True)
class Mended:
    device: str


class HopperReady(Struct, frozen=True):
    serial: int
    count: int  # coins ever paid


class HopperUnready(Struct, frozen=True):
    text: str


class Batch(Struct, frozen=True):
    """One payout command, with what HopperReady said. Commit it before it is dispensed."""

    number: int
    coins: int  # 1 to 255
    serial: int
    count: int


class Paying(Struct, frozen=True):
    """For the screen only: it rests on a single reading."""

    number: int
    paid: int


class Paid(Struct, frozen=True):
    """Certain and final. It may be short, or 0."""

    number: int
    paid: int


class Doubtful(Struct, frozen=True):
    """Nobody can tell how much of the batch was paid."""

    number: int
    text: str


Payout = HopperReady | HopperUnready | Paying | Paid | Doubtful
Movement = Pressed | FoundDown | Released | SwitchChanged | DoorMoved
Signal = Movement | Unlisted | Coin | Bookmark | Lost | Fault | Mended | Payout
Emit = Callable[[Signal], None]  # must only enqueue: it may neither block nor raise
