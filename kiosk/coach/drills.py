"""Making a drill: other deals in which a player could make the same mistakes."""

from collections.abc import Sequence
from random import Random

from kiosk.cabinet.coach_types import DrillKind
from kiosk.cabinet.coaching import question_of
from kiosk.cabinet.weak_spots import WeakSpot
from kiosk.coach.marks import marked
from kiosk.engine.game import Game, Wager
from kiosk.engine.openings import Opening, dealt_again

MOST_KINDS, DEALS_OF_A_KIND = 6, 6
TRIES, MOST_CHANGED = 120, 2


def plan(game: Game, spots: Sequence[WeakSpot], rng: Random) -> tuple[DrillKind, ...]:
    """Deals for the kinds that are missed most. One that today's rules lack is left out."""
    wanted = sorted(spots, key=lambda spot: (-spot.weight, -spot.cost))[:MOST_KINDS]
    kinds = (DrillKind(spot.lesson, spot.bet, _like(game, spot, rng)) for spot in wanted)
    return tuple(kind for kind in kinds if kind.openings)


def _like(game: Game, spot: WeakSpot, rng: Random) -> tuple[Opening, ...]:
    """Changes a card or two at a time, and keeps each change that leaves the lesson the same."""
    if not _teaches(game, spot, spot.opening, rng):
        return ()
    found, deck = [spot.opening], tuple(dict.fromkeys(game.supply))
    for _ in range(TRIES):
        seen = list(found[-1].seen)
        places = [place for place, card in enumerate(seen) if card]
        for place in rng.choices(places, k=rng.randint(1, MOST_CHANGED)) if places else ():
            seen[place] = rng.choice(deck)
        opening = Opening.of(seen, spot.opening.moves)
        if opening not in found and _teaches(game, spot, opening, rng):
            found.append(opening)
    return tuple(found[:: -max(1, len(found) // DEALS_OF_A_KIND)][:DEALS_OF_A_KIND])


def _teaches(game: Game, spot: WeakSpot, opening: Opening, rng: Random) -> bool:
    play = dealt_again(game, Wager(spot.bet, min(game.hand_counts())), opening, rng, tries=3)
    question = play and question_of(play)
    if not question or not set(spot.play) <= {move.name for move in question.moves}:
        return False
    mistake = marked(question, spot.play, teaches=True).mistake
    return mistake is not None and mistake.lesson == spot.lesson
