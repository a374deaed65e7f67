"""What one round gains with best play, and how widely that varies."""

from dataclasses import dataclass

from kiosk.cards.card import STANDARD_DECK, Suit
from kiosk.games.blackjack import Blackjack
from kiosk.games.double_up import DoubleUp
from kiosk.games.five_card_draw import FiveCardDraw
from kiosk.games.higher_or_lower import HigherOrLower
from kiosk.games.interface import Game
from kiosk.games.video_poker import VideoPoker
from kiosk.odds.coach import best_return

_EQUAL_RANKS = (len(Suit) - 1) / (len(STANDARD_DECK) - 1)


@dataclass(frozen=True)
class RoundOdds:
    gain: float  # won less staked, in hundredths of a credit
    variance: float  # of the gain
    exact: bool  # False where either is simulated or approximate


def round_odds(game: Game, bet: int) -> RoundOdds | None:
    """None for a game whose odds are unknown, or a bet that it does not take."""
    if bet not in game.bets:
        return None
    if isinstance(game, DoubleUp):
        return RoundOdds(0.0, (1 - _EQUAL_RANKS) * bet**2, exact=True)
    if not (par := best_return(game, bet)):
        return None
    match game:
        case VideoPoker():
            from kiosk.odds.poker.video_poker import poker_odds

            variance, exact = poker_odds(game, bet).round_variance, True
        case Blackjack():
            from kiosk.odds.blackjack.variance import table_variance

            variance, exact = table_variance(game.rules), False
        case HigherOrLower():
            variance, exact = float(game.prize**2 * game.win_chance * (1 - game.win_chance)), True
        case FiveCardDraw():  # ties are too rare to matter
            variance, exact = 1 - (par.value - 1) ** 2, False
        case _:
            return None
    return RoundOdds((par.value - 1) * game.cost(bet), variance * bet**2, exact)
