"""The inputs of `step`: presses, coins, answers from the hopper, and what the attendant does."""

from msgspec import Struct

from kiosk.buttons import Button
from kiosk.cabinet.coach_types import CoachAnswer
from kiosk.cards.card import Cards

# Equal between two views exactly when their buttons act on the same thing.
Focus = tuple[object, ...]

MOCK_SOURCE = "mock"
OPERATOR = "operator"  # who did a thing, unless it was done with the attendant's PIN
LEFT, RIGHT, UP, DOWN, BACKSPACE, RETURN = EDITING_KEYS = (
    *("left", "right", "up", "down"),
    *("backspace", "return"),
)


class Press(Struct, frozen=True):
    button: Button
    seen: Focus | None = None  # what was on screen; None, from a script, always counts


class Typed(Struct, frozen=True):
    """A key of a keyboard, or a touch on a letter, while a name is being spelt."""

    name: str  # one character, or one of EDITING_KEYS
    touched: bool = False


class OpenMenu(Struct, frozen=True):
    """Asks for the service menu by a way that any player could try. It never reaches `step`."""


class Insert(Struct, frozen=True):
    amount: int
    source: str
    bookmark: str = ""
    to_hopper: bool = False  # a sorter sent it there, and not to the cash box


class BookmarkMoved(Struct, frozen=True):
    """A device's events moved on, with no money."""

    source: str
    bookmark: str


class HopperRead(Struct, frozen=True):
    serial: int
    count: int


class HopperUnusable(Struct, frozen=True):
    pass


class BatchPaid(Struct, frozen=True):
    number: int
    coins: int
    ran_empty: bool = False


class BatchDoubtful(Struct, frozen=True):
    number: int
    reason: str


HopperAnswer = HopperRead | HopperUnusable | BatchPaid | BatchDoubtful


class OpenGame(Struct, frozen=True):
    name: str


class SetHands(Struct, frozen=True):
    hands: int


class SetSideBet(Struct, frozen=True):
    name: str
    amount: int  # 0 takes it off


class SignIn(Struct, frozen=True):
    name: str  # a new one is added


class Stack(Struct, frozen=True):
    cards: Cards


class Idle(Struct, frozen=True):
    """Nobody has touched the machine for a while."""


class Start(Struct, frozen=True):
    """The first input after booting, and after play has been stopped."""


class ServiceCredit(Struct, frozen=True):
    amount: int


class ClearPay(Struct, frozen=True):
    """The attendant has paid the player."""

    number: int
    by: str = OPERATOR


class ResolveHeld(Struct, frozen=True):
    number: int
    already_paid: int
    to_meter: bool  # where the rest goes; if not, it becomes an attendant pay


class Collect(Struct, frozen=True):
    """The cash box has been emptied, and a new period begins."""

    counted: int | None = None  # what was found in it, unless nobody counted


class Refill(Struct, frozen=True):
    amount: int  # what the coins that went into the hopper are worth
    by: str = OPERATOR


class SetHopperLevel(Struct, frozen=True):
    amount: int  # what the coins that were found in it are worth


class RenamePlayer(Struct, frozen=True):
    player: int
    name: str


class RemovePlayer(Struct, frozen=True):
    player: int


ScriptInput = OpenGame | SetHands | SetSideBet | SignIn | Stack
AttendantAction = ServiceCredit | ClearPay | ResolveHeld | Collect | Refill | SetHopperLevel

Input = (
    AttendantAction
    | RenamePlayer
    | RemovePlayer
    | Press
    | Typed
    | Insert
    | BookmarkMoved
    | HopperAnswer
    | CoachAnswer
    | ScriptInput
    | Idle
    | Start
)
