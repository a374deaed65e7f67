"""A par sheet: all that there is to say about one game's odds."""

from collections.abc import Mapping
from typing import NamedTuple

from kiosk.engine.game import Game
from kiosk.errors import InputError
from kiosk.money import credits_phrase
from kiosk.odds.cautions import cautions, returns_by_bet
from kiosk.odds.figures import Par, ParDetails, SideBetOdds
from kiosk.odds.game_odds import best_return, odds_of, reporting_odds_failure


class ParSheet(NamedTuple):
    game: Game
    bet: int
    par: Par
    details: ParDetails
    by_bet: list[tuple[list[int], Par]]
    side_bets: Mapping[str, SideBetOdds]
    pool: int  # the jackpot as it stands, in hundredths of a credit
    break_even: float | None  # the jackpot at which the top bet returns 1
    notes: list[str]
    cautions: list[str]

    @property
    def long_run(self) -> float:
        """The return with the jackpot's share of every stake, all of which is won in the end."""
        return self.par.value + self.game.pool_share


def par_sheet(game: Game, bet: int, pool: int = 0) -> ParSheet:
    odds, par = odds_of(game), best_return(game, bet)
    if odds is None or par is None:
        raise InputError(f"the odds of {game.name} cannot be worked out without an odds_class")
    with reporting_odds_failure(game):
        details, notes = odds.details(bet), list(odds.notes())
        side_bets, break_even = odds.side_bets(), odds.break_even()
    by_bet, warnings = returns_by_bet(game), list(cautions(game))
    if break_even and pool > break_even:
        warnings.append(
            f"{game.name}: its jackpot of {credits_phrase(pool)} is past break-even, so best play"
            " beats the house until it is won. Lower its rate to make that rarer."
        )
    return ParSheet(game, bet, par, details, by_bet, side_bets, pool, break_even, notes, warnings)
