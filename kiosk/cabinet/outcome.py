"""What `step` returns: the new state, with ledger entries, events and requests."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from kiosk.cabinet.coach_types import CoachRequest
from kiosk.cabinet.inputs import ClearPay, Collect, Refill, SetHopperLevel
from kiosk.cabinet.state import Book, PendingBatch, State
from kiosk.engine.recorded_round import RecordedRound
from kiosk.engine.table import Beat

CASH_BOX = "cash box"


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


class MoneyMoved(Struct, frozen=True):
    meter: Meter
    amount: int
    source: str  # the device, the game, the hopper or the attendant
    number: int | None = None  # of the round, the attendant pay or the batch
    book: Book = Book.COIN
    destination: str | None = None  # of real money that came in: CASH_BOX or HOPPER


class Began(Struct, frozen=True):
    game: str


class Ended(Struct, frozen=True):
    number: int
    play: RecordedRound
    stacked: bool


class Noted(Struct, frozen=True):
    kind: str
    source: str
    text: str


class Voided(Struct, frozen=True):
    """A round that will never be settled. Its stake has gone back."""

    book: Book
    number: int


class Skipped(Struct, frozen=True):
    """A run of attendant pay numbers that is passed over."""

    numbers: int


class RanEmpty(Struct, frozen=True):
    """The hopper had no more coins, whatever its level said."""


class PutAway(Struct, frozen=True):
    """An open round of free play that is kept for later. It is then dealt under a new number."""

    game: str
    number: int


class Marked(Struct, frozen=True):
    """What a named player's choice was worth, and what the best was."""

    player: int
    game: str
    played: int
    best: int


class RareHandMade(Struct, frozen=True):
    number: int  # of its round of free play
    hand: str
    one_in: int


FreePlayEntry = PutAway | Marked | RareHandMade
Entry = (
    MoneyMoved
    | Began
    | Ended
    | Noted
    | ClearPay
    | Collect
    | Refill
    | SetHopperLevel
    | RanEmpty
    | Voided
    | Skipped
    | FreePlayEntry
)


class ReadHopper(Struct, frozen=True):
    pass


class DispenseBatch(Struct, frozen=True):
    batch: PendingBatch


class SettleBatch(Struct, frozen=True):
    """A request to find out what became of a batch, without paying anything."""

    batch: PendingBatch


HopperRequest = ReadHopper | DispenseBatch | SettleBatch
Request = HopperRequest | CoachRequest


class CabinetEvent(Enum):
    BUTTON = auto()
    BET = auto()
    COIN = auto()
    WON = auto()
    COIN_OUT = auto()
    CASHED_OUT = auto()
    GAME_OVER = auto()
    TOP_PRIZE = auto()  # it has been dealt
    QUESTION = auto()


Event = Beat | CabinetEvent


class Outcome(Struct, frozen=True):
    state: State
    events: tuple[Event, ...] = ()  # for the player: no hidden cards
    entries: tuple[Entry, ...] = ()  # for the ledger
    requests: tuple[Request, ...] = ()  # for the hopper or the coach, once the rest is committed

    def then(self, later: "Outcome") -> "Outcome":
        events, entries = self.events + later.events, self.entries + later.entries
        return Outcome(later.state, events, entries, self.requests + later.requests)


def clicked(state: State) -> Outcome:
    """The outcome of a press that moves no card and no money."""
    return Outcome(state, (CabinetEvent.BUTTON,))
