"""What the ledger can tell of past free play, for the boards."""

from collections.abc import Sequence

from msgspec import Struct

from kiosk.cabinet.coach_types import skill
from kiosk.cards.card import Cards


class PlayerTotals(Struct, frozen=True):
    rounds: int = 0
    net: int = 0  # won, less staked
    played: int = 0  # what their choices were worth
    best: int = 0  # and what the best ones were

    @property
    def accuracy(self) -> float | None:
        return skill(self.best, self.best - self.played)


class RareHand(Struct, frozen=True):
    player: int  # 0 is a guest
    hand: str  # its name in JSON
    caption: str
    cards: Cards
    one_in: int
    date: str


class Records:
    """The records of a cabinet that has none. The ledger's reader overrides each method."""

    def games(self) -> Sequence[str]:
        """Those that named players have played, the most played first."""
        return ()

    def totals(self, game: str | None, days: range | None = None) -> dict[int, PlayerTotals]:
        """By player, in one game or in all, and on some days or on all."""
        return {}

    def weeks(self, player: int, most: int) -> Sequence[tuple[str, PlayerTotals]]:
        """The latest weeks in which they played, each with its Monday's date."""
        return ()

    def rare_hands(self, player: int | None, most: int) -> Sequence[RareHand]:
        """The rarest hands of one player or of everyone. Of equals, the latest come first."""
        return ()


NO_RECORDS = Records()
