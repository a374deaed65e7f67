"""The values that a game's odds are given as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kiosk.cards.card import Cards
from kiosk.text import Text


@dataclass(frozen=True)
class Par:
    """What best play returns for each credit of the first bet. 1 is break-even."""

    value: float
    error: float | None = None  # the standard error, of a simulation

    @property
    def simulated(self) -> bool:
        return self.error is not None

    def __str__(self) -> str:
        if self.error is None:
            return f"{self.value:,.4%}"
        return f"{self.value:.2%} ± {self.error:.2%} by simulation"


class SideBetOdds(NamedTuple):
    """A side bet's odds, for each credit put on it."""

    value: float  # its return; 1 is break-even
    variance: float


class ParDetails(NamedTuple):
    """What a kind adds to `kiosk par`."""

    json: Mapping[str, object] = {}
    figures: Sequence[list[str]] = ()  # each a name and a value
    table: Sequence[list[str]] = ()  # the headings first


class StrategyChart(NamedTuple):
    """The best play for each hand against each card, in letters that `key` explains."""

    corner: str
    plays: Mapping[str, Mapping[str, str]]
    key: str
    legend: str = ""  # the same more shortly, for the screen
    letters: str = ""  # one for each play


class ChartLesson(NamedTuple):
    """The chart's play for a hand, and words that tell it from the play that was made."""

    move: str
    lesson: Text


class Outlook(NamedTuple):
    """A paying hand that a hold may become."""

    caption: str
    pay: int
    chance: float


class Rarity(NamedTuple):
    """A winning hand's name in JSON, and the chance that best play ends in one as good."""

    name: str
    chance: float


class HoldValue(NamedTuple):
    """A line of `kiosk hint`, for a game with a draw."""

    cards: Cards
    pay: float  # expected, for each credit bet


class MoveValue(NamedTuple):
    """A line of `kiosk hint`, for any other game."""

    name: str
    gain: float  # expected, for each credit of the first bet
    win_chance: float | None = None
