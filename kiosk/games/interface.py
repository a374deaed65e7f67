"""What every game offers. Lamps, soft keys, scripts, saving and demos all follow from this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from kiosk.buttons import Button
from kiosk.cards.card import STANDARD_DECK, Cards
from kiosk.cards.deck import shuffled, with_on_top
from kiosk.fields import Fields
from kiosk.games.table import Beat, Table
from kiosk.money import CREDIT

BETS = tuple(credits * CREDIT for credits in range(1, 6))


@dataclass(frozen=True)
class Move:
    name: str  # one word, stored in the ledger, so it never changes
    label: str = ""  # moves with a label take the soft keys, in order
    button: Button | None = None
    holds: int | None = None  # the card that it toggles; making it twice undoes it
    picks: int | None = None  # the card that it chooses, which puts it on that card's key
    allowed: bool = True  # if not, its key is shown unlit
    cost: int = 0  # the credits that it needs
    otherwise: str = ""  # the move that is made at once for a player who lacks them


@dataclass(frozen=True)
class Help:
    rules: tuple[str, ...]
    pays: tuple[tuple[str, str, str], ...]  # hand, what it means, what it pays


@dataclass(frozen=True)
class Turn:
    round: "Round"
    beats: tuple[Beat, ...]


@dataclass(frozen=True)
class Order:
    cards: Cards  # for one round, top first
    shoe: Cards = ()  # what the round leaves of these is handed back for the next one
    new_shoe: bool = False


@dataclass(frozen=True)
class Encore:
    """Another round that a settled one leads to, if the player wants it."""

    label: str
    game: "Game"
    bet: int


class Round(ABC):
    """Follows wholly from its rules, bet, cards and moves, which are all that is stored."""

    @property
    @abstractmethod
    def staked(self) -> int:
        """Everything bet so far."""

    @property
    @abstractmethod
    def won(self) -> int | None:
        """Everything returned, stake included; None until the round is settled."""

    @property
    @abstractmethod
    def cards_used(self) -> int:
        """How many cards from the top it takes to replay the round this far."""

    @abstractmethod
    def table(self) -> Table: ...

    @abstractmethod
    def moves(self) -> tuple[Move, ...]: ...

    @abstractmethod
    def play(self, move: str) -> Turn: ...

    @abstractmethod
    def demo_move(self) -> str:
        """A sensible next move that costs nothing, for attract mode and abandoned free play."""

    def encore(self) -> Encore | None:
        return None


@dataclass(frozen=True)
class Game(ABC):
    """A game's own fields are its rules: equal games play alike."""

    name: str
    title: str

    kind: ClassVar[str]
    family: ClassVar[str]  # the heading that it has in the lobby
    max_bet_deals: ClassVar[bool] = False
    has_best_play: ClassVar[bool] = False  # kiosk.odds.coach can value its moves

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "Game":
        """From its table in `cabinet.toml`."""
        return cls(name, title)

    def definition(self) -> Mapping[str, object]:
        """The table that `read` would make these rules from. The ledger stores this."""
        return {}

    @property
    def bets(self) -> Sequence[int]:
        """Smallest first."""
        return BETS

    @property
    def supply(self) -> Cards:
        """Every card that one round could have, as many times as it could."""
        return STANDARD_DECK

    def cost(self, bet: int) -> int:
        """What the deal takes from the credits."""
        return bet

    def arrange(self, stacked: Cards, chance: Random, shoe: Cards) -> Order:
        """All of a round's chance is spent here. Raises InputError if it cannot be so stacked."""
        return Order(with_on_top(stacked, shuffled(self.supply, chance)))

    @abstractmethod
    def deal(self, bet: int, cards: Cards) -> Turn: ...

    @abstractmethod
    def help(self) -> Help: ...
