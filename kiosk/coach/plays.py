"""The plays of one decision, and what each is worth."""

from typing import Any

from kiosk.cabinet.coach_types import Advice, CoachQuestion
from kiosk.cards.card import Cards, cards_text
from kiosk.engine.game import Game
from kiosk.engine.table import face_up
from kiosk.odds.game_odds import Odds, odds_of, reporting_odds_failure
from kiosk.odds.large_tables import keep_only_tables_of
from kiosk.text import as_text, tr


def known_odds(game: Game) -> Odds[Any]:
    """The odds of a game that has a coach."""
    keep_only_tables_of(game.kind)
    odds = odds_of(game)
    assert odds
    return odds


def plays_of(question: CoachQuestion) -> dict[Advice, float]:
    """Each thing that the player could do, and what it is worth."""
    odds, table = known_odds(question.game), question.table
    with reporting_odds_failure(question.game):
        if question.about_holds:
            cards, hands = dealt_cards(question), len(table.hands)
            values = odds.with_pool(table.pool, hands).values_of_holds(table.bet, cards)
            return {
                holding(question, places_in(mask, cards)): hands * value
                for mask, value in enumerate(values)
            }
        by_name = odds.values_of_moves(table, [move.name for move in question.moves])
        offered = (move for move in question.moves if move.label)
        return {Advice((m.name,), as_text(m.label).lower()): by_name[m.name] for m in offered}


def dealt_cards(question: CoachQuestion) -> Cards:
    return face_up(question.table.hands[0])


def places_in(mask: int, cards: Cards) -> frozenset[int]:
    return frozenset(place for place in range(len(cards)) if mask >> place & 1)


def held_cards(question: CoachQuestion, play: Advice) -> Cards:
    cards = dealt_cards(question)
    return tuple(cards[place] for place in sorted(question.places_held_by(play.moves)))


def holding(question: CoachQuestion, places: frozenset[int]) -> Advice:
    cards = dealt_cards(question)
    kept = cards_text(cards[place] for place in sorted(places))
    words = tr("hold {cards}", cards=kept) if kept else tr("hold nothing")
    if len(places) == len(cards):
        words = tr("hold all five")
    return Advice(tuple(move.name for move in question.moves if move.holds in places), words)
