"""A par sheet: all that there is to say about one game's odds."""

from collections.abc import Mapping
from typing import NamedTuple

from kiosk.engine.game import Game
from kiosk.errors import InputError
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
    break_even: float | None  # the jackpot, in hundredths of a credit
    notes: list[str]
    cautions: list[str]

    @property
    def long_run(self) -> float:
        """The return with the jackpot's share of every stake, all of which is won in the end."""
        return self.par.value + self.game.pool_share


def par_sheet(game: Game, bet: int) -> ParSheet:
    odds, par = odds_of(game), best_return(game, bet)
    if odds is None or par is None:
        raise InputError(f"the odds of {game.name} cannot be worked out")
    with reporting_odds_failure(game):
        details, notes = odds.details(bet), list(odds.notes())
        side_bets, break_even = odds.side_bets(), odds.break_even()
    by_bet, warnings = returns_by_bet(game), list(cautions(game))
    return ParSheet(game, bet, par, details, by_bet, side_bets, break_even, notes, warnings)
