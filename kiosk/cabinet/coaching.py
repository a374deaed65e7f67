"""Hints, marking and accuracy. The odds are worked out elsewhere, and come back as inputs."""

from dataclasses import replace
from typing import Any

from kiosk.cabinet.lessons import (
    Advise,
    Advised,
    Appraise,
    Appraised,
    Coach,
    CoachNews,
    Grade,
    Graded,
    Lessons,
    Question,
)
from kiosk.cabinet.messages import Notice, Outcome
from kiosk.cabinet.state import Book, Setup, State, chosen_game
from kiosk.games.interface import Move
from kiosk.money import credits_phrase


def question(state: State) -> Question | None:
    """None unless there is a choice that the coach understands."""
    play = state.open_play
    if not play or not play.game.has_best_play:
        return None
    moves = tuple(m for m in play.round.moves() if m.allowed and m.cost <= state.credits)
    return Question(play.game, play.round.table(), moves) if len(moves) > 1 else None


def offers_a_hint(setup: Setup, state: State) -> bool:
    return setup.coach is not Coach.OFF and not _hint_wanted(state) and bool(question(state))


def ask_for_a_hint(state: State) -> Outcome:
    asked = question(state)
    assert asked
    waiting = _noting(state, about=state.decision, hint_wanted=True, hint=None, mistake=None)
    return Outcome(waiting, (Notice.BUTTON,), requests=(Advise(state.decision, asked),))


def ask_for_the_return(setup: Setup, state: State) -> Outcome:
    request = Appraise(chosen_game(setup, state), state.bet)
    return Outcome(_noting(state, game_return=""), requests=(request,))


def after_a_move(setup: Setup, before: State, move: Move, outcome: Outcome) -> Outcome:
    """A hold is only part of a decision. One made on a hint is not the player's own."""
    scored = setup.coach is Coach.HINTS and before.book is Book.FREE
    marking = (scored or setup.coach is Coach.TRAINER) and move.holds is None
    if marking and hinted_moves(before) is None and (asked := question(before)):
        grade = Grade(outcome.state.decision, asked, move.name)
        return outcome.then(Outcome(outcome.state, requests=(grade,)))
    return outcome


def hear(setup: Setup, state: State, news: CoachNews) -> State:
    """An answer that comes too late to show is dropped, though a mark still counts."""
    lessons = state.lessons
    match news:
        case Advised(decision, advice) if decision == state.decision and _hint_wanted(state):
            return _noting(state, hint=advice)
        case Graded(decision, mistake) if decision[0] >= lessons.first_round:
            mistakes = lessons.mistakes + bool(mistake)
            state = _noting(state, decisions=lessons.decisions + 1, mistakes=mistakes)
            current = decision == state.decision and not _hint_wanted(state)
            if setup.coach is Coach.TRAINER and current:
                return _noting(state, about=decision, hint_wanted=False, hint=None, mistake=mistake)
        case Appraised(game, bet, words) if state.help_page is not None:
            if (game, bet) == (chosen_game(setup, state), state.bet):
                return _noting(state, game_return=words)
    return state


def resume(setup: Setup, state: State) -> Outcome:
    """After a stop or a change of settings, asks again for what is missing or may be stale."""
    if state.help_page is not None:
        return ask_for_the_return(setup, state)
    if setup.coach is Coach.OFF:
        return Outcome(_noting(state, hint_wanted=False, hint=None, mistake=None))
    if _hint_wanted(state) and not state.lessons.hint:
        return replace(ask_for_a_hint(state), events=())
    return Outcome(state)


def for_a_new_player(state: State) -> State:
    return replace(state, lessons=Lessons(first_round=state.rounds_dealt + 1))


def hinted_moves(state: State) -> tuple[str, ...] | None:
    """None without a hint. It is empty when the hint is to hold nothing."""
    hint = state.lessons.hint
    return hint.moves if hint and _hint_wanted(state) else None


def remark(state: State) -> str:
    lessons = state.lessons
    if _hint_wanted(state):
        return f"Best play: {lessons.hint.words}" if lessons.hint else "Working out the best play"
    if (mistake := lessons.mistake) and lessons.about == state.decision:
        cost = credits_phrase(mistake.cost) if mistake.cost else "under 0.01 credits"
        return f"Best was {mistake.best}: that cost {'about ' * (not mistake.exact)}{cost}"
    return ""


def accuracy(lessons: Lessons) -> str:
    if not lessons.decisions:
        return ""
    right, of = lessons.decisions - lessons.mistakes, lessons.decisions
    return f"Accuracy {100 * right // of}%: {right} of {of} play{'s' * (of > 1)} right"


def _hint_wanted(state: State) -> bool:
    return state.lessons.hint_wanted and state.lessons.about == state.decision


def _noting(state: State, **changes: Any) -> State:
    return replace(state, lessons=replace(state.lessons, **changes))
