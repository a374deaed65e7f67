"""What one screen of the menu is, and what it may ask of the menu."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Protocol, TypeVar

from msgspec import Struct

from hardware.signals import Batch, Signal
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Input
from kiosk.cabinet.menu_page import Page, Tone
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.fields import KeyPath
from kiosk.settings.model import Settings

T = TypeVar("T")

Act = Callable[[], object]  # an InputError that it raises is shown on the page
Changes = Mapping[KeyPath, object]  # None removes the key


class Key(Struct, frozen=True):
    label: str = ""
    act: Act | None = None  # None is shown, unlit
    repeats: bool = False  # while its button is held down


class MenuPage(ABC):
    """Every method is called on the cabinet's thread, and must not keep it waiting."""

    takes_buttons = False  # presses only reach `hear`, and work no key
    takes_money = False  # the acceptors are on
    untouched_seconds = 300.0  # then the menu closes, so that a player never finds it open
    busy = False  # it cannot be left; `later` clears this as its work ends

    @abstractmethod
    def page(self) -> Page: ...

    @abstractmethod
    def keys(self) -> Sequence[Key]:
        """One above each Hold button."""

    def deal(self) -> Act | None:
        """What the Deal button does."""
        return None

    def lamps(self) -> Collection[Button] | None:
        """None lights the buttons that act."""
        return None

    def hear(self, signal: Signal) -> None:  # noqa: B027
        """Every signal from a button, a switch or a coin device. A coin is credited regardless."""

    def tick(self) -> None:  # noqa: B027
        """About ten times a second."""

    def resume(self) -> None:  # noqa: B027
        """The sheet above it has closed."""

    def close(self) -> None:  # noqa: B027
        """However it comes to be left."""


class HardwareTests(Protocol):
    """The hardware, for tests and learning. Leaving the menu puts all of it back."""

    @property
    def has_pins(self) -> bool: ...

    def probe(self, pins: Collection[int] | None) -> None:
        """Takes the pins from the panel, and reports these as Touched. None gives them back."""

    def drive(self, pin: int | None) -> None:
        """While probing: this pin high, and no other driven."""

    def learn_coins(self, learning: bool) -> None:
        """Acceptors take coins that the config does not list, and report them as Unlisted."""

    def read_hopper(self) -> None: ...

    def dispense(self, batch: Batch) -> None: ...


class MenuContext(Protocol):
    @property
    def settings(self) -> Settings:
        """As last saved, though play may not have come round to them yet."""

    @property
    def bench(self) -> HardwareTests: ...

    @property
    def data(self) -> Path: ...

    @property
    def config(self) -> Path: ...

    @property
    def opened_by_anyone(self) -> bool:
        """It was opened by a way that a player could try, and not by the service button."""

    @property
    def paying(self) -> bool:
        """A player's payout is under way."""

    @property
    def held_down(self) -> Mapping[str, float]:
        """Each button that is down, and since when."""

    @property
    def now(self) -> float:
        """Seconds, on a clock that never jumps."""

    def open(self, sheet: MenuPage) -> None: ...

    def back(self) -> None:
        """Closes the top sheet. Closing the last one leaves the menu."""

    def instead(self, sheet: MenuPage) -> None:
        """In place of the top sheet."""

    def say(self, words: str, tone: Tone = Tone.GOOD) -> None:
        """Replaces the page's message until the next press."""

    def sound(self, notice: CabinetEvent) -> None: ...

    def save(self, changes: Changes) -> None:
        """To the config and the log. Raises InputError, having changed nothing."""

    def book(self, given: Input) -> None:
        """Gives it to the cabinet, and commits. Raises InputError, having changed nothing."""

    def log(self, kind: str, text: str) -> bool:
        """False if it could not be written."""

    def later(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Slow work, on another thread. `then` runs on this one, if the sheet is still open."""
