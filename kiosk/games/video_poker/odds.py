"""The odds of video poker and of double up."""

import math
from collections.abc import Sequence

from kiosk.cards.card import STANDARD_DECK, Card, Cards, Suit
from kiosk.games.video_poker import jackpot_odds
from kiosk.games.video_poker.best_play import expected_pays, poker_odds, poker_return
from kiosk.games.video_poker.double_up import DoubleUp
from kiosk.games.video_poker.outlooks import outlooks_of
from kiosk.games.video_poker.progressive import WINNING_BET
from kiosk.games.video_poker.rules import VideoPoker
from kiosk.money import credits_text
from kiosk.odds.figures import HoldValue, Outlook, Par, ParDetails, Rarity
from kiosk.odds.game_odds import Odds
from kiosk.odds.strategy_card import StrategyCard
from kiosk.odds.typed_hands import every_hold


class VideoPokerOdds(Odds[VideoPoker]):
    how_to_lower = "Lower a pay"

    def best_return(self, bet: int) -> Par:
        return Par(poker_return(self.game.pays, bet))

    def variance(self, bet: int) -> float:
        return self.variance_of_hands(bet, self.game.hands)

    def variance_of_hands(self, bet: int, hands: int) -> float:
        return poker_odds(self.game.pays, bet).round_variance(hands)

    def break_even(self) -> float | None:
        game, jackpot = self.game, self.game.progressive
        return jackpot_odds.break_even(game.pays, jackpot.hand, game.hands) if jackpot else None

    def with_pool(self, pool: int, hands: int) -> "VideoPokerOdds":
        return PoolOdds(self.game, pool, hands) if pool else self

    def values_of_holds(self, bet: int, cards: Cards) -> list[float]:
        return expected_pays(self.game.pays, bet, cards)

    def outlooks(
        self, bet: int, cards: Cards, holds: Sequence[frozenset[int]]
    ) -> list[list[Outlook]]:
        return outlooks_of(self.game.pays, bet, cards, holds)

    def rarity(self, bet: int, cards: Cards, result: str) -> Rarity | None:
        rows = poker_odds(self.game.pays, bet).hands
        pays = next((row.pays for row in rows if row.hand.key == result), math.inf)
        chance = sum(row.probability for row in rows if row.pays >= pays)
        return Rarity(result, chance) if chance else None

    def hint(self, bet: int, cards: Cards, dealer: Card | None) -> list[HoldValue]:
        return every_hold(self, bet, cards, self.game.deck)

    def strategy_card(self, bet: int, short: bool = False) -> StrategyCard:
        from kiosk.games.video_poker.strategy.card import poker_card  # `par` has no need of it

        return poker_card(self.game.pays, bet, short)

    def details(self, bet: int) -> ParDetails:
        odds = poker_odds(self.game.pays, bet)
        round_variance = odds.round_variance(self.game.hands)
        rows = [(row.hand.key, row.hand.caption, row.pays, row.probability) for row in odds.hands]
        hands, table = [], [["Hand", "Pays", "Probability", "One in", "Return"]]
        for name, caption, pays, chance in (*rows, ("nothing", "Nothing", 0, 1 - odds.hit_rate)):
            each = pays / bet if pays % bet else pays // bet
            hands.append({"hand": name, "pays": each, "probability": chance})
            one_in = f"{1 / chance:,.1f}" if chance else "never"
            share = f"{chance * pays / bet:,.4%}"
            table.append([caption, credits_text(pays), f"{chance:.10f}", one_in, share])
        figures = [["Hit rate", f"{odds.hit_rate:.4%}"], ["Variance", f"{odds.variance:,.4f}"]]
        if round_variance != odds.variance:
            figures.append(["Round's variance", f"{round_variance:,.4f}"])
        spread = {"variance": odds.variance, "round_variance": round_variance}
        return ParDetails({**spread, "hit_rate": odds.hit_rate, "hands": hands}, figures, table)

    def notes(self) -> Sequence[str]:
        note = (
            f"The figures are for each of the {self.game.hands} hands. The round's variance is for"
            " all of them together, in one hand's bets; they share a deal, which raises it."
        )
        jackpot = (
            "The return and the hands are with the jackpot at 0. At the break-even jackpot, best"
            " play for it at the top bet returns 100%."
        )
        notes = {note: self.game.hands > 1, jackpot: self.game.progressive}
        return [words for words, applies in notes.items() if applies]


class PoolOdds(VideoPokerOdds):
    """The holds of a deal that is played for a jackpot."""

    def __init__(self, game: VideoPoker, pool: int, hands: int) -> None:
        super().__init__(game)
        self._pool, self._hands = pool, hands

    def values_of_holds(self, bet: int, cards: Cards) -> list[float]:
        pays, jackpot = self.game.pays, self.game.progressive
        if not jackpot or bet != WINNING_BET:
            return super().values_of_holds(bet, cards)
        return jackpot_odds.jackpot_pays(pays, jackpot.hand, self._pool, self._hands, cards)


class DoubleUpOdds(Odds[DoubleUp]):
    def best_return(self, bet: int) -> Par:
        return Par(1.0)  # the two cards are as likely to come in either order

    def variance(self, bet: int) -> float:
        return 1 - (len(Suit) - 1) / (len(STANDARD_DECK) - 1)  # equal ranks gain nothing
