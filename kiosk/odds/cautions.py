"""What an operator should know before a game takes coins."""

from collections.abc import Iterator
from itertools import groupby

from kiosk.games.blackjack import Blackjack
from kiosk.games.interface import Game
from kiosk.games.video_poker import VideoPoker
from kiosk.money import credits_range
from kiosk.odds.coach import best_return
from kiosk.odds.figures import Par

_BREAK_EVEN = 1 + 1e-12  # rounding must not turn an even game into a loss
_SURE = 3  # standard errors; nor must a simulation's luck


def returns_by_bet(game: Game) -> list[tuple[list[int], Par]]:
    """Each run of bets that return the same."""
    runs = groupby(game.bets, key=lambda bet: best_return(game, bet))
    return [(list(bets), par) for par, bets in runs if par]


def cautions(game: Game) -> Iterator[str]:
    for bets, par in returns_by_bet(game):
        if par.value - _SURE * (par.error or 0) > _BREAK_EVEN:
            where = f" at a bet of {credits_range(bets)}" * (len(bets) < len(game.bets))
            cure = "Lower a pay" if isinstance(game, VideoPoker) else "Change its rules"
            cure = f"{cure}, or keep" if game.definition() else "Keep"
            yield (
                f"{game.name}: best play beats the house, returning {par}{where}."
                f" {cure} it for free play."
            )
    if isinstance(game, Blackjack) and _can_be_counted(game):
        yield (
            f"{game.name}: the shoe can be counted, as it is shuffled only at under"
            f" {game.rules.shuffle_under} of its {len(game.supply)} cards."
            " Set shuffle_each_round = true to prevent that."
        )


def _can_be_counted(game: Blackjack) -> bool:
    most_left = len(game.supply) - 2 * game.rules.first_cards
    return not game.rules.shuffle_each_round and most_left >= game.rules.shuffle_under
