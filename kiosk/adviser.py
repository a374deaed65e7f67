"""Answers the cabinet's questions from the odds, on one thread that nothing else waits for."""

from concurrent.futures import ThreadPoolExecutor

from kiosk.cabinet.lessons import (
    Advice,
    Advise,
    Advised,
    Appraise,
    Appraised,
    CoachNews,
    CoachRequest,
    Grade,
    Graded,
    Mistake,
    Question,
)
from kiosk.cards.card import cards_text
from kiosk.games.interface import Game
from kiosk.games.table import face_up
from kiosk.odds import coach

thinking = ThreadPoolExecutor(max_workers=1, thread_name_prefix="coach")

NOISE = 1e-9  # of a play's value


def answer(request: CoachRequest) -> CoachNews:
    match request:
        case Advise(decision, question):
            return Advised(decision, advise(question))
        case Grade(decision, question, move):
            return Graded(decision, _mistake(question, move))
        case Appraise(game, bet):
            return Appraised(game, bet, _return_in_words(game, bet))


def advise(question: Question) -> Advice:
    plays = _plays(question)
    return max(plays, key=plays.__getitem__)


def _mistake(question: Question, move: str) -> Mistake | None:
    plays = _plays(question)
    if question.about_holds:
        made = _holding(question, question.table.hands[0].held)
    else:
        made = next(play for play in plays if play.moves == (move,))
    best = max(plays, key=plays.__getitem__)
    cost = plays[best] - plays[made]
    doubt = coach.margin_of_error(question.game) * question.table.bet
    if cost <= max(doubt, NOISE * abs(plays[best])):
        return None
    return Mistake(best.words, round(cost), exact=not doubt)


def _plays(question: Question) -> dict[Advice, float]:
    """Each thing that the player could do, and what it is worth."""
    game, table = question.game, question.table
    if question.about_holds:
        places = range(len(table.hands[0].cards))
        return {
            _holding(question, frozenset(place for place in places if mask >> place & 1)): value
            for mask, value in enumerate(coach.values_of_holds(game, table) or ())
        }
    values = coach.values_of_moves(game, table, [move.name for move in question.moves]) or {}
    offered = (move for move in question.moves if move.label)
    return {Advice((move.name,), move.label.lower()): values[move.name] for move in offered}


def _holding(question: Question, places: frozenset[int]) -> Advice:
    cards = face_up(question.table.hands[0])
    kept = cards_text(cards[place] for place in sorted(places))
    words = "hold all five" if len(places) == len(cards) else f"hold {kept or 'nothing'}"
    return Advice(tuple(move.name for move in question.moves if move.holds in places), words)


def _return_in_words(game: Game, bet: int) -> str:
    now, top = (coach.best_return(game, each) for each in (bet, game.bets[-1]))
    if not now or not top:
        return "This game's return is not known"
    if now.simulated:
        return f"Good play returns about {now.value:.0%}"
    if f"{now.value:.2%}" == f"{top.value:.2%}":
        return f"Best play returns {now.value:.2%}"
    return f"Best play returns {now.value:.2%}, or {top.value:.2%} at the top bet"
