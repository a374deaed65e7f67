"""Which bets a player can make."""

from kiosk.games.interface import Game


def affordable(game: Game, credits: int) -> tuple[int, ...]:
    return tuple(bet for bet in game.bets if game.cost(bet) <= credits)


def fitted(game: Game, bet: int, credits: int) -> int:
    """The bet, dropped to what the player can afford, or else the smallest."""
    return max((b for b in affordable(game, credits) if b <= bet), default=game.bets[0])


def stepped_up(game: Game, bet: int, credits: int) -> int:
    return min((b for b in affordable(game, credits) if b > bet), default=game.bets[0])


def stepped_down(game: Game, bet: int) -> int:
    return max((b for b in game.bets if b < bet), default=bet)
