"""All that there is to say about one game's odds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kiosk.errors import InputError
from kiosk.games.blackjack import Blackjack
from kiosk.games.blackjack.rules import Dealer
from kiosk.games.five_card_draw import FiveCardDraw
from kiosk.games.higher_or_lower import HigherOrLower
from kiosk.games.interface import Game
from kiosk.games.video_poker import VideoPoker
from kiosk.odds.cautions import cautions, returns_by_bet
from kiosk.odds.coach import best_return
from kiosk.odds.figures import Par, PokerOdds


class RunOfCalls(NamedTuple):
    win_chance: float
    prize: int


@dataclass(frozen=True)
class ParSheet:
    game: Game
    bet: int
    par: Par
    by_bet: list[tuple[list[int], Par]]
    notes: list[str]
    cautions: list[str]
    poker: PokerOdds | None = None
    run_of_calls: RunOfCalls | None = None


def par_sheet(game: Game, bet: int) -> ParSheet:
    par, poker, run = best_return(game, bet), None, None
    if par is None:
        raise InputError(f"the odds of {game.name} cannot be worked out")
    if isinstance(game, VideoPoker):
        from kiosk.odds.poker.video_poker import poker_odds

        poker = poker_odds(game, bet)
    elif isinstance(game, HigherOrLower):
        run = RunOfCalls(float(game.win_chance), game.prize)
    notes, warnings = list(_notes(game)), list(cautions(game))
    return ParSheet(game, bet, par, returns_by_bet(game), notes, warnings, poker, run)


def _notes(game: Game) -> Iterator[str]:
    match game:
        case VideoPoker() if game.hands > 1:
            yield (
                f"The figures are for each of the {game.hands} hands. The round's variance is for"
                " all of them together, in one hand's bets; they share a deal, which raises it."
            )
        case Blackjack():
            yield "Off the top of a fresh shoe, for each credit of the first bet."
            if game.rules.dealer is Dealer.CHASES and game.rules.split_to > 1:
                yield "Against a dealer who chases, the value of a split is close but not exact."
        case FiveCardDraw():
            from kiosk.odds.poker.five_card_draw import ROUNDS

            yield f"Simulated over {ROUNDS:,} seeded rounds; the error is one standard error."
            yield "The house has no edge: a player who draws as the computer does gets back 100%."
