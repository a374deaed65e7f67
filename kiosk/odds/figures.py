"""What the odds come out as."""

from dataclasses import dataclass

from kiosk.cards.pay_hands import PayHand


@dataclass(frozen=True)
class Par:
    value: float  # with best play, for each credit of the first bet; 1 is break-even
    error: float | None = None  # the standard error, of a simulation

    @property
    def simulated(self) -> bool:
        return self.error is not None

    def __str__(self) -> str:
        if self.error is None:
            return f"{self.value:,.4%}"
        return f"{self.value:.2%} ± {self.error:.2%} by simulation"


@dataclass(frozen=True)
class HandOdds:
    hand: PayHand
    pays: int  # in all, at the bet
    probability: float


@dataclass(frozen=True)
class PokerOdds:
    """Variances are in units of one hand's bet, squared."""

    hands: tuple[HandOdds, ...]
    hit_rate: float
    variance: float  # of one hand
    round_variance: float  # of all the hands of one deal together
