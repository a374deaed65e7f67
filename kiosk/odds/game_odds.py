"""The interface of a kind's odds, and how a game's are found."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic, TypeVar

from kiosk.cards.card import Card, Cards
from kiosk.engine.game import Game
from kiosk.engine.table import Table
from kiosk.errors import InputError
from kiosk.odds.figures import (
    ChartLesson,
    HoldValue,
    MoveValue,
    Outlook,
    Par,
    ParDetails,
    Rarity,
    SideBetOdds,
    StrategyChart,
)
from kiosk.odds.strategy_card import StrategyCard
from kiosk.plugin_errors import reporting_failure

G = TypeVar("G", bound=Game)


class Odds(ABC, Generic[G]):
    """The odds of one game under best play. Only `best_return` is needed.

    Advice comes from a Table, so it rests only on what the player can see.
    """

    return_depends_on_bet: ClassVar[bool] = True
    margin_of_error: ClassVar[float] = 0.0  # in bets; plays closer than this may be in either order
    hint_takes_dealer: ClassVar[bool] = False
    how_to_lower: ClassVar[str] = "Change its rules"  # said of a game that beats the house

    def __init__(self, game: G) -> None:
        self.game = game

    @abstractmethod
    def best_return(self, bet: int) -> Par:
        """The return of the usual wager at this bet, with any jackpot empty."""

    def variance(self, bet: int) -> float | None:
        """The variance of one round's gain, in bets squared, for the meters' plot."""
        return None

    def side_bets(self) -> Mapping[str, SideBetOdds]:
        """The odds of each side bet, by its name."""
        return {}

    def variance_of_hands(self, bet: int, hands: int) -> float | None:
        """`variance`, for a game with a choice of hands."""
        return self.variance(bet) if hands == self.game.hand_counts()[0] else None

    def break_even(self) -> float | None:
        """The jackpot at which the usual wager at the top bet returns 1, if there is one."""
        return None

    def with_pool(self, pool: int, hands: int) -> "Odds[G]":
        """These odds for a deal of this many hands that is played for this jackpot."""
        return self

    def values_of_moves(self, table: Table, moves: Collection[str]) -> Mapping[str, float]:
        """What the round is expected to return after each of these moves, less further stakes."""
        return {}

    def values_of_holds(self, bet: int, cards: Cards) -> Sequence[float]:
        """What one hand is expected to return, by the bit mask of the places held."""
        return ()

    def hint(
        self, bet: int, cards: Cards, dealer: Card | None
    ) -> Sequence[HoldValue] | Sequence[MoveValue]:
        """Every play for the cards given to `kiosk hint`. Raises InputError for impossible ones."""
        raise InputError(f"there are no hints for {self.game.name}")

    def details(self, bet: int) -> ParDetails:
        return ParDetails()

    def chart(self) -> StrategyChart | None:
        return None

    def by_the_chart(
        self, table: Table, moves: Collection[str], made: Sequence[str]
    ) -> ChartLesson | None:
        """What `chart` says of this decision, beside the move that was made."""
        return None

    def outlooks(
        self, bet: int, cards: Cards, holds: Sequence[frozenset[int]]
    ) -> Sequence[Sequence[Outlook]]:
        """For each of these holds, what it may become."""
        return ()

    def rarity(self, bet: int, cards: Cards, result: str) -> Rarity | None:
        """How rare a winning hand is, if it is worth remembering."""
        return None

    def strategy_card(self, bet: int, short: bool = False) -> StrategyCard | None:
        """A ranked list of holds, for a game with a draw. It takes seconds to make."""
        return None

    def notes(self) -> Sequence[str]:
        """What `kiosk par` says of how its figures were found."""
        return ()

    def cautions(self) -> Sequence[str]:
        """What an operator should know before it takes coins, besides a return over 100%."""
        return ()


def reporting_odds_failure(game: Game) -> AbstractContextManager[None]:
    return reporting_failure(type(game), f"the odds of {game.name}")


@lru_cache(maxsize=128)
def odds_of(game: Game) -> Odds[Any] | None:
    """A game's odds, or None if it has none. Raises InputError if a plug-in's will not load."""
    if not game.odds_class:
        return None
    try:
        odds: Odds[Any] = resolve_name(game.odds_class)(game)
    except Exception as error:
        problem = f"the odds of {game.name} did not load ({game.odds_class}: {error!r})"
        raise InputError(f"{problem}. Mend that plug-in, or remove it.") from None
    return odds


def best_return(game: Game, bet: int) -> Par | None:
    """The game's return at this bet, worked out only once. None if it has no odds."""
    odds = odds_of(game)
    return _remembered(odds, bet if odds.return_depends_on_bet else game.bets[0]) if odds else None


@lru_cache(maxsize=512)
def _remembered(odds: Odds[Any], bet: int) -> Par:
    with reporting_odds_failure(odds.game):
        if not isinstance(par := odds.best_return(bet), Par):
            raise TypeError("best_return must return a Par")
    return par
