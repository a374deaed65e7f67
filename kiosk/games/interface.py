"""What every game offers. Lamps, soft keys, scripts, saving and demos all follow from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Protocol

from kiosk.buttons import Button
from kiosk.cards.card import Cards
from kiosk.games.table import Beat, Table


@dataclass(frozen=True)
class Move:
    name: str  # one word, stored in the ledger, so it never changes
    label: str = ""  # moves with a label take the soft keys, in order
    button: Button | None = None
    holds: int | None = None  # the card that it toggles; making it twice undoes it


@dataclass(frozen=True)
class Help:
    rules: tuple[str, ...]
    pays: tuple[tuple[str, str, str], ...]  # hand, what it means, what it pays


@dataclass(frozen=True)
class Turn:
    round: "Round"
    beats: tuple[Beat, ...]


class Round(Protocol):
    """Follows wholly from its rules, bet, cards and moves, which are all that is stored."""

    @property
    def staked(self) -> int:
        """Everything bet so far."""

    @property
    def won(self) -> int | None:
        """Everything returned, stake included; None until the round is settled."""

    @property
    def cards_used(self) -> int:
        """How many cards from the top it takes to replay the round this far."""

    def table(self) -> Table: ...

    def moves(self) -> tuple[Move, ...]: ...

    def play(self, move: str) -> Turn: ...

    def demo_move(self) -> str:
        """A sensible next move, for attract mode."""


class Game(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str: ...

    @property
    def kind(self) -> str: ...

    @property
    def family(self) -> str:
        """The heading that it has in the lobby."""

    @property
    def bets(self) -> tuple[int, ...]:
        """Smallest first."""

    @property
    def max_bet_deals(self) -> bool: ...

    def cost(self, bet: int) -> int:
        """What the deal takes from the credits."""

    def arrange(self, stacked: Cards, chance: Random) -> Cards:
        """The order of the cards for one round. All of a round's chance is spent here."""

    def deal(self, bet: int, cards: Cards) -> Turn: ...

    def help(self) -> Help: ...

    def definition(self) -> Mapping[str, object]:
        """These rules in full, as `cabinet.toml` would give them. The ledger stores this."""
