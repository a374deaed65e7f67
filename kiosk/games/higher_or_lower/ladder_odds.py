"""The odds of a ladder, which are exact: they follow the rounded prizes that the rules pay."""

from collections.abc import Collection, Sequence
from functools import cached_property

from kiosk.cards.card import Card, Cards
from kiosk.engine.table import Table, face_up
from kiosk.games.higher_or_lower.ladder import COLLECT, EXAMPLE_CALLS, Ladder
from kiosk.games.higher_or_lower.ladder_prizes import CallChance, LadderPrizes, Left, calls_from
from kiosk.games.higher_or_lower.odds import check_row
from kiosk.money import CREDIT
from kiosk.odds.figures import MoveValue, Par, ParDetails
from kiosk.odds.game_odds import Odds

Moments = tuple[float, float]  # the mean of what a round pays, and the mean of its square
_NOISE = 1e-12  # of a value. Best play collects unless a call is better by more than this


class LadderOdds(Odds[Ladder]):
    return_depends_on_bet = False

    def best_return(self, bet: int) -> Par:
        return Par(self._moments[0] / CREDIT)

    def variance(self, bet: int) -> float:
        mean, square = self._moments
        return (square - mean**2) / CREDIT**2

    def values_of_moves(self, table: Table, moves: Collection[str]) -> dict[str, float]:
        if table.hands[0].result:
            return {}
        values = self._values(face_up(table.hands[0])).items()
        return {move: value * table.bet for move, value in values if move in moves}

    def hint(self, bet: int, cards: Cards, dealer: Card | None) -> list[MoveValue]:
        check_row(self.game, cards)
        chances = {name: offer.chance for name, offer in self.game.offers(cards).items()}
        values = self._values(cards).items()
        return [MoveValue(move, value - 1, chances.get(move, 1.0)) for move, value in values]

    def details(self, bet: int) -> ParDetails:
        prizes, variance = self.game.prizes, self.variance(bet)
        table = [["Chance of the call", "First call: × bet", "Later calls: × prize"]]
        for call in EXAMPLE_CALLS:
            raised = (prizes.raised(CREDIT, call, to_go) for to_go in (prizes.calls, 1))
            table.append([f"{call.ways / call.cards:.0%}", *(f"{p / CREDIT:.2f}" for p in raised)])
        return ParDetails({"variance": variance}, [["Variance", f"{variance:.4f}"]], table)

    @cached_property
    def _moments(self) -> Moments:
        prizes = self.game.prizes
        means, squares = LadderSearch(prizes).by_rank(prizes.deck, CREDIT, prizes.calls)
        return sum(means) / sum(prizes.deck), sum(squares) / sum(prizes.deck)

    def _values(self, row: Cards) -> dict[str, float]:
        """What each move returns for each credit bet, with best play after it."""
        prizes = self.game.prizes
        search, to_go = LadderSearch(prizes), prizes.calls + 1 - len(row)
        values = {COLLECT.name: prizes.climbed(row)[-1] / CREDIT} if len(row) > 1 else {}
        for name, offer in self.game.offers(row).items():
            values[name] = search.after(offer.call, offer.prize, to_go)[0] / CREDIT
        return values


class LadderSearch:
    """Best play through every order of cards, but for calls whose ceiling rules them out."""

    def __init__(self, prizes: LadderPrizes) -> None:
        self._prizes = prizes
        self._known: dict[tuple[Left, int, int], tuple[Sequence[float], Sequence[float]]] = {}

    def after(self, call: CallChance, prize: int, to_go: int) -> Moments:
        """Of a call that would win this prize."""
        if to_go == 1:
            return prize * call.ways / call.cards, prize**2 * call.ways / call.cards
        means, squares = self.by_rank(call.left, prize, to_go - 1)
        return sum(means[call.places]) / call.cards, sum(squares[call.places]) / call.cards

    def by_rank(
        self, left: Left, prize: int, to_go: int
    ) -> tuple[Sequence[float], Sequence[float]]:
        """Each moment once a rank is turned up, times the cards of that rank."""
        if (key := (left, prize, to_go)) not in self._known:
            bests = [(n, *self._best(left, place, prize, to_go)) for place, n in enumerate(left)]
            self._known[key] = [n * mean for n, mean, _ in bests], [n * sq for n, _, sq in bests]
        return self._known[key]

    def _best(self, left: Left, place: int, prize: int, to_go: int) -> Moments:
        prizes = self._prizes
        best: Moments = (prize, prize**2) if to_go < prizes.calls else (0, 0)
        higher, lower = calls_from(left, place, prizes.repeats)
        for call in (higher, lower) if higher.ways >= lower.ways else (lower, higher):
            if call.ways:
                raised, to_beat = prizes.raised(prize, call, to_go), best[0] * (1 + _NOISE)
                if raised * prizes.ceiling(call, to_go) > to_beat:
                    moments = self.after(call, raised, to_go)
                    best = moments if moments[0] > to_beat else best
        return best
