"""What an operator should know before a game takes coins."""

from collections.abc import Iterator
from itertools import groupby

from kiosk.engine.game import Game
from kiosk.errors import InputError
from kiosk.money import credits_range
from kiosk.odds.figures import Par
from kiosk.odds.game_odds import best_return, odds_of, reporting_odds_failure

_BREAK_EVEN = 1 + 1e-12  # rounding must not turn an even game into a loss
_SURE = 3  # standard errors; nor must a simulation's luck


def returns_by_bet(game: Game) -> list[tuple[list[int], Par]]:
    """Each run of bets that return the same."""
    runs = groupby(game.bets, key=lambda bet: best_return(game, bet))
    return [(list(bets), par) for par, bets in runs if par]


def cautions(game: Game) -> Iterator[str]:
    try:
        with reporting_odds_failure(game):
            yield from _cautions(game)
    except InputError as error:
        yield str(error)


def _cautions(game: Game) -> Iterator[str]:
    if not (odds := odds_of(game)):
        return
    for bets, par in returns_by_bet(game):
        if par.value - _SURE * (par.error or 0) > _BREAK_EVEN:
            where = f" at a bet of {credits_range(bets)}" if len(bets) < len(game.bets) else ""
            cure = f"{odds.how_to_lower}, or keep" if game.definition() else "Keep"
            yield (
                f"{game.name}: best play beats the house, returning {par}{where}."
                f" {cure} it for free play."
            )
    yield from (f"{game.name}: {caution}" for caution in odds.cautions())
