"""What one round gains with best play, and how widely that varies."""

from typing import NamedTuple

from kiosk.engine.game import Game
from kiosk.odds.game_odds import best_return, odds_of


class RoundOdds(NamedTuple):
    gain: float  # won less staked, in hundredths of a credit
    variance: float  # of the gain


def round_odds(game: Game, bet: int) -> RoundOdds | None:
    """The odds of the usual wager. None if they are unknown, or the game does not take the bet."""
    if bet not in game.bets or not (odds := odds_of(game)):
        return None
    par, variance = best_return(game, bet), odds.variance(bet)
    if par is None or variance is None:
        return None
    return RoundOdds((par.value - 1) * game.cost(bet), variance * bet**2)
