"""A round together with the record that replays it."""

from dataclasses import dataclass, replace

from kiosk.cards.card import Cards
from kiosk.cards.deck import without
from kiosk.games.interface import Game, Move, Round
from kiosk.games.table import Beat


@dataclass(frozen=True)
class Play:
    game: Game
    bet: int
    cards: Cards
    moves: tuple[str, ...]
    round: Round

    @property
    def open(self) -> bool:
        return self.round.won is None

    def move(self, name: str) -> Move:
        return next(move for move in self.round.moves() if move.name == name)

    def after(self, move: Move) -> tuple["Play", tuple[Beat, ...]]:
        turn = self.round.play(move.name)
        if move.holds is not None and move.name in self.moves:
            # Undone holds leave the record, so that it cannot grow without end.
            moves = tuple(made for made in self.moves if made != move.name)
        else:
            moves = (*self.moves, move.name)
        return replace(self, moves=moves, round=turn.round), turn.beats


def deal(game: Game, bet: int, cards: Cards) -> tuple[Play, tuple[Beat, ...]]:
    turn = game.deal(bet, cards)
    return Play(game, bet, cards, (), turn.round), turn.beats


def replay(game: Game, bet: int, cards: Cards, moves: tuple[str, ...]) -> Play:
    """Raises ValueError if the rules could not have produced this record."""
    if bet not in game.bets:
        raise ValueError(f"{game.name} has no such bet")
    if without(cards, game.supply):
        raise ValueError("its deck does not hold those cards")
    try:
        play, _ = deal(game, bet, cards)
        for name in moves:
            offered = {move.name: move for move in play.round.moves() if move.allowed}
            if name not in offered:
                raise ValueError(f"the move {name!r} was not on offer")
            play, _ = play.after(offered[name])
    except (IndexError, StopIteration):
        raise ValueError("it has too few cards") from None
    return play
