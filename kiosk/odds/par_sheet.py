"""A par sheet: all that there is to say about one game's odds."""

from typing import NamedTuple

from kiosk.engine.game import Game
from kiosk.errors import InputError
from kiosk.odds.cautions import cautions, returns_by_bet
from kiosk.odds.figures import Par, ParDetails
from kiosk.odds.game_odds import best_return, odds_of, reporting_odds_failure


class ParSheet(NamedTuple):
    game: Game
    bet: int
    par: Par
    details: ParDetails
    by_bet: list[tuple[list[int], Par]]
    notes: list[str]
    cautions: list[str]


def par_sheet(game: Game, bet: int) -> ParSheet:
    odds, par = odds_of(game), best_return(game, bet)
    if odds is None or par is None:
        raise InputError(f"the odds of {game.name} cannot be worked out")
    with reporting_odds_failure(game):
        details, notes = odds.details(bet), list(odds.notes())
    return ParSheet(game, bet, par, details, returns_by_bet(game), notes, list(cautions(game)))
