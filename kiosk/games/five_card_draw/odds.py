"""The odds of five-card draw, which are close but not exact."""

from collections.abc import Sequence

from kiosk.cards.card import STANDARD_DECK, Card, Cards
from kiosk.games.five_card_draw.equivalent_pay_table import expected_returns
from kiosk.games.five_card_draw.rules import FiveCardDraw
from kiosk.games.five_card_draw.simulation import ROUNDS, draw_return
from kiosk.odds.figures import HoldValue, Par
from kiosk.odds.game_odds import Odds
from kiosk.odds.typed_hands import every_hold


class FiveCardDrawOdds(Odds[FiveCardDraw]):
    margin_of_error = 0.08  # each of two holds may be off by 0.04

    def best_return(self, bet: int) -> Par:
        return draw_return()

    def variance(self, bet: int) -> float:
        return 1 - (draw_return().value - 1) ** 2  # ties are too rare to matter

    def values_of_holds(self, bet: int, cards: Cards) -> list[float]:
        return [bet * returned for returned in expected_returns(cards)]

    def hint(self, bet: int, cards: Cards, dealer: Card | None) -> list[HoldValue]:
        return every_hold(self, bet, cards, STANDARD_DECK)

    def notes(self) -> Sequence[str]:
        return (
            f"Simulated over {ROUNDS:,} seeded rounds; the error is one standard error.",
            "The house has no edge: a player who draws as the computer does gets back 100%.",
        )
