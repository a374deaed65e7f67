"""What a coin protocol implements: its `AcceptorSettings` and its `AcceptorDriver`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Protocol, Self

from msgspec import Struct

from hardware.pins import Inhibit
from hardware.signals import Emit, SwitchChanged
from kiosk.fields import Fields, KeyPath, amount
from kiosk.money import CREDIT, MOST_COIN_CREDITS

if TYPE_CHECKING:
    from hardware.emulator import Emulator
    from hardware.serial_port.settings import Port
    from hardware.switch.settings import Switch

Learner = Callable[[int | str], None]  # takes a code that the config gives no value
coin_amount = amount(MOST_COIN_CREDITS, least=1)  # reads what a coin is worth


class AcceptorDriver:
    """A running acceptor. Any thread may call it, and only `close` may wait."""

    def accept(self, credits: int | None) -> None:
        """Told how many credits may still come in, or None for any. It starts at 0."""

    def accept_amount(self, headroom: int | None) -> None:
        """As `accept`, but in hundredths, for a driver whose coins may be part of a credit."""
        self.accept(None if headroom is None else headroom // CREDIT)

    def learn(self, learner: Learner | None) -> None:
        """While there is a learner, a coin with no value is taken, and reported to it."""

    def note_switch(self, change: SwitchChanged) -> None:
        """Told of every key and encoder control that moves."""

    def note_saved(self, bookmarks: Mapping[str, str]) -> None:
        """Told the last bookmark of each device that is on disk."""

    def close(self) -> None:
        """Emits the money that has been taken, and lets go of the device."""


class SharedPort(Protocol):
    """The thread of a port with several devices on it. It starts once all have been opened."""

    def start(self) -> None: ...
    def wake(self) -> None: ...
    def stop(self) -> None: ...
    def join(self) -> None: ...


class DriverContext(Struct, frozen=True):
    """What a driver is opened with. Only `name` and `emit` are public."""

    name: str  # for its signals, such as "coin acceptor 2"
    emit: Emit
    bookmarks: Mapping[str, str] = {}  # the last that each device's signals carried
    acceptors: Sequence["AcceptorSettings"] = ()  # all those in the config
    shared_ports: dict["Port", SharedPort] = {}


class CoinValue(Struct, frozen=True):
    """One thing that an acceptor credits."""

    key: KeyPath  # that sets it, within the acceptor's table
    amount: int
    name: str  # for `kiosk check`: "bill 2"
    label: str  # for the service menu: "code 2"
    per: str = ""  # "a pulse", if one coin may be several of these


@dataclass(frozen=True)
class AcceptorSettings(ABC):
    """The settings of one `[[acceptor]]`. Each protocol is a subclass, and a frozen dataclass.

    It must have `protocol`, `read` and `open`. The rest is private, and tells the doctor, the
    wiring table and the service menu about the device.
    """

    protocol: ClassVar[str]
    listing_order: ClassVar[int] = 100  # among the protocols; lower comes first
    takes_bills: ClassVar[bool] = False
    sends_codes: ClassVar[bool] = False  # which the service menu can learn
    needs_inhibit_line: ClassVar[bool] = False  # or it swallows coins during boot

    inhibit: Inhibit | None = field(default=None, kw_only=True)  # read for every protocol

    @classmethod
    @abstractmethod
    def read(cls, fields: Fields) -> Self:
        """Reads the protocol's keys. Any that it does not ask for is a fault."""

    @abstractmethod
    def open(self, context: DriverContext) -> AcceptorDriver:
        """Starts the driver. A missing device is a Fault to emit, and Mended when it is back."""

    @classmethod
    def emulator_class(cls) -> "type[Emulator] | None":
        return None

    def port_used(self) -> "Port | None":
        """Its field `port`, if it is on a serial port."""
        return None

    def bus_address(self) -> int | None:
        """Its address on that port. With none, it cannot share the port."""
        return None

    def pins_used(self) -> Mapping[str, int]:
        """By the key that names each, the inhibit line aside."""
        return {}

    def switch_used(self) -> "Switch | None":
        return None

    def coin_values(self) -> Sequence[CoinValue]:
        return ()

    def can_credit(self) -> bool:
        return True

    def headroom_needed(self) -> int:
        """The amount that must fit under the limit for its inhibit line to let money in."""
        return max((value.amount for value in self.coin_values()), default=CREDIT)

    def advice_on_code(self, code: int | str) -> str:
        """A warning for the operator who is about to give this code a value, or empty."""
        return ""
