"""Dozens of hands in a grid. A winner is framed, with its pay beside it, and a loser is dimmed."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec import Struct
from pygame import FRect

from kiosk.cards.card import JOKER, Card
from kiosk.engine.game import Game
from kiosk.engine.table import Hand
from kiosk.money import credits_text
from kiosk.screen import kept_layer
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


class Layout(Struct, frozen=True):
    """Where the hands go. It is in whole pixels, so a drawn hand exactly covers a waiting one."""

    card: Size
    lefts: tuple[float, ...]  # of the columns
    top: float
    pitch: float  # of the rows


def draw(canvas: Canvas, area: FRect, hands: Sequence[Hand], game: Game) -> None:
    """Until it has a result, a hand shows only the cards that are held.

    Those that wait are alike, so they are drawn a column at a time, and the rest are laid on top.
    """
    shape = area, len(hands), max([len(hand.cards) for hand in hands])
    layout = kept_layer.draw(canvas, "tiny layout", shape, lambda layer: _layout(layer, *shape))
    alike = layout, _faces(hands[-1], drawn=False), _wilds(game)
    every = *alike, len(hands)
    kept_layer.draw(canvas, "waiting hands", every, lambda layer: _draw_waiting(layer, *every))
    columns = len(layout.lefts)
    for row, first in enumerate(range(0, len(hands), columns)):
        these = hands[first : first + columns]
        lay_out = partial(_draw_row, *alike, row, these)
        kept_layer.draw(canvas, ("tiny hands", row), (alike, these), lay_out)


def _layout(canvas: Canvas, area: FRect, count: int, most_cards: int) -> Layout:
    across, pen = most_cards + PAY_ROOM, canvas.pen

    def cell_size(columns: int) -> Size:
        return (area.w + GAP) / columns, (area.h + GAP) / math.ceil(count / columns)

    def card_size(columns: int) -> Size:
        width, height = (side - GAP - 2 * FRAME for side in cell_size(columns))
        width = min(width / across, height / SQUATTEST)
        return width, min(height, width * TALLEST)

    def merit(columns: int) -> float:
        return card_size(columns)[0] * (RAGGED if count % columns else 1)

    columns = max(range(1, min(count, MOST_COLUMNS) + 1), key=merit)
    (width, height), card = cell_size(columns), card_size(columns)
    pitch = math.floor(height * pen.scale) / pen.scale
    cell_width, cell_height = _hand_size(card, most_cards)
    top = area.centery - ((math.ceil(count / columns) - 1) * pitch + cell_height) / 2
    lefts = (area.x + (n + 0.5) * width - (GAP + cell_width) / 2 for n in range(columns))
    return Layout(card, tuple(map(pen.snapped, lefts)), canvas.snapped_top(top), pitch)


def _draw_waiting(
    canvas: Canvas, layout: Layout, waiting: Faces, wilds: frozenset[Card], count: int
) -> None:
    pen, card, top, pitch = canvas.pen, layout.card, layout.top, layout.pitch
    for column, left in enumerate(layout.lefts):
        rows = len(range(column, count, len(layout.lefts)))
        canvas.put(_backs(pen, card, len(waiting), rows, pitch), topleft=(left, top))
        for place, face in enumerate(waiting):
            if face:
                corner = left + pen.snapped(FRAME + place * card[0]), top + pen.snapped(FRAME)
                canvas.put(_held(pen, card, face, face in wilds, rows, pitch), topleft=corner)


def _draw_row(
    layout: Layout,
    waiting: Faces,
    wilds: frozenset[Card],
    row: int,
    hands: Sequence[Hand],
    canvas: Canvas,
) -> None:
    for left, hand in zip(layout.lefts, hands, strict=False):
        faces = _faces(hand, bool(hand.result))
        if hand.result or faces != waiting:
            image = _hand(canvas.pen, layout.card, faces, wilds, hand.won if hand.result else None)
            canvas.put(image, topleft=(left, layout.top + row * layout.pitch))


@lru_cache(maxsize=1)
def _wilds(game: Game) -> frozenset[Card]:
    return frozenset(filter(game.is_wild_card, set(game.supply)))


def _faces(hand: Hand, drawn: bool) -> Faces:
    cards = enumerate(hand.cards)
    return tuple([each.card if each and (drawn or n in hand.held) else None for n, each in cards])


def _hand_size(card: Size, cards: int) -> Size:
    return (cards + PAY_ROOM) * card[0] + 2 * FRAME, card[1] + 2 * FRAME


@cached
def _backs(pen: Pen, card: Size, cards: int, rows: int, pitch: float) -> Image:
    return _repeated(pen, _hand(pen, card, (None,) * cards, frozenset(), None), rows, pitch)


@cached
def _held(pen: Pen, size: Size, card: Card, wild: bool, rows: int, pitch: float) -> Image:
    """One card for a whole column of hands, so that a hold changes few pictures, and narrow."""
    face = _card(pen, size, card, wild)
    over_the_back = pen.block(face.size, pen.theme.background)
    over_the_back.put(face)
    return _repeated(pen, over_the_back, rows, pitch)


def _repeated(pen: Pen, image: Image, rows: int, pitch: float) -> Image:
    out = pen.blank((image.width, (rows - 1) * pitch + image.height))
    for row in range(rows):
        out.put(image, topleft=(0, row * pitch))
    return out


@cached
def _hand(pen: Pen, card: Size, faces: Faces, wilds: frozenset[Card], won: int | None) -> Image:
    width, theme, size = card[0], pen.theme, _hand_size(card, len(faces))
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
