"""Answers the cabinet's questions from the odds, on one thread that nothing else waits for."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

from kiosk.cabinet.coach_types import (
    Advice,
    Advise,
    Advised,
    AskBestPlays,
    AskRarity,
    AskReturn,
    AskStrategy,
    CoachAnswer,
    CoachQuestion,
    CoachRequest,
    DrillPlanned,
    Grade,
    Graded,
    GradeRound,
    PagesMade,
    PlanDrill,
    Rated,
    ReturnKnown,
    RoundGraded,
    Studied,
    Study,
)
from kiosk.cards.card import parse_cards
from kiosk.coach import drills, marks, pages
from kiosk.coach.plays import plays_of
from kiosk.engine.game import Game
from kiosk.odds.game_odds import best_return, odds_of, reporting_odds_failure
from kiosk.odds.large_tables import keep_only_tables_of
from kiosk.text import Text, figure, tr

executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="coach")


def answer(request: CoachRequest) -> CoachAnswer:
    match request:
        case Advise(decision, question):
            return Advised(decision, advise(question))
        case Grade():
            return Graded(request, marks.mark_of(request))
        case GradeRound(turn, grades):
            return RoundGraded(turn, tuple(map(marks.mark_of, grades)))
        case AskReturn(game, bet):
            return ReturnKnown(game, bet, _return_in_words(game, bet))
        case Study(game, bet):
            marks.get_ready(game, bet)
            return Studied()
        case AskStrategy(game, bet, short):
            return PagesMade(request, pages.strategy(game, bet, short))
        case AskBestPlays(question):
            return PagesMade(request, (pages.best_plays(question),))
        case PlanDrill(game, spots, seed):
            return DrillPlanned(seed, drills.plan(game, spots, Random(seed)))
        case AskRarity():
            return _rated(request)


def empty_answer(request: CoachRequest) -> CoachAnswer | None:
    """What lets play go on when `answer` has failed. None if nothing waits for it."""
    match request:
        case Grade():
            return Graded(request, None)
        case GradeRound(turn):
            return RoundGraded(turn, ())
        case Study():
            return Studied()
        case AskStrategy() | AskBestPlays():
            return PagesMade(request, ())
        case PlanDrill(seed=seed):
            return DrillPlanned(seed, ())
        case AskRarity(hand=hand):
            return Rated(hand)
    return None


def advise(question: CoachQuestion) -> Advice:
    plays = plays_of(question)
    return max(plays, key=plays.__getitem__)


def top_return(game: Game) -> str:
    """A few words on the return at the top bet, for a lobby tile. Empty if it is not known."""
    if not (par := best_return(game, game.bets[-1])):
        return ""
    if par.simulated:
        return tr("Returns about {share}", share=figure(par.value, ".0%"))
    return tr("Returns {share}", share=figure(par.value, ".2%"))


def _rated(request: AskRarity) -> Rated:
    odds, hand = odds_of(request.game), request.hand
    with reporting_odds_failure(request.game):
        rarity = odds and odds.rarity(hand.bet, parse_cards(hand.cards), hand.result)
    return Rated(hand, rarity.name, round(1 / rarity.chance)) if rarity else Rated(hand)


def _return_in_words(game: Game, bet: int) -> Text:
    keep_only_tables_of(game.kind)
    now, top = (best_return(game, each) for each in (bet, game.bets[-1]))
    if not now or not top:
        return tr("This game's return is not known")
    if now.simulated:
        return tr("Good play returns about {share}", share=figure(now.value, ".0%"))
    share, at_top = figure(now.value, ".2%"), figure(top.value, ".2%")
    if share == at_top:
        return tr("Best play returns {share}", share=share)
    return tr("Best play returns {share}, or {top} at the top bet", share=share, top=at_top)
