"""The odds of higher or lower, which are exact."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from itertools import pairwise

from kiosk.cards.card import Card, Cards
from kiosk.engine.table import Table, face_up
from kiosk.errors import InputError
from kiosk.games.higher_or_lower.call_chances import chances_by_next_rank
from kiosk.games.higher_or_lower.rules import HIGHER, LOWER, HigherOrLower
from kiosk.odds.figures import MoveValue, Par, ParDetails
from kiosk.odds.game_odds import Odds
from kiosk.odds.typed_hands import check_supply


class HigherOrLowerOdds(Odds[HigherOrLower]):
    def best_return(self, bet: int) -> Par:
        return Par(float(self.game.win_chance * self.game.prize))

    def variance(self, bet: int) -> float:
        return float(self.game.prize**2 * self.game.win_chance * (1 - self.game.win_chance))

    def values_of_moves(self, table: Table, moves: Collection[str]) -> dict[str, float]:
        if table.hands[0].result:
            return {}
        chances = win_chances(self.game, face_up(table.hands[0])).items()
        return {
            call: float(p * self.game.prize) * table.bet for call, p in chances if call in moves
        }

    def hint(self, bet: int, cards: Cards, dealer: Card | None) -> list[MoveValue]:
        game = self.game
        check_row(game, cards)
        chances = win_chances(game, cards).items()
        return [MoveValue(call, float(p * game.prize - 1), float(p)) for call, p in chances]

    def details(self, bet: int) -> ParDetails:
        chance, prize = float(self.game.win_chance), self.game.prize
        figures = [["Chance of a win", f"{chance:.4%}"], ["Prize", f"{prize:,} × bet"]]
        return ParDetails({"win_chance": chance, "prize": prize}, figures)


def check_row(game: HigherOrLower, cards: Cards) -> None:
    """Raises InputError unless a call can follow these cards."""
    check_supply(game, cards, game.deck * len(cards) if game.repeats else game.deck)
    if not 1 <= len(cards) <= game.calls:
        most = f"1 to {game.calls} cards" if game.calls > 1 else "1 card"
        raise InputError(f"{game.name} shows {most} before a call, not {len(cards)}")
    for first, second in pairwise(cards):
        if first.rank == second.rank:
            raise InputError(f"{second} is level with {first} before it, so that round is lost")


def win_chances(game: HigherOrLower, row: Cards) -> dict[str, Fraction]:
    """The chance of the prize after each call. `row` is every card turned up so far."""
    left = Counter(card.rank for card in game.deck)
    if not game.repeats:
        left.subtract(card.rank for card in row)
    ranks = sorted(left)
    counts = tuple(left[rank] for rank in ranks)
    chances = chances_by_next_rank(counts, game.repeats, game.calls - len(row))
    shown = ranks.index(row[-1].rank)
    return {
        HIGHER.name: sum(chances[shown + 1 :], Fraction()),
        LOWER.name: sum(chances[:shown], Fraction()),
    }
