"""What an operator should know before a game takes coins."""

import math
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
    yield from _pool_caution(game)
    for name, side_bet in odds.side_bets().items():
        if side_bet.value > _BREAK_EVEN:
            yield (
                f"{game.name}: the side bet {name} beats the house, returning"
                f" {side_bet.value:,.4%}. Lower its odds, or keep it for free play."
            )
    yield from (f"{game.name}: {caution}" for caution in odds.cautions())


def _pool_caution(game: Game) -> Iterator[str]:
    """A game that keeps an edge, and then gives away more than that in jackpots."""
    par = best_return(game, game.bets[-1])
    if par and par.value <= _BREAK_EVEN < par.value + game.pool_share:
        yield (
            f"{game.name}: with its jackpots, best play beats the house, returning"
            f" {par.value + game.pool_share:,.4%}. Lower a pay, set the jackpot's rate under"
            f" {math.floor((1 - par.value) * 10_000) / 100:g}, or keep it for free play."
        )
