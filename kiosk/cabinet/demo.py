"""A round for attract mode, played by the real rules with credits that exist nowhere else."""

from collections.abc import Iterator
from random import Random

from kiosk.cabinet import rounds
from kiosk.cabinet.messages import Outcome
from kiosk.cabinet.state import Mode, Setup, State
from kiosk.cabinet.view import Update, view_of
from kiosk.games.interface import Game

ROUNDS_IN_HAND = 20


def demo_round(game: Game, chance: Random) -> Iterator[Update]:
    setup = Setup({game.name: game}, wired=frozenset())
    bet = game.bets[-1]
    state = State(mode=Mode.PLAY, game=game.name, credits=ROUNDS_IN_HAND * game.cost(bet), bet=bet)
    yield Update(view_of(setup, state))
    outcome: Outcome = rounds.begin(setup, state, chance)
    while True:
        yield Update(view_of(setup, outcome.state), outcome.events)
        play = outcome.state.open_play
        if play is None:
            return
        outcome = rounds.advance(setup, outcome.state, play.move(play.round.demo_move()))
