"""What a player can see of a round. No face-down or undealt card is ever put in these."""

from dataclasses import dataclass
from enum import Enum, auto

from kiosk.cards.card import Card


@dataclass(frozen=True)
class Dealt:
    """A card on the table, None while face down. `serial` follows it as it moves or turns."""

    card: Card | None
    serial: int


@dataclass(frozen=True)
class Hand:
    cards: tuple[Dealt | None, ...]  # None is an empty place
    held: frozenset[int] = frozenset()
    made: str | None = None  # the paying hand that these cards make, settled or not
    result: str | None = None


@dataclass(frozen=True)
class Table:
    bet: int
    hands: tuple[Hand, ...]
    dealer: Hand | None = None
    message: str = ""


class Cue(Enum):
    CLEAR = auto()
    DEAL = auto()
    HOLD = auto()


@dataclass(frozen=True)
class Beat:
    """One thing that happened, and the table just after it."""

    cue: Cue
    table: Table
