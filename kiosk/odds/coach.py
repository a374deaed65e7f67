"""Best play and what it returns, for any game. Advice comes only from what the player can see.

numpy is imported by the first call that needs it. Amounts are in hundredths of a credit.
"""

from collections.abc import Collection
from functools import lru_cache

from kiosk.cards.card import Cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.games.blackjack import Blackjack
from kiosk.games.five_card_draw import FiveCardDraw
from kiosk.games.higher_or_lower import HigherOrLower
from kiosk.games.interface import Game
from kiosk.games.table import Table, face_up
from kiosk.games.video_poker import VideoPoker
from kiosk.odds.figures import Par
from kiosk.odds.higher_or_lower import win_chances

_NOISE = 1e-10  # of a bet: far above rounding, and far below anything that a player could feel
_DRAW_MARGIN = 0.08  # each of two holds may be off by 0.04


def values_of_moves(game: Game, table: Table, moves: Collection[str]) -> dict[str, float] | None:
    """What the round can be expected to return after each move, less any further stakes.

    `moves` are the names on offer. INSURE or PEEK among them says that the dealer has yet to peek.
    """
    if not isinstance(game, Blackjack | HigherOrLower):
        return None
    if not moves or all(hand.result for hand in table.hands):
        return {}
    if isinstance(game, Blackjack):
        from kiosk.odds.blackjack.on_the_table import values_on_the_table

        values = levelled(values_on_the_table(game.rules, table, moves))
    else:
        chances = win_chances(game, face_up(table.hands[0]))
        values = {call: float(chance * game.prize) for call, chance in chances.items()}
    return {move: value * table.bet for move, value in values.items() if move in moves}


def values_of_holds(game: Game, table: Table) -> list[float] | None:
    """What all the round's hands can be expected to return, by the bit mask of the places held.

    Exact for video poker, and close for five-card draw.
    """
    cards = face_up(table.hands[0]) if table.hands else ()
    return holds_of(game, table.bet, cards) if len(cards) == HAND_SIZE else None


def holds_of(game: Game, bet: int, cards: Cards) -> list[float] | None:
    if isinstance(game, VideoPoker):
        from kiosk.odds.poker.video_poker import expected_pays

        return [game.hands * pay for pay in expected_pays(game.pays, bet, cards)]
    if isinstance(game, FiveCardDraw):
        from kiosk.odds.poker.showdown import expected_returns

        return [bet * returned for returned in expected_returns(cards)]
    return None


def margin_of_error(game: Game) -> float:
    """In bets: two plays whose values are closer than this may be in either order."""
    return _DRAW_MARGIN if isinstance(game, FiveCardDraw) else 0.0


def best_return(game: Game, bet: int) -> Par | None:
    """Only a pay table's return depends on the bet."""
    return _best_return(game, bet if isinstance(game, VideoPoker) else 0)


@lru_cache(maxsize=512)
def _best_return(game: Game, bet: int) -> Par | None:
    match game:
        case VideoPoker():
            from kiosk.odds.poker.video_poker import poker_return

            return Par(poker_return(game.pays, bet))
        case Blackjack():
            from kiosk.odds.blackjack.plays import table_return

            return Par(table_return(game.rules))
        case HigherOrLower():
            return Par(float(game.win_chance * game.prize))
        case FiveCardDraw():
            from kiosk.odds.poker.five_card_draw import draw_return

            return draw_return()
    return None


def levelled(values: dict[str, float]) -> dict[str, float]:
    """Values that differ only by rounding, made equal."""
    return {
        move: max(other for other in values.values() if other < value + _NOISE)
        for move, value in values.items()
    }
