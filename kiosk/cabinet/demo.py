"""A round for attract mode, played by the real rules with credits that exist nowhere else."""

from collections.abc import Callable, Iterator
from random import Random

from msgspec.structs import replace

from kiosk.cabinet import coaching, rounds
from kiosk.cabinet.coach_types import Advice, CoachQuestion
from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.cabinet.view import Update, view_of
from kiosk.engine.game import Game
from kiosk.engine.holding import next_move_towards

ROUNDS_IN_HAND = 20

Adviser = Callable[[CoachQuestion], Advice]


def demo_round(game: Game, rng: Random, advise: Adviser) -> Iterator[Update]:
    setup = Setup({game.name: game}, wired=frozenset())
    bet = game.bets[-1]
    credits = ROUNDS_IN_HAND * game.cost(bet)
    side_bets = tuple((name, sizes[-1]) for name, sizes in game.side_bet_sizes().items())
    state = State(mode=Mode.PLAY, game=game.name, credits=credits, bet=bet, side_bets=side_bets)
    yield Update(view_of(setup, state))
    # Less its own stake's share, so that it plays for an empty pool and never claims a jackpot.
    state = replace(state, pools=((game.name, -game.cost(bet) * game.pool_rate()),))
    outcome: Outcome = rounds.begin(setup, state, rng)
    while True:
        yield Update(view_of(setup, outcome.state), outcome.events)
        play = outcome.state.open_play
        if play is None:
            return
        asked = coaching.question(outcome.state)
        move = _following(asked, advise(asked)) if asked else play.round.demo_move()
        outcome = rounds.advance(setup, outcome.state, play.move(move))


def _following(asked: CoachQuestion, advice: Advice) -> str:
    if not asked.about_holds:
        return advice.moves[0]
    return next_move_towards(asked.places_held_by(advice.moves), asked.table.hands[0].held)
