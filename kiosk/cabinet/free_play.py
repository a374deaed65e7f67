"""Free play: each player is lent credits, and their score is the most that they held."""

from msgspec.structs import replace

from kiosk.cabinet import betting, coaching, rounds, scores
from kiosk.cabinet.outcome import CabinetEvent, Meter, MoneyMoved, Outcome
from kiosk.cabinet.scores import InitialsEntry
from kiosk.cabinet.state import Book, Mode, Setup, State
from kiosk.engine.table import Beat, Cue
from kiosk.money import CREDIT

SOURCE = "free play"
STARTING_CREDITS = 100 * CREDIT


def after_an_input(setup: Setup, outcome: Outcome) -> Outcome:
    """The outcome with the score kept, a spent game ended, and the next one made ready."""
    state = outcome.state
    if state.book is not Book.FREE or state.mode is Mode.GAME_OVER or state.open_play:
        return outcome
    if not state.peak:
        return outcome.then(_ready_for_a_player(setup, state))
    state = replace(state, peak=max(state.peak, state.credits))
    if any(betting.can_play(game, state.credits) for game in setup.games.values()):
        return replace(outcome, state=state)
    last_look = (Beat(Cue.PAUSE, state.play.round.table()),) * 2 if state.play else ()
    return outcome.then(Outcome(state, last_look)).then(game_over(state))


def game_over(state: State) -> Outcome:
    peak = max(state.peak, state.credits)
    good = peak > STARTING_CREDITS and scores.place_of(peak, state.scores) < scores.PLACES
    signing = InitialsEntry(peak) if good else None
    ended = replace(state.showing(Mode.GAME_OVER), credits=0, peak=peak, signing=signing)
    handed_back = (MoneyMoved(Meter.CASH_OUT, state.credits, SOURCE, book=Book.FREE),)
    return Outcome(ended, (CabinetEvent.GAME_OVER,), handed_back if state.credits else ())


def signed(state: State, signing: InitialsEntry) -> State:
    if not signing.done:
        return replace(state, signing=signing)
    return replace(state, signing=None, scores=scores.with_score(state.scores, signing.score))


def next_player(state: State, mode: Mode) -> State:
    return coaching.for_a_new_player(replace(state.showing(mode), peak=0))


def abandoned(setup: Setup, state: State) -> Outcome:
    """The player has walked away. An open round is played out, so that the books close."""
    outcome = rounds.played_out(setup, state)
    if state.peak and state.mode is not Mode.GAME_OVER:
        outcome = outcome.then(game_over(outcome.state))
    return Outcome(next_player(outcome.state, Mode.ATTRACT), (), outcome.entries)


def _ready_for_a_player(setup: Setup, state: State) -> Outcome:
    if state.signing:  # the initials were left unfinished
        state = replace(state, scores=scores.with_score(state.scores, state.signing.score))
    state = replace(state, signing=None)
    if state.credits:
        return Outcome(state)
    fresh = replace(state, credits=STARTING_CREDITS, play=None, win=0, bet=0)
    lent = MoneyMoved(Meter.SERVICE_IN, STARTING_CREDITS, SOURCE, book=Book.FREE)
    return Outcome(rounds.with_playable_game(setup, fresh), (), (lent,))
