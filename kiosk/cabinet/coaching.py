"""Hints, marking and accuracy. The odds are worked out elsewhere, and come back as inputs."""

from typing import Any

from msgspec.structs import replace

from kiosk.cabinet.coach_types import (
    Advise,
    Advised,
    AskReturn,
    CoachAnswer,
    CoachMode,
    CoachQuestion,
    CoachState,
    Grade,
    Graded,
    ReturnKnown,
)
from kiosk.cabinet.outcome import CabinetEvent, Outcome
from kiosk.cabinet.state import Book, Setup, State, chosen_game
from kiosk.engine.game import Move
from kiosk.money import credits_phrase
from kiosk.text import Text, ngettext, tr


def question(state: State) -> CoachQuestion | None:
    """The choice that the player faces, if it is one that the coach understands."""
    play = state.open_play
    if not play or not (play.game.has_best_play and play.game.odds_class):
        return None
    moves = tuple(m for m in play.round.moves() if m.allowed and m.cost <= state.credits)
    return CoachQuestion(play.game, play.round.table(), moves) if len(moves) > 1 else None


def offers_a_hint(setup: Setup, state: State) -> bool:
    return setup.coach is not CoachMode.OFF and not _hint_wanted(state) and bool(question(state))


def ask_for_a_hint(state: State) -> Outcome:
    asked = question(state)
    assert asked
    waiting = _noting(state, about=state.decision, hint_wanted=True, hint=None, mistake=None)
    return Outcome(waiting, (CabinetEvent.BUTTON,), requests=(Advise(state.decision, asked),))


def ask_for_the_return(setup: Setup, state: State) -> Outcome:
    request = AskReturn(chosen_game(setup, state), state.bet)
    return Outcome(_noting(state, game_return=Text()), requests=(request,))


def after_a_move(setup: Setup, before: State, move: Move, outcome: Outcome) -> Outcome:
    """The outcome, with a request to mark the move unless it was a hold or followed a hint."""
    scored = setup.coach is CoachMode.HINTS and before.book is Book.FREE
    marking = (scored or setup.coach is CoachMode.TRAINER) and move.holds is None
    if marking and hinted_moves(before) is None and (asked := question(before)):
        grade = Grade(outcome.state.decision, asked, move.name)
        return outcome.then(Outcome(outcome.state, requests=(grade,)))
    return outcome


def answered(setup: Setup, state: State, answer: CoachAnswer) -> State:
    """The state with the coach's answer. One too late to show is dropped, but a mark counts."""
    coach = state.coach
    match answer:
        case Advised(decision, advice) if decision == state.decision and _hint_wanted(state):
            return _noting(state, hint=advice)
        case Graded(decision, mistake) if decision[0] >= coach.first_round:
            mistakes = coach.mistakes + bool(mistake)
            state = _noting(state, decisions=coach.decisions + 1, mistakes=mistakes)
            current = decision == state.decision and not _hint_wanted(state)
            if setup.coach is CoachMode.TRAINER and current:
                return _noting(state, about=decision, hint_wanted=False, hint=None, mistake=mistake)
        case ReturnKnown(game, bet, words) if state.help_page is not None:
            if (game, bet) == (chosen_game(setup, state), state.bet):
                return _noting(state, game_return=words)
    return state


def resume(setup: Setup, state: State) -> Outcome:
    """After a stop or a change of settings, asks again for what is missing or may be stale."""
    if state.help_page is not None:
        return ask_for_the_return(setup, state)
    if setup.coach is CoachMode.OFF:
        return Outcome(_noting(state, hint_wanted=False, hint=None, mistake=None))
    if _hint_wanted(state) and not state.coach.hint:
        return replace(ask_for_a_hint(state), events=())
    return Outcome(state)


def for_a_new_player(state: State) -> State:
    return replace(state, coach=CoachState(first_round=state.rounds_dealt + 1))


def hinted_moves(state: State) -> tuple[str, ...] | None:
    """The moves that the hint marks, which may be none at all. None without a hint."""
    hint = state.coach.hint
    return hint.moves if hint and _hint_wanted(state) else None


def remark(state: State) -> str:
    coach = state.coach
    if _hint_wanted(state):
        hint = coach.hint
        return tr("Best play: {play}", play=hint.words) if hint else tr("Working out the best play")
    if (mistake := coach.mistake) and coach.about == state.decision:
        best = mistake.best
        cost = credits_phrase(mistake.cost) if mistake.cost else tr("under 0.01 credits")
        if mistake.exact:
            return tr("Best was {play}: that cost {credits}", play=best, credits=cost)
        return tr("Best was {play}: that cost about {credits}", play=best, credits=cost)
    return ""


def accuracy(coach: CoachState) -> str:
    if not coach.decisions:
        return ""
    right = coach.decisions - coach.mistakes
    return ngettext(
        "Accuracy {percent}%: {right} of {n} play right",
        "Accuracy {percent}%: {right} of {n} plays right",
        coach.decisions,
        percent=100 * right // coach.decisions,
        right=right,
    )


def _hint_wanted(state: State) -> bool:
    return state.coach.hint_wanted and state.coach.about == state.decision


def _noting(state: State, **changes: Any) -> State:
    return replace(state, coach=replace(state.coach, **changes))
