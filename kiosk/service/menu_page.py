"""What one page of the menu is, and what it may ask of the menu."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from msgspec import Struct

from hardware.signals import Batch, Signal
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Typed
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.page_content import Page, Tone
from kiosk.fields import KeyPath
from kiosk.settings.model import Settings
from kiosk.text import tr

if TYPE_CHECKING:
    from kiosk.operator_actions import Recorder
    from kiosk.room.link import BridgeStatus

T = TypeVar("T")

Action = Callable[[], object]  # an InputError that it raises is shown on the page
Changes = Mapping[KeyPath, object]  # None removes the key

SOURCE = "service menu"  # of its lines in the log
BACK, CANCEL, SAVE = tr("Back"), tr("Cancel"), tr("Save")


class Key(Struct, frozen=True):
    """A soft key: the label above a Hold button, and what the button does."""

    label: str = ""
    action: Action | None = None  # None is shown, unlit
    repeats: bool = False  # while its button is held down


class MenuPage(ABC):
    """One open page. Its methods run on the cabinet's thread, and must not keep it waiting."""

    takes_buttons = False  # presses only reach `on_signal`, and work no key
    takes_money = False  # the acceptors are on
    untouched_seconds = 300.0  # then the menu closes, so that a player never finds it open
    busy = False  # it cannot be left; `in_background` clears this as its work ends

    def __init__(self, menu: "MenuContext") -> None:
        self.menu = menu
        self.back_key = Key(BACK, menu.back)

    @abstractmethod
    def content(self) -> Page:
        """What it shows now."""

    def keys(self) -> Sequence[Key]:
        """One above each Hold button."""
        return [self.back_key]

    def deal(self) -> Action | None:
        """What the Deal button does."""
        return None

    def lamps(self) -> Collection[Button] | None:
        """The buttons to light. None lights those that act."""
        return None

    def on_signal(self, signal: Signal) -> None:  # noqa: B027
        """Every signal from a button, a switch or a coin device. A coin is credited regardless."""

    def on_typed(self, key: Typed) -> None:  # noqa: B027
        """A key or a touch, while the page shows a LetterGrid."""

    def tick(self) -> None:  # noqa: B027
        """Called about ten times a second."""

    def resume(self) -> None:  # noqa: B027
        """Called when the page above it has closed."""

    def close(self) -> None:  # noqa: B027
        """Called as it is left, by whatever way."""


class HardwareTests(Protocol):
    """The hardware, for tests and learning. Leaving the menu puts all of it back."""

    @property
    def has_pins(self) -> bool: ...

    def probe(self, pins: Collection[int] | None) -> None:
        """Takes the pins from the panel, and reports these as SwitchChanged. None undoes that."""

    def drive(self, pin: int | None) -> None:
        """While probing: this pin high, and no other driven."""

    def learn_coins(self, learning: bool) -> None:
        """Acceptors take coins that the config does not list, and report them as Unlisted."""

    def read_hopper(self) -> None: ...

    def dispense(self, batch: Batch) -> None: ...


class MenuContext(Protocol):
    """The menu, as its pages see it."""

    settings: Settings  # as last saved, though play may not have come round to them yet
    cabinet: "Recorder"
    hardware: HardwareTests
    data: Path
    config: Path
    opened_by_anyone: bool  # by a way that a player could try, and not by the service button
    held_buttons: Mapping[str, float]  # another thread writes it, so never loop over it
    bridge_status: "BridgeStatus | None"  # as the room's bridge last gave it

    @property
    def now(self) -> float:
        """Seconds, on a clock that never jumps."""

    @property
    def opened(self) -> bool: ...

    def open(self, page: MenuPage) -> None: ...

    def back(self) -> None:
        """Closes the top page. Closing the last one leaves the menu."""

    def open_instead(self, page: MenuPage) -> None:
        """Opens it in place of the top page."""

    def say(self, words: str, tone: Tone = Tone.GOOD) -> None:
        """Replaces the page's message until the next press."""

    def sound(self, event: CabinetEvent) -> None: ...

    def save(self, changes: Changes) -> None:
        """Saves settings, and adopts them. Raises InputError, having changed nothing."""

    def adopt(self, saved: Settings) -> None:
        """Takes up settings that have just been saved."""

    def log(self, kind: str, text: str) -> bool:
        """Writes a line of the log. False if it could not."""

    def end_run(self) -> None:
        """Ends this run of the cabinet. If a restore is due, another run begins after it."""

    def in_background(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """Does `work` on another thread. `then` runs on this one, if the page is still on top."""
