"""Answers the cabinet's questions from the odds, on one thread that nothing else waits for."""

from concurrent.futures import ThreadPoolExecutor

from kiosk.cabinet.coach_types import (
    Advice,
    Advise,
    Advised,
    AskReturn,
    CoachAnswer,
    CoachQuestion,
    CoachRequest,
    Grade,
    Graded,
    Mistake,
    ReturnKnown,
)
from kiosk.cards.card import cards_text
from kiosk.engine.game import Game
from kiosk.engine.table import face_up
from kiosk.odds.game_odds import best_return, odds_of, reporting_odds_failure
from kiosk.text import Text, as_text, figure, tr

executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="coach")

NOISE = 1e-9  # of a play's value


def answer(request: CoachRequest) -> CoachAnswer:
    match request:
        case Advise(decision, question):
            return Advised(decision, advise(question))
        case Grade(decision, question, move):
            return Graded(decision, _mistake(question, move))
        case AskReturn(game, bet):
            return ReturnKnown(game, bet, _return_in_words(game, bet))


def advise(question: CoachQuestion) -> Advice:
    with reporting_odds_failure(question.game):
        plays = _plays(question)
    return max(plays, key=plays.__getitem__)


def top_return(game: Game) -> str:
    """A few words on the return at the top bet, for a lobby tile. Empty if it is not known."""
    if not (par := best_return(game, game.bets[-1])):
        return ""
    if par.simulated:
        return tr("Returns about {share}", share=figure(par.value, ".0%"))
    return tr("Returns {share}", share=figure(par.value, ".2%"))


def _mistake(question: CoachQuestion, move: str) -> Mistake | None:
    with reporting_odds_failure(question.game):
        plays = _plays(question)
    if question.about_holds:
        made = _holding(question, question.table.hands[0].held)
    else:
        made = next(play for play in plays if play.moves == (move,))
    best = max(plays, key=plays.__getitem__)
    cost = plays[best] - plays[made]
    odds = odds_of(question.game)
    doubt = odds.margin_of_error * question.table.bet if odds else 0
    if cost <= max(doubt, NOISE * abs(plays[best])):
        return None
    return Mistake(best.words, round(cost), exact=not doubt)


def _plays(question: CoachQuestion) -> dict[Advice, float]:
    """Each thing that the player could do, and what it is worth."""
    odds, table = odds_of(question.game), question.table
    assert odds
    if question.about_holds:
        cards = face_up(table.hands[0])
        places, hands = range(len(cards)), len(table.hands)
        odds = odds.with_pool(table.pool, hands)
        return {
            _holding(question, frozenset(place for place in places if mask >> place & 1)): value
            for mask, value in enumerate(
                hands * each for each in odds.values_of_holds(table.bet, cards)
            )
        }
    values = odds.values_of_moves(table, [move.name for move in question.moves])
    offered = (move for move in question.moves if move.label)
    return {
        Advice((move.name,), as_text(move.label).lower()): values[move.name] for move in offered
    }


def _holding(question: CoachQuestion, places: frozenset[int]) -> Advice:
    cards = face_up(question.table.hands[0])
    kept = cards_text(cards[place] for place in sorted(places))
    words = tr("hold {cards}", cards=kept) if kept else tr("hold nothing")
    if len(places) == len(cards):
        words = tr("hold all five")
    return Advice(tuple(move.name for move in question.moves if move.holds in places), words)


def _return_in_words(game: Game, bet: int) -> Text:
    now, top = (best_return(game, each) for each in (bet, game.bets[-1]))
    if not now or not top:
        return tr("This game's return is not known")
    if now.simulated:
        return tr("Good play returns about {share}", share=figure(now.value, ".0%"))
    share, at_top = figure(now.value, ".2%"), figure(top.value, ".2%")
    if share == at_top:
        return tr("Best play returns {share}", share=share)
    return tr("Best play returns {share}, or {top} at the top bet", share=share, top=at_top)
