"""What one round gains with best play, and how widely that varies."""

import math
from typing import NamedTuple

from kiosk.engine.game import Game, Wager
from kiosk.odds.game_odds import best_return, odds_of


class RoundOdds(NamedTuple):
    gain: float  # won less staked, in hundredths of a credit
    variance: float  # of the gain


def round_odds(game: Game, wager: Wager) -> RoundOdds | None:
    """The odds of one wager. None if they are unknown, or the game does not take the bet.

    A jackpot counts as what goes into it. Side bets share cards with the main bet, so the
    deviations are added, which is the most that they can come to.
    """
    if wager.bet not in game.bets or not (odds := odds_of(game)):
        return None
    par, variance = best_return(game, wager.bet), odds.variance_of_hands(wager.bet, wager.hands)
    side_bets = odds.side_bets() if wager.side_bets else {}
    if par is None or variance is None or any(name not in side_bets for name, _ in wager.side_bets):
        return None
    gain = (par.value - 1) * game.wager_cost(Wager(wager.bet, wager.hands))
    deviation = math.sqrt(variance) * wager.bet
    for name, amount in wager.side_bets:
        gain += (side_bets[name].value - 1) * amount
        deviation += math.sqrt(side_bets[name].variance) * amount
    return RoundOdds(gain + game.pool_share * game.wager_cost(wager), deviation**2)
