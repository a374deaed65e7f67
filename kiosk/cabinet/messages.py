"""What goes into the cabinet, and what comes out."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from kiosk.buttons import Button
from kiosk.cabinet.state import Book, State
from kiosk.cards.card import Cards
from kiosk.games.play import Play
from kiosk.games.table import Beat

# Equal between two views exactly when their buttons act on the same thing.
Focus = tuple[object, ...]

MOCK_SOURCE = "mock"


@dataclass(frozen=True)
class Press:
    button: Button
    seen: Focus | None = None  # what was on screen; None, from a script, always counts


@dataclass(frozen=True)
class Insert:
    amount: int
    source: str


@dataclass(frozen=True)
class OpenGame:
    name: str


@dataclass(frozen=True)
class Stack:
    cards: Cards


@dataclass(frozen=True)
class Idle:
    """Nobody has touched the machine for a while."""


@dataclass(frozen=True)
class Start:
    """The first input after booting."""


Input = Press | Insert | OpenGame | Stack | Idle | Start


class Meter(StrEnum):
    COIN_IN = "coin_in"
    SERVICE_IN = "service_in"
    WAGERED = "wagered"
    WON = "won"
    CASH_OUT = "cash_out"
    PENDING = "pending"

    @property
    def sign(self) -> int:
        """What a rise in this meter does to the credits."""
        return 1 if self in (Meter.COIN_IN, Meter.SERVICE_IN, Meter.WON) else -1


@dataclass(frozen=True)
class Moved:
    meter: Meter
    amount: int
    source: str  # the device, the game or the attendant
    number: int | None = None  # of the round or the attendant pay
    book: Book = Book.COIN


@dataclass(frozen=True)
class Began:
    game: str


@dataclass(frozen=True)
class Ended:
    number: int
    play: Play
    stacked: bool


Entry = Moved | Began | Ended


class Notice(Enum):
    BUTTON = auto()
    BET = auto()
    COIN = auto()
    WON = auto()
    CASHED_OUT = auto()
    GAME_OVER = auto()


Event = Beat | Notice


@dataclass(frozen=True)
class Outcome:
    state: State
    events: tuple[Event, ...] = ()  # for the player: no hidden cards
    entries: tuple[Entry, ...] = ()  # for the ledger

    def then(self, later: "Outcome") -> "Outcome":
        return Outcome(later.state, self.events + later.events, self.entries + later.entries)
