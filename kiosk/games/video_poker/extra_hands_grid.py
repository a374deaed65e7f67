"""The other hands of multi-hand poker, in a grid above the one that the player holds."""

import math
from collections.abc import Sequence

from msgspec import Struct
from pygame import FRect

from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.engine.table import Hand
from kiosk.money import credits_text
from kiosk.screen.art import cards
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import badges
from kiosk.screen.widgets.dealing import Spot
from kiosk.text import BULLET, joined

GAP, MOST_COLUMNS, BADGE = 12, 3, 58
TIGHTEST, LOOSEST = 0.62, 1.08  # from one card to the next, in card widths


class SmallHands(Struct, frozen=True):
    cells: tuple[FRect, ...]
    height: float

    @classmethod
    def within(cls, canvas: Canvas, area: FRect, count: int, tallest: float) -> "SmallHands":
        def cell_size(columns: int) -> tuple[float, float]:
            return (area.w + GAP) / columns, (area.h + GAP) / math.ceil(count / columns)

        def card_height(columns: int) -> float:
            width, height = cell_size(columns)
            across = (width - 2 * GAP) / (1 + (HAND_SIZE - 1) * TIGHTEST) / cards.ASPECT
            return min(tallest, height - GAP, across)

        columns = max(range(1, min(count, MOST_COLUMNS) + 1), key=card_height)
        width, height = cell_size(columns)
        corners = (divmod(number, columns) for number in range(count))
        cells = tuple(
            FRect(
                area.x + column * width,
                area.bottom + GAP - (row + 1) * height,
                width - GAP,
                height - GAP,
            )
            for row, column in corners
        )
        canvas.card_heights.add(card_height(columns))
        return cls(cells, card_height(columns))

    def spots(self, hands: Sequence[Hand], wild: Wild) -> list[Spot]:
        """Where their cards lie. Until its draw, a hand shows only the cards that are held."""
        spots, width = [], self.height * cards.ASPECT
        for number, cell in enumerate(self.cells):
            hand = hands[number] if number < len(hands) else None
            step = min(width * LOOSEST, (cell.w - GAP - width) / (HAND_SIZE - 1))
            for place in range(HAND_SIZE):
                dealt = hand.cards[place] if hand and (hand.result or place in hand.held) else None
                card = dealt.card if dealt else None
                centre = cell.centerx + (place - 2) * step, cell.centery
                is_wild = card is not None and wild.matches(card)
                spots.append(Spot((number, place), card, centre, self.height, wild=is_wild))
        return spots

    def mark_wins(self, canvas: Canvas, hands: Sequence[Hand]) -> None:
        for cell, hand in zip(self.cells, hands, strict=False):
            mark_win(
                canvas, hand, (cell.centerx, cell.centery + self.height * 0.34), self.height, cell.w
            )


def mark_win(
    canvas: Canvas, hand: Hand, centre: tuple[float, float], card_height: float, width: float
) -> None:
    if hand.won:
        words = joined(BULLET, (hand.caption, credits_text(hand.won)))
        height = min(BADGE * canvas.grid.zoom**0.7, card_height * 0.3)
        canvas.put(badges.badge(canvas.pen, words, height, badges.BRIGHT, width), center=centre)
