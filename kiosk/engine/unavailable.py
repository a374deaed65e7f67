"""Stand-ins for a game whose rules cannot be run any more, and for its rounds.

A plug-in may be removed, or its limits may change. The ledger still holds its rounds, and these
give their names and money to whatever reads it. They are never played.
"""

from dataclasses import dataclass

from kiosk.cards.card import Cards
from kiosk.engine.game import Carry, Game, Help, Move, Round, Turn, Wager
from kiosk.engine.recorded_round import RecordedRound
from kiosk.engine.table import Table


@dataclass(frozen=True)
class UnavailableGame(Game):
    reason: str

    kind = family = "unavailable"

    def deal(self, bet: int, cards: Cards) -> Turn:
        return Turn(UnavailableRound(bet, 0, 0), ())

    def help(self) -> Help:
        return Help((), ())


@dataclass(frozen=True)
class UnavailableRound(Round):
    """A round of which only the money is known. It shows no card, as any may have been hidden."""

    bet: int
    staked: int = 0
    won: int | None = None

    cards_used = 0

    def table(self) -> Table:
        return Table(self.bet, self.staked, ())

    def moves(self) -> tuple[Move, ...]:
        return ()

    def play(self, move: str) -> Turn:
        raise ValueError("its rules are not available")

    def demo_move(self) -> str:
        raise ValueError("its rules are not available")


def stand_in(game: UnavailableGame, bet: int, staked: int, won: int | None) -> RecordedRound:
    return RecordedRound(game, Wager(bet), Carry(), (), (), UnavailableRound(bet, staked, won))
