"""The exact odds, by counting every third card. They give `par`, `hint`, the coach and the plot."""

from collections.abc import Collection
from functools import cached_property
from itertools import combinations
from statistics import fmean

from kiosk.plugin import Card, Cards, InputError, MoveValue, Odds, Par, Table, face_up
from red_dog.rules import RedDog, pay, spread


class RedDogOdds(Odds[RedDog]):
    return_depends_on_bet = False

    def best_return(self, bet: int) -> Par:
        return Par(1 + fmean(self._best_gains))

    def variance(self, bet: int) -> float:
        return fmean(gain**2 for gain in self._best_gains) - fmean(self._best_gains) ** 2

    def values_of_moves(self, table: Table, moves: Collection[str]) -> dict[str, float]:
        plays = self.hint(table.bet, face_up(table.hands[0]), None)
        return {play.name: (1 + play.gain) * table.bet for play in plays if play.name in moves}

    def hint(self, bet: int, cards: Cards, dealer: Card | None) -> list[MoveValue]:
        if len(cards) != 2 or not set(cards) <= set(self.game.supply) or spread(*cards) < 1:
            raise InputError("give two cards with a rank between them, such as 5c Jd")
        gain = fmean(self._gains(*cards))
        return [MoveValue("call", gain), MoveValue("raise", 2 * gain)]

    def _gains(self, first: Card, second: Card) -> list[int]:
        """What a call gains with each card that could come third, in bets."""
        left = (card for card in self.game.supply if card not in (first, second))
        return [pay(first, second, third) - 1 for third in left]

    @cached_property
    def _best_gains(self) -> list[int]:
        """The gain of every round that there can be, for a player who raises when that gains."""
        rounds: list[int] = []
        for first, second in combinations(self.game.supply, 2):
            gains = self._gains(first, second)
            stake = 2 if spread(first, second) > 0 and sum(gains) > 0 else 1
            rounds += [stake * gain for gain in gains]
        return rounds
