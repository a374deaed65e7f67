"""Holding and drawing, as every draw poker game does it."""

from collections import Counter
from collections.abc import Iterator

from kiosk.buttons import HOLDS, Button
from kiosk.cards.card import JACK, Cards
from kiosk.cards.poker import HAND_SIZE, Category, Wild, rank_hand
from kiosk.engine.game import Move
from kiosk.engine.table import Dealt
from kiosk.text import tr

PLACES = range(HAND_SIZE)
HOLD_MOVES = tuple(
    Move(button.value, tr("Hold"), holds=place) for place, button in enumerate(HOLDS)
)
DRAW = Move("draw", button=Button.DRAW)
HOLD_PROMPT = tr("Hold the cards you want, then draw")

Places = tuple[Dealt | None, ...]
EMPTY: Places = (None,) * HAND_SIZE
_HELD_BY = {move.name: place for place, move in enumerate(HOLD_MOVES)}


def toggled(held: frozenset[int], move: str) -> frozenset[int]:
    return held ^ {_HELD_BY[move]}


def filling(kept: Places, full: Places) -> Iterator[Places]:
    """The hand after each empty place is filled, left to right."""
    for place in PLACES:
        if kept[place] is None:
            yield full[: place + 1] + kept[place + 1 :]


def after_draw(held: frozenset[int], draws: Iterator[int]) -> list[int]:
    """Where in the order each card of the hand lies, the first five having been dealt to it."""
    return [place if place in held else next(draws) for place in PLACES]


def keeping(places: Places, held: frozenset[int]) -> Places:
    return tuple(dealt if place in held else None for place, dealt in enumerate(places))


def next_move_towards(wanted: frozenset[int], held: frozenset[int]) -> str:
    return HOLD_MOVES[min(wanted ^ held)].name if wanted != held else DRAW.name


def plain_holds(cards: Cards, wild: Wild) -> frozenset[int]:
    """What a casual player keeps: a made hand, else matches, four to a flush, or high cards."""
    wilds = {place for place in PLACES if wild.matches(cards[place])}
    category = rank_hand(cards, wild).category
    if category >= Category.STRAIGHT and category is not Category.FOUR_OF_A_KIND:
        return frozenset(PLACES)
    natural = {place: card for place, card in enumerate(cards) if place not in wilds}
    ranks = Counter(card.rank for card in natural.values())
    suits = Counter(card.suit for card in natural.values())
    matched = {place for place, card in natural.items() if ranks[card.rank] > 1}
    suited = {place for place, card in natural.items() if suits[card.suit] + len(wilds) >= 4}
    high = {place for place, card in natural.items() if card.rank >= JACK}
    if wilds:
        return frozenset(wilds | matched)
    return frozenset(matched or suited or high)
