"""Checks what a game's rules give, before any of it is saved. A check raises ValueError."""

from contextlib import AbstractContextManager

from kiosk.engine.game import Game, Move
from kiosk.engine.recorded_round import RecordedRound, replay
from kiosk.engine.table import Beat, Table
from kiosk.plugin_errors import reporting_failure


def reporting_rules_failure(game: Game) -> AbstractContextManager[None]:
    return reporting_failure(type(game), f"the rules of {game.name}")


def check_game(game: Game) -> None:
    """What the lobby asks of every game, played or not."""
    hash(game)
    if not game.bets:
        raise ValueError("it has no bets")
    for bet in game.bets:
        _check_amounts(bets=bet, cost=game.cost(bet))
    _check_amounts(pool_rate=game.pool_rate())
    if any(isinstance(row, str) or len(row) != 3 for row in game.help().pays):
        raise ValueError("each row of its help's pays must be a tuple of three strings")


def check_money(play: RecordedRound, credits: int) -> None:
    """That a round's stake, win and share of the pool are possible amounts.

    `credits` is what the player has to stake, with what the round has taken already.
    """
    staked, won = play.round.staked, play.round.won
    _check_amounts(staked=staked, won=0 if won is None else won)
    if staked > credits:
        raise ValueError("it stakes more than the player has; give the move a cost")
    if won is not None:
        pool_won = play.round.pool_won
        _check_amounts(pool_won=pool_won)
        if pool_won > min(play.carry.pool, won):
            raise ValueError("it takes more from its pool than that holds, or than it pays")


def check_turn(play: RecordedRound, beats: tuple[Beat, ...]) -> None:
    """What a front end will ask of a round."""
    now = play.round
    if not isinstance(beats, tuple | list) or not all(isinstance(beat, Beat) for beat in beats):
        raise ValueError("a Turn's beats must be a tuple of Beats")
    if not all(isinstance(table, Table) for table in (now.table(), *(b.table for b in beats))):
        raise ValueError("table() must return a Table")
    if not play.open:
        now.follow_up()
    elif not any(isinstance(move, Move) and move.allowed for move in now.moves()):
        raise ValueError("an open round must offer a Move; a settled one must give won")


def check_record(play: RecordedRound, stored: Game) -> None:
    """That a settled round will replay from what the ledger keeps of it and of its game."""
    now, cards = play.round, play.cards[: play.round.cards_used]
    try:
        again = replay(stored, play.wager, play.carry, cards, play.moves).round
        if (again.staked, again.won) != (now.staked, now.won):
            raise ValueError("its money comes out differently")
    except (ValueError, IndexError) as error:
        raise ValueError(f"it does not replay ({error}); see cards_used and definition") from None


def _check_amounts(**amounts: object) -> None:
    for name, amount in amounts.items():
        if not isinstance(amount, int) or amount < 0:
            # The text of any other object might give away a face-down card.
            found = amount if isinstance(amount, int | float) else f"a {type(amount).__name__}"
            raise ValueError(f"{name} must be an int of 0 or more, not {found}")
