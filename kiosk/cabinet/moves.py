"""Making a deal or a move, with the questions that guard a person. A script is asked none."""

from random import Random

from msgspec.structs import replace

from kiosk.cabinet import coaching, practice, rounds
from kiosk.cabinet.coach_types import Graded
from kiosk.cabinet.outcome import CabinetEvent, Outcome
from kiosk.cabinet.state import Asking, Setup, State
from kiosk.engine.game import FollowUp, Move
from kiosk.engine.recorded_round import RecordedRound

WORTH_ASKING = 25  # times the bet


def deal(setup: Setup, state: State, rng: Random, follow_up: FollowUp | None = None) -> Outcome:
    """Deals the next round. A person who is dealt the top prize has it held for them."""
    state = replace(state, asking=None, warned=False)
    if setup.locked:
        return Outcome(state)
    if state.practice:
        outcome = practice.deal_next(setup, state, rng)
    else:
        outcome = rounds.begin(setup, state, rng, follow_up)
        outcome = outcome.then(coaching.study(setup, outcome.state))
    play = practice.at_the_table(setup, outcome.state).open_play
    if play and state.by_person and (prize := play.round.dealt_prize()) and prize.top:
        for hold in (move for move in play.round.moves() if move.holds is not None):
            outcome = outcome.then(Outcome(_made(setup, outcome.state, hold).state))
        return outcome.then(Outcome(outcome.state, (CabinetEvent.TOP_PRIZE,)))
    return outcome


def move(setup: Setup, state: State, wanted: Move) -> Outcome:
    """Makes a move, unless a person is first to be asked about it."""
    play = practice.at_the_table(setup, state).open_play
    assert play
    if wanted.holds is None and state.by_person:
        if throws_away_a_prize(play):
            if not state.warned:
                asked = replace(state, asking=Asking.THROW_AWAY, warned=True)
                return Outcome(asked, (CabinetEvent.QUESTION,))
        elif not state.practice and (checking := coaching.check_first(setup, state, wanted)):
            return checking
    outcome = _made(setup, state, wanted)
    return outcome if state.practice else coaching.after_a_move(setup, state, wanted, outcome)


def checked(setup: Setup, state: State, answer: Graded) -> Outcome:
    """The move that waited for the trainer, or else the trainer's warning."""
    play, name = state.open_play, state.coach.checking
    if not play or not name or answer.asked.decision != state.decision:
        return Outcome(state)
    outcome = coaching.graded(state, answer)
    if answer.mark and answer.mark.mistake:
        asked = replace(outcome.state, asking=Asking.MISTAKE)
        return outcome.then(Outcome(asked, (CabinetEvent.QUESTION,)))
    return outcome.then(_made(setup, outcome.state, play.move(name)))


def throws_away_a_prize(play: RecordedRound) -> bool:
    """Whether a draw now would give up a dealt prize that is worth asking about.

    A hold pressed out of habit lets a card of the top prize go, so any of that counts.
    """
    if not (prize := play.round.dealt_prize()):
        return False
    kept = prize.places & play.round.table().hands[0].held
    if prize.top:
        return kept != prize.places
    return not kept and prize.pay >= WORTH_ASKING * play.wager.bet


def _made(setup: Setup, state: State, made: Move) -> Outcome:
    if made.holds is None:
        state = replace(state, asking=None, warned=False)
    return practice.advance(state, made) if state.practice else rounds.advance(setup, state, made)
