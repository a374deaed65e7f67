"""Hints, marking and accuracy. The odds are worked out elsewhere, and come back as inputs."""

import math
from typing import Any

from msgspec.structs import replace

from kiosk.cabinet.coach_types import (
    Advise,
    Advised,
    AskReturn,
    CoachMode,
    CoachQuestion,
    CoachState,
    Grade,
    Graded,
    Mistake,
    ReturnKnown,
    Studied,
    Study,
    skill,
)
from kiosk.cabinet.outcome import CabinetEvent, Marked, Outcome
from kiosk.cabinet.state import Asking, Book, Setup, State, chosen_game
from kiosk.engine.game import Game, Move
from kiosk.engine.recorded_round import RecordedRound
from kiosk.money import credits_phrase
from kiosk.text import Text, figure, ngettext, tr


def can_coach(game: Game) -> bool:
    return bool(game.has_best_play and game.odds_class)


def trainer_is_on(setup: Setup, state: State) -> bool:
    chosen = state.own_training.on
    on = setup.coach is CoachMode.TRAINER if chosen is None else chosen
    return on and setup.coach is not CoachMode.OFF


def question(state: State) -> CoachQuestion | None:
    """The choice that the player faces, if it is one that the coach understands."""
    return question_of(state.open_play, state.credits) if state.open_play else None


def question_of(play: RecordedRound, credits: float = math.inf) -> CoachQuestion | None:
    if not can_coach(play.game):
        return None
    moves = tuple(move for move in play.round.moves() if move.allowed and move.cost <= credits)
    holds = {move.name for move in moves if move.holds is not None}
    made = tuple(name for name in play.moves if name not in holds)
    return CoachQuestion(play.game, play.round.table(), moves, made) if len(moves) > 1 else None


def offers_a_hint(setup: Setup, state: State) -> bool:
    return setup.coach is not CoachMode.OFF and not _hint_wanted(state) and bool(question(state))


def offers_best_plays(setup: Setup, state: State) -> bool:
    """Whether the hint's button now lists the best plays, as it does with the trainer on."""
    wanted = state.by_person or bool(state.own_training.on)
    return wanted and hinted_moves(state) is not None and trainer_is_on(setup, state)


def ask_for_a_hint(state: State) -> Outcome:
    asked = question(state)
    assert asked
    waiting = _with_coach(state, about=state.decision, hint_wanted=True, hint=None, mistake=None)
    request = Advise(state.decision, asked)
    return Outcome(replace(waiting, asking=None), (CabinetEvent.BUTTON,), requests=(request,))


def ask_for_the_return(setup: Setup, state: State) -> Outcome:
    request = AskReturn(chosen_game(setup, state), state.bet)
    return Outcome(_with_coach(state, game_return=Text()), requests=(request,))


def study(setup: Setup, state: State) -> Outcome:
    """Has the trainer get ready for this game and bet, if a person is going to wait for it."""
    game = setup.games[state.game]
    wanted = state.by_person and can_coach(game) and trainer_is_on(setup, state)
    if not wanted or state.coach.studied == (game.name, state.bet):
        return Outcome(state)
    state = _with_coach(state, studied=(game.name, state.bet), studying=True)
    return Outcome(state, requests=(Study(game, state.bet),))


def check_first(setup: Setup, state: State, move: Move) -> Outcome | None:
    """The move put off until the coach has marked it. None if it need not be.

    A hint is easily taken for a hold, so a play that ignores one is checked with no trainer too.
    """
    teaches, asked = trainer_is_on(setup, state), question(state)
    wanted = teaches or hinted_moves(state) is not None
    if not wanted or not asked or state.coach.checked == state.decision:
        return None
    grade = Grade(state.decision, asked, move.name, teaches, True, state.player, dealt_as(state))
    return Outcome(_with_coach(state, checking=move.name), requests=(grade,))


def after_a_move(setup: Setup, before: State, move: Move, outcome: Outcome) -> Outcome:
    """The outcome, with a request to mark the move unless it was a hold or followed a hint."""
    teaches = trainer_is_on(setup, before)
    scored = before.book is Book.FREE and (setup.coach is not CoachMode.OFF or before.player)
    if (
        (scored or teaches)
        and move.holds is None
        and not told(before)
        and (asked := question(before))
    ):
        decision, player = outcome.state.decision, before.player
        grade = Grade(decision, asked, move.name, teaches, False, player, dealt_as(before))
        return outcome.then(Outcome(outcome.state, requests=(grade,)))
    return outcome


def graded(state: State, answer: Graded) -> Outcome:
    """The state with a mark. One too late to show still counts, for whoever earned it."""
    asked, mark, coach = answer.asked, answer.mark, state.coach
    decision, number = asked.decision, asked.decision[0]
    if asked.ahead:
        state = _with_coach(state, checking="", checked=decision)
    if not mark:
        return Outcome(state)
    if number < coach.first_round:
        return _on_the_boards(state, asked, mark.best, mark.cost)
    if asked.ahead and hinted_moves(state) is not None:  # it is warned of, but not counted
        return Outcome(_with_coach(state, mistake=mark.mistake))
    best = mark.best if number > coach.marked_round else 0
    state = _with_coach(
        state,
        decisions=coach.decisions + 1,
        mistakes=coach.mistakes + bool(mark.mistake),
        best=coach.best + best,
        cost=coach.cost + mark.cost,
        marked_round=number,
    )
    if mark.spot:
        state = state.with_training(state.own_training.missed(mark.spot))
    if asked.ahead or (asked.teaches and decision == state.decision and not _hint_wanted(state)):
        state = _with_coach(
            state, about=decision, hint_wanted=False, hint=None, mistake=mark.mistake
        )
    return _on_the_boards(state, asked, best, mark.cost)


def _on_the_boards(state: State, asked: Grade, best: int, cost: int) -> Outcome:
    """A round's worth counts once there, though each visit that plays some of it counts it."""
    if not asked.player:
        return Outcome(state)
    if player := state.player_of(asked.player):
        best = 0 if player.marked_round == asked.dealt_as else best
        state = state.with_player(replace(player, marked_round=asked.dealt_as))
    elif asked.question.made:  # the player is shelved with their book, or removed
        best = 0
    entry = Marked(asked.player, asked.question.game.name, best - cost, best)
    return Outcome(state, (), (entry,))


def dealt_as(state: State) -> int:
    """The number that the round on the table had when it was first dealt."""
    coach, number = state.coach, state.rounds_dealt
    return coach.dealt_as if coach.dealt_as and number == coach.first_round else number


def taking_up(state: State, first_number: int) -> State:
    return _with_coach(state, dealt_as=first_number)


def answered(setup: Setup, state: State, answer: Advised | ReturnKnown | Studied) -> State:
    """The state with the coach's answer. One too late to show is dropped."""
    match answer:
        case Advised(decision, advice) if decision == state.decision and _hint_wanted(state):
            return _with_coach(state, hint=advice)
        case ReturnKnown(game, bet, words) if state.help_page is not None:
            if (game, bet) == (chosen_game(setup, state), state.bet):
                return _with_coach(state, game_return=words)
        case Studied():
            return _with_coach(state, studying=False)
    return state


def resume(setup: Setup, state: State) -> Outcome:
    """After a stop or a change of settings, asks again for what is missing or may be stale."""
    state = _with_coach(state, checking="", studied=("", 0), studying=False)
    if state.help_page is not None:
        return ask_for_the_return(setup, state)
    if setup.coach is CoachMode.OFF:
        return Outcome(_with_coach(state, hint_wanted=False, hint=None, mistake=None))
    if _hint_wanted(state) and not state.coach.hint:
        return replace(ask_for_a_hint(state), events=())
    return Outcome(state)


def for_a_new_player(state: State) -> State:
    return replace(state, coach=CoachState(first_round=state.rounds_dealt + 1))


def hinted_moves(state: State) -> tuple[str, ...] | None:
    """The moves that the hint marks, which may be none at all. None without a hint."""
    hint = state.coach.hint
    return hint.moves if hint and _hint_wanted(state) else None


def mistake_on_show(state: State) -> Mistake | None:
    return state.coach.mistake if state.coach.about == state.decision else None


def remark(state: State) -> str:
    coach = state.coach
    if _hint_wanted(state):
        hint = coach.hint
        return tr("Best play: {play}", play=hint.words) if hint else tr("Working out the best play")
    if coach.studying and state.open_play:
        return tr("The trainer is getting ready")
    mistake = mistake_on_show(state)
    return cost_of(mistake) if mistake and state.asking is not Asking.MISTAKE else ""


def cost_of(mistake: Mistake, made: bool = True) -> str:
    best = mistake.best
    cost = credits_phrase(mistake.cost) if mistake.cost else tr("under 0.01 credits")
    if not mistake.exact:
        cost = tr("about {credits}", credits=cost)
    if made:
        return tr("Best was {play}: that cost {credits}", play=best, credits=cost)
    return tr("Your play would cost {credits}. Best: {play}", play=best, credits=cost)


def accuracy(coach: CoachState) -> str:
    if (share := skill(coach.best, coach.cost)) is None:
        return ""
    return ngettext(
        "Accuracy {share} by value. {right} of {n} play right",
        "Accuracy {share} by value. {right} of {n} plays right",
        coach.decisions,
        share=share_text(share),
        right=coach.decisions - coach.mistakes,
    )


def share_text(share: float | None) -> str:
    """An accuracy as a percentage, rounded down so that only perfect play reads 100%."""
    return "–" if share is None else figure(math.floor(share * 1000 + 1e-9) / 1000, ".1%")


def told(state: State) -> bool:
    """Whether the player has been given the answer to the decision in hand."""
    return hinted_moves(state) is not None or state.coach.checked == state.decision


def as_told(state: State) -> State:
    return _with_coach(state, checked=state.decision)


def _hint_wanted(state: State) -> bool:
    return state.coach.hint_wanted and state.coach.about == state.decision


def _with_coach(state: State, **changes: Any) -> State:
    return replace(state, coach=replace(state.coach, **changes))
