"""What a button can be bound to."""

from collections.abc import Callable
from enum import Enum, auto
from random import Random

from msgspec import Struct

from kiosk.cabinet.inputs import SetHands, SetSideBet
from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.scores import InitialsEntry
from kiosk.cabinet.state import Setup, State
from kiosk.engine.game import FollowUp, Move


class Command(Enum):
    DEAL = auto()
    MAX_BET = auto()
    CASH_OUT = auto()
    OPEN_LOBBY = auto()
    LEAVE_TILES = auto()
    NEXT_SPEED = auto()
    MORE_KEYS = auto()
    CHOOSE_WAGER = auto()
    RESUME = auto()
    NEXT_PLAYER = auto()
    HINT = auto()
    BEST_PLAYS = auto()
    DISMISS = auto()  # a question


class SetBet(Struct, frozen=True):
    bet: int


class ShowHelp(Struct, frozen=True):
    page: int


class Choose(Struct, frozen=True):
    place: int


MenuAction = Callable[[Setup, State, Random], Outcome]
WagerChange = SetBet | SetHands | SetSideBet
Action = Command | WagerChange | ShowHelp | Choose | Move | FollowUp | InitialsEntry | MenuAction


class KeyBinding(Struct, frozen=True):
    label: str
    action: Action | None  # None is shown, unlit


NO_KEY = KeyBinding("", None)
