"""Free play. A guest is lent credits, and scores the most that they held; a player keeps theirs."""

from msgspec.structs import replace

from kiosk.cabinet import bankrolls, betting, coaching, practice, rounds, scores
from kiosk.cabinet.bankrolls import STARTING_CREDITS
from kiosk.cabinet.outcome import CabinetEvent, Meter, MoneyMoved, Outcome
from kiosk.cabinet.player import checked_name, is_guest
from kiosk.cabinet.scores import InitialsEntry
from kiosk.cabinet.state import FREE_PLAY, Book, Mode, Setup, State
from kiosk.cabinet.weak_spots import Training
from kiosk.engine.table import Beat, Cue
from kiosk.errors import InputError


def after_an_input(setup: Setup, outcome: Outcome) -> Outcome:
    """The outcome with the score kept, a spent game ended, and the next one made ready."""
    state = outcome.state
    if state.left_game and (state.peak or state.player):
        outcome = replace(outcome, state=(state := _without_left_game(state)))
    if state.book is not Book.FREE or state.mode is Mode.GAME_OVER or state.open_play:
        return outcome
    if state.player:
        return outcome.then(bankrolls.topped_up(setup, state))
    if not state.peak:
        return outcome.then(_ready_for_a_guest(setup, state))
    state = replace(state, peak=max(state.peak, state.credits))
    if betting.can_play_any(setup, state):
        return replace(outcome, state=state)
    last_look = (Beat(Cue.PAUSE, state.play.round.table()),) * 2 if state.play else ()
    return outcome.then(Outcome(state, last_look)).then(game_over(state))


def game_over(state: State) -> Outcome:
    peak = max(state.peak, state.credits)
    signing = InitialsEntry(peak) if _is_a_high_score(state, peak) else None
    ended = replace(state.showing(Mode.GAME_OVER), credits=0, peak=peak, signing=signing)
    handed_back = (MoneyMoved(Meter.CASH_OUT, state.credits, FREE_PLAY, book=Book.FREE),)
    return Outcome(ended, (CabinetEvent.GAME_OVER,), handed_back if state.credits else ())


def with_initials(state: State, signing: InitialsEntry) -> State:
    if not signing.done:
        return replace(state, signing=signing)
    return replace(state, signing=None, scores=scores.with_score(state.scores, signing.score))


def next_player(state: State, mode: Mode) -> State:
    return coaching.for_a_new_player(replace(state.showing(mode), peak=0))


def sign_in_by_name(setup: Setup, state: State, written: str) -> Outcome:
    """Signs a player in, adding them if they are new. Raises InputError if that is refused."""
    if state.book is not Book.FREE:
        raise InputError("players sign in only in free play; add --free-play")
    if is_guest(checked_name(written)):
        return sign_in(setup, state, 0)
    state, player = bankrolls.with_new_player(state, written)
    return sign_in(setup, state, player.id)


def sign_in(setup: Setup, state: State, player_id: int) -> Outcome:
    """Hands the cabinet to a player, or with 0 to a guest."""
    if state.mode is Mode.GAME_OVER:
        state = _with_initials_ended(next_player(state, Mode.PLAY))
    state = practice.paused(state).showing(Mode.PLAY)
    if player_id == state.player:
        return Outcome(state)
    outcome = bankrolls.put_away(state)
    player = outcome.state.player_of(player_id)
    return outcome.then(bankrolls.signed_in(setup, outcome.state, player)) if player else outcome


def in_use(state: State) -> bool:
    """Whether there is a game that walking away would interrupt."""
    if state.mode is Mode.GAME_OVER:
        return state.signing is not None
    return state.mode is not Mode.ATTRACT and bool(state.peak or state.player or state.practice)


def abandoned(setup: Setup, state: State) -> Outcome:
    """The player has gone. Their game is put away; but a script's guest has theirs played out."""
    state = practice.paused(state)
    if state.mode is not Mode.GAME_OVER and (state.player or (state.peak and state.by_person)):
        return bankrolls.put_away(state)
    outcome = rounds.played_out(setup, state)
    if state.peak and state.mode is not Mode.GAME_OVER:
        outcome = outcome.then(game_over(outcome.state))
    state = replace(next_player(outcome.state, Mode.ATTRACT), training=Training())
    return Outcome(state, (), outcome.entries)


def _is_a_high_score(state: State, peak: int) -> bool:
    return peak > STARTING_CREDITS and scores.place_of(peak, state.scores) < scores.PLACES


def _without_left_game(state: State) -> State:
    """The state with the game that a guest left ended and scored, as someone else has started."""
    assert state.left_game
    if _is_a_high_score(state, peak := state.left_game.peak):
        state = replace(state, scores=scores.with_score(state.scores, InitialsEntry(peak).score))
    return replace(state, left_game=None)


def _with_initials_ended(state: State) -> State:
    if state.signing:
        state = replace(state, scores=scores.with_score(state.scores, state.signing.score))
    return replace(state, signing=None)


def _ready_for_a_guest(setup: Setup, state: State) -> Outcome:
    state = _with_initials_ended(state)
    if state.credits:
        return Outcome(state)
    fresh = replace(state, credits=STARTING_CREDITS, play=None, win=0, bet=0)
    lent = bankrolls.lent(STARTING_CREDITS)
    return Outcome(rounds.with_playable_game(setup, fresh), (), (lent,))
