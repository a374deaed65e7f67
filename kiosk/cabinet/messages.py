"""What goes into the cabinet, and what comes out."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from kiosk.buttons import Button
from kiosk.cabinet.lessons import CoachNews, CoachRequest
from kiosk.cabinet.state import Batch, Book, State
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
    bookmark: str = ""


@dataclass(frozen=True)
class Mark:
    """A device's events moved on, with no money."""

    source: str
    bookmark: str


@dataclass(frozen=True)
class HopperRead:
    serial: int
    count: int


@dataclass(frozen=True)
class HopperUnusable:
    pass


@dataclass(frozen=True)
class BatchPaid:
    number: int
    coins: int


@dataclass(frozen=True)
class BatchDoubtful:
    number: int
    reason: str


HopperNews = HopperRead | HopperUnusable | BatchPaid | BatchDoubtful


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
    """The first input after booting, and after play has been stopped."""


@dataclass(frozen=True)
class ServiceCredit:
    amount: int


@dataclass(frozen=True)
class ClearPay:
    """The attendant has paid the player."""

    number: int


@dataclass(frozen=True)
class ResolveHeld:
    number: int
    already_paid: int
    to_meter: bool  # where the rest goes; if not, it becomes an attendant pay


@dataclass(frozen=True)
class Collect:
    """The cash box has been emptied, and a new period begins."""


@dataclass(frozen=True)
class Refill:
    amount: int  # what the coins that went into the hopper are worth


Chore = ServiceCredit | ClearPay | ResolveHeld | Collect | Refill

Input = Chore | Press | Insert | Mark | HopperNews | CoachNews | OpenGame | Stack | Idle | Start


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
    source: str  # the device, the game, the hopper or the attendant
    number: int | None = None  # of the round, the attendant pay or the batch
    book: Book = Book.COIN


@dataclass(frozen=True)
class Began:
    game: str


@dataclass(frozen=True)
class Ended:
    number: int
    play: Play
    stacked: bool


@dataclass(frozen=True)
class Noted:
    kind: str
    source: str
    text: str


@dataclass(frozen=True)
class Voided:
    """A round that will never be settled. Its stake has gone back."""

    book: Book
    number: int


@dataclass(frozen=True)
class Skipped:
    """So many attendant pay numbers are passed over."""

    numbers: int


Entry = Moved | Began | Ended | Noted | ClearPay | Collect | Refill | Voided | Skipped


@dataclass(frozen=True)
class ReadHopper:
    pass


@dataclass(frozen=True)
class Dispense:
    batch: Batch


@dataclass(frozen=True)
class Settle:
    """Find out what became of the batch, without paying anything."""

    batch: Batch


HopperRequest = ReadHopper | Dispense | Settle
Request = HopperRequest | CoachRequest


class Notice(Enum):
    BUTTON = auto()
    BET = auto()
    COIN = auto()
    WON = auto()
    COIN_OUT = auto()
    CASHED_OUT = auto()
    GAME_OVER = auto()


Event = Beat | Notice


@dataclass(frozen=True)
class Outcome:
    state: State
    events: tuple[Event, ...] = ()  # for the player: no hidden cards
    entries: tuple[Entry, ...] = ()  # for the ledger
    requests: tuple[Request, ...] = ()  # for the hopper or the coach, once the rest is committed

    def then(self, later: "Outcome") -> "Outcome":
        events, entries = self.events + later.events, self.entries + later.entries
        return Outcome(later.state, events, entries, self.requests + later.requests)
