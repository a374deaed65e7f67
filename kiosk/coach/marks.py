"""Marking a play: what it cost, and the lesson that the strategy card or the chart has for it."""

from kiosk.cabinet.coach_types import FINE, Advice, CoachQuestion, Grade, Mark, Mistake
from kiosk.cabinet.weak_spots import WeakSpot
from kiosk.cards.card import ACE, Card, cards_text
from kiosk.cards.poker import HAND_SIZE
from kiosk.coach.plays import dealt_cards, held_cards, holding, known_odds, plays_of
from kiosk.engine.game import Game
from kiosk.engine.openings import opening_of
from kiosk.engine.table import face_up, hand_in_play
from kiosk.odds.game_odds import reporting_odds_failure
from kiosk.odds.strategy_card import StrategyCard
from kiosk.text import Text, ngettext, sentence, tr

NOISE = 1e-9  # of a play's value
MOST_WORTH = 10**14  # of one mark, so that the ledger can add up any number of them


def get_ready(game: Game, bet: int) -> None:
    with reporting_odds_failure(game):
        known_odds(game).strategy_card(bet)
        known_odds(game).chart()


def mark_of(grade: Grade) -> Mark:
    question = grade.question
    play: tuple[str, ...] = (grade.move,)
    if question.about_holds:
        play = holding(question, question.table.hands[0].held).moves
    return marked(question, play, grade.teaches)


def marked(question: CoachQuestion, play: tuple[str, ...], teaches: bool) -> Mark:
    """The mark for one move, or for some holds."""
    plays = plays_of(question)
    made = next(each for each in plays if each.moves == play)
    best = max(plays, key=plays.__getitem__)
    cost, table = plays[best] - plays[made], question.table
    doubt = known_odds(question.game).margin_of_error * table.bet
    fine = min(FINE, MOST_WORTH / max(1, plays[best]))
    worth = round(max(0, plays[best]) * fine)
    if cost <= max(doubt, NOISE * abs(plays[best])):
        return Mark(worth)
    lesson = _lesson(question, made, best) if teaches else Text()
    if lesson is None:
        return Mark(worth, round(cost * fine))
    mistake = Mistake(
        best.words, round(cost), not doubt, lesson, made.words, *_cards(question, made, best)
    )
    opening = opening_of(table, question.made)
    spot = WeakSpot(question.game.name, lesson, table.bet, opening, play, mistake.cost)
    return Mark(worth, round(cost * fine), mistake, spot if teaches else None)


def _cards(question: CoachQuestion, made: Advice, best: Advice) -> tuple[str, str, str, str]:
    """The hand, the dealer's cards, those that were held, and the best to hold."""
    table = question.table
    hand = face_up(hand_in_play(table))
    dealer = face_up(table.dealer) if table.dealer else ()
    held, best_held = (cards_text(held_cards(question, play)) for play in (made, best))
    return cards_text(hand), cards_text(dealer), held, best_held


def _lesson(question: CoachQuestion, made: Advice, best: Advice) -> Text | None:
    """What tells a play that is not the best from the right one. None if it is by the book."""
    odds, table = known_odds(question.game), question.table
    with reporting_odds_failure(question.game):
        card = odds.strategy_card(table.bet) if question.about_holds else None
        charted = odds.by_the_chart(table, [move.name for move in question.moves], made.moves)
    if card:
        return _by_the_card(card, question, made)
    if charted:
        return None if made.moves == (charted.move,) else charted.lesson
    if not question.about_holds:
        return sentence(tr("{right}, not {wrong}", right=best.words, wrong=made.words))
    if len(best.moves) == len(made.moves):
        return tr("Hold as many cards, but others")
    right, wrong = len(best.moves), len(made.moves)
    return ngettext("Hold {n} card, not {wrong}", "Hold {n} cards, not {wrong}", right, wrong=wrong)


def _by_the_card(card: StrategyCard, question: CoachQuestion, made: Advice) -> Text | None:
    cards, held = dealt_cards(question), question.places_held_by(made.moves)
    (right, by_the_card), wrong = card.follow(cards), card.line_of(cards, held)
    if held == by_the_card:
        return None
    line = card.lines[right]
    if wrong is None:
        kept = [cards[place] for place in held]
        lesson = _against_no_line(line.text, kept, question.game)
    elif wrong == right:
        lesson = tr("“{right}” fits twice: take the better one", right=line.text)
    else:
        lesson = tr("“{right}” beats “{wrong}”", right=line.text, wrong=card.lines[wrong].text)
    return (
        tr("{section}: {lesson}", section=line.section, lesson=lesson) if line.section else lesson
    )


def _against_no_line(right: Text, kept: list[Card], game: Game) -> Text:
    """The lesson for a hold that is never worth a line of the card."""
    natural = [card for card in kept if not game.is_wild_card(card)]
    ranks = {card.rank for card in natural}
    if len(natural) < len(kept):
        return tr("“{right}” beats that use of a wild card", right=right)
    if len(ranks) < len(kept):
        return tr("“{right}” beats keeping an extra card beside a match", right=right)
    if len(kept) > 2 and len({card.suit for card in kept}) == 1:
        return tr("“{right}” beats a weak draw to a flush", right=right)
    spans = (max(each) - min(each) for each in (ranks, {1 if r == ACE else r for r in ranks}))
    if len(kept) > 2 and min(spans) < HAND_SIZE:
        return tr("“{right}” beats a weak draw to a straight", right=right)
    return tr("“{right}” beats keeping cards that do not help", right=right)
