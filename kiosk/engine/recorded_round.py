"""A round together with its record: dealing one, making its moves, and replaying it."""

from msgspec import Struct
from msgspec.structs import replace

from kiosk.cards.card import Cards
from kiosk.cards.deck import without
from kiosk.engine.game import Carry, Game, Move, Round, Wager
from kiosk.engine.table import Beat


class RecordedRound(Struct, frozen=True):
    """A round, and everything that it follows from."""

    game: Game
    wager: Wager
    carry: Carry
    cards: Cards
    moves: tuple[str, ...]
    round: Round

    @property
    def open(self) -> bool:
        return self.round.won is None

    def move(self, name: str) -> Move:
        return next(move for move in self.round.moves() if move.name == name)

    def after(self, move: Move) -> tuple["RecordedRound", tuple[Beat, ...]]:
        turn = self.round.play(move.name)
        if move.holds is not None and move.name in self.moves:
            # Undone holds leave the record, so that it cannot grow without end.
            moves = tuple(made for made in self.moves if made != move.name)
        else:
            moves = (*self.moves, move.name)
        return replace(self, moves=moves, round=turn.round), turn.beats

    def as_dealt(self) -> "RecordedRound":
        return deal(self.game, self.wager, self.carry, self.cards)[0]


def deal(
    game: Game, wager: Wager, carry: Carry, cards: Cards
) -> tuple[RecordedRound, tuple[Beat, ...]]:
    turn = game.deal_wager(wager, carry, cards)
    return RecordedRound(game, wager, carry, cards, (), turn.round), turn.beats


def dealt_with_moves(
    game: Game, wager: Wager, carry: Carry, cards: Cards, moves: tuple[str, ...]
) -> tuple[RecordedRound, tuple[Beat, ...]]:
    """`deal`, and then moves that are known to be on offer."""
    play, beats = deal(game, wager, carry, cards)
    for name in moves:
        play, more = play.after(play.move(name))
        beats += more
    return play, beats


def replay(
    game: Game, wager: Wager, carry: Carry, cards: Cards, moves: tuple[str, ...]
) -> RecordedRound:
    """The round that a record leads to. Raises ValueError if the rules could not have made it."""
    try:
        if not _takes(game, wager):
            raise ValueError(f"{game.name} has no such bet")
        if without(cards, game.wager_supply(wager)):
            raise ValueError("its deck does not hold those cards")
        play, _ = deal(game, wager, carry, cards)
        for name in moves:
            offered = {move.name: move for move in play.round.moves() if move.allowed}
            if name not in offered:
                raise ValueError(f"the move {name!r} was not on offer")
            play, _ = play.after(offered[name])
    except (IndexError, StopIteration):
        raise ValueError("it has too few cards") from None
    except Exception as error:  # a plug-in's rules may raise anything
        raise ValueError(error) from None
    return play


def _takes(game: Game, wager: Wager) -> bool:
    sizes = game.side_bet_sizes()
    side_bets = all(amount in sizes.get(name, ()) for name, amount in wager.side_bets)
    return wager.bet in game.bets and wager.hands in game.hand_counts() and side_bets
