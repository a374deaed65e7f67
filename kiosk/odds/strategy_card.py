"""A strategy card: ranked lines, of which a player follows the first that fits the deal."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from kiosk.cards.card import Cards
from kiosk.text import Text


class CardLine(NamedTuple):
    text: Text  # such as "4 to a flush"
    example: Cards  # a deal for which this is the first line that fits
    section: Text  # such as "1 wild card"; empty in a game with none


class StrategyCard(ABC):
    """The card for one pay table at one bet, with any jackpot empty."""

    lines: tuple[CardLine, ...]  # best first, within each section
    notes: tuple[Text, ...]  # at most three sentences: its terms, and how to settle a tie
    value: float  # the exact return of following it; 1 is break-even
    perfect: float  # the return of best play

    @abstractmethod
    def follow(self, cards: Cards) -> tuple[int, frozenset[int]]:
        """The first line that fits a deal, from 0, and the places that it holds."""

    @abstractmethod
    def line_of(self, cards: Cards, held: frozenset[int]) -> int | None:
        """The first line that describes holding just these places, if any does."""
