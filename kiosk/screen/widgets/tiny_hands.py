"""Dozens of hands in a grid. A winner is framed, with its pay beside it, and a loser is dimmed."""

import math
from collections.abc import Sequence

from pygame import FRect

from kiosk.cards.card import JOKER, Card
from kiosk.engine.game import Game
from kiosk.engine.table import Hand
from kiosk.money import credits_text
from kiosk.screen.art.cards import index_of, ink_of
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.ornaments import pip
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.text import pgettext

MOST_IN_FULL = 10  # more hands than this are drawn tiny
GAP, FRAME, MOST_COLUMNS = 4, 3, 12
RAGGED = 0.9  # a short last row must be worth larger cards
PAY_ROOM, SQUATTEST, TALLEST = 1.15, 1.4, 1.8  # in card widths
WILD, JOKER_INDEX = pgettext("on a tiny wild card", "W"), pgettext("on a tiny joker", "JK")

Faces = tuple[Card | None, ...]  # None is face down


def draw(canvas: Canvas, area: FRect, hands: Sequence[Hand], game: Game) -> None:
    """Until it has a result, a hand shows only the cards that are held."""
    across = max(len(hand.cards) for hand in hands) + PAY_ROOM

    def cell_size(columns: int) -> Size:
        return (area.w + GAP) / columns, (area.h + GAP) / math.ceil(len(hands) / columns)

    def card_size(columns: int) -> Size:
        width, height = (side - GAP - 2 * FRAME for side in cell_size(columns))
        width = min(width / across, height / SQUATTEST)
        return width, min(height, width * TALLEST)

    def merit(columns: int) -> float:
        return card_size(columns)[0] * (RAGGED if len(hands) % columns else 1)

    columns = max(range(1, min(len(hands), MOST_COLUMNS) + 1), key=merit)
    (width, height), card = cell_size(columns), card_size(columns)
    wilds = frozenset(filter(game.is_wild_card, set(game.supply)))
    for number, hand in enumerate(hands):
        faces = tuple(
            dealt.card if dealt and (hand.result or place in hand.held) else None
            for place, dealt in enumerate(hand.cards)
        )
        image = _hand(canvas.pen, card, faces, wilds, hand.won if hand.result else None)
        row, column = divmod(number, columns)
        centre = area.x + (column + 0.5) * width - GAP / 2, area.y + (row + 0.5) * height - GAP / 2
        canvas.put(image, center=centre)


@cached
def _hand(pen: Pen, card: Size, faces: Faces, wilds: frozenset[Card], won: int | None) -> Image:
    (width, height), theme = card, pen.theme
    size = (len(faces) + PAY_ROOM) * width + 2 * FRAME, height + 2 * FRAME
    out = pen.block(size, theme.pale_highlight if won else theme.background).opaque()
    for place, face in enumerate(faces):
        out.put(_card(pen, card, face, face in wilds), topleft=(FRAME + place * width, FRAME))
    if won:
        room = PAY_ROOM * width
        pay = text(pen, credits_text(won), width, theme.on_highlight, Font.HEAVY, width=room)
        out.put(pay, center=(size[0] - room / 2 - FRAME * 0.8, size[1] / 2))
    elif won is not None:
        out.put(pen.block(size, theme.background + "68"))
    return out


@cached
def _card(pen: Pen, size: Size, card: Card | None, wild: bool) -> Image:
    theme, inner = pen.theme, (size[0] - max(1.5, 1 / pen.scale), size[1])
    if card is None:
        return pen.plate(inner, theme.card_back, theme.card_edge, 3, 1)
    out = pen.box(inner, 3).painted(theme.card_paper)
    ink = ink_of(pen, card.suit) if card.suit else theme.black_suit
    name = index_of(card.rank) if card.suit else JOKER_INDEX if card == JOKER else str(card)
    lettering, room, middle = size[1] * 0.58, inner[0] - 1, inner[0] / 2
    below = middle, size[1] * 0.77
    if wild:
        out.put(pen.block((inner[0], size[1] * 0.42), theme.tag), midbottom=(middle, size[1]))
        out.put(
            text(pen, WILD, lettering * 0.8, theme.accent, Font.HEAVY, width=room), center=below
        )
    elif card.suit:
        out.put(pip(pen, card.suit, min(size[1] * 0.4, room), ink), center=below)
    out.put(text(pen, name, lettering, ink, Font.RANK, width=room), center=(middle, size[1] * 0.26))
    return out
