"""Up to nine other hands of multi-hand poker, in a grid above the one that the player holds."""

import math
from collections.abc import Callable, Sequence

from msgspec import Struct
from pygame import FRect

from kiosk.cards.card import Card
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine.table import Hand
from kiosk.money import credits_text
from kiosk.screen.art import cards
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import badges
from kiosk.screen.widgets.dealing import Spot
from kiosk.text import BULLET, joined

GAP, PADDING, MOST_COLUMNS = 12, 6, 3
ALWAYS_STACKED = 2  # side by side, two hands would read as one row of ten cards
LABEL, LABEL_BESIDE = 36, 340  # a win's height under its cards, and its width beside them
TIGHTEST, LOOSEST = 0.62, 1.08  # from one card to the next, in card widths


class SmallHands(Struct, frozen=True):
    """Each hand has a tray, which holds its cards and, clear of them, its win."""

    trays: tuple[FRect, ...]
    rows: tuple[FRect, ...]  # where the cards go
    labels: tuple[FRect, ...]
    height: float  # of a card

    @classmethod
    def within(cls, canvas: Canvas, area: FRect, count: int, tallest: float) -> "SmallHands":
        most = 1 if count <= ALWAYS_STACKED else MOST_COLUMNS
        layouts = (
            cls._in_columns(area, count, columns, beside, canvas.grid.zoom, tallest)
            for columns in range(1, most + 1)
            for beside in (False, True)
        )
        best = max(layouts, key=lambda layout: layout.height)
        canvas.card_heights.add(best.height)
        return best

    @classmethod
    def _in_columns(
        cls, area: FRect, count: int, columns: int, beside: bool, zoom: float, tallest: float
    ) -> "SmallHands":
        width, height = (area.w + GAP) / columns, (area.h + GAP) / math.ceil(count / columns)
        tray = FRect(area.left, area.bottom + GAP - height, width - GAP, height - GAP)
        row = tray.inflate(-2 * GAP - PADDING, -2 * PADDING)
        if beside:
            row.width -= LABEL_BESIDE * zoom
            label = FRect(row.right + PADDING, 0, LABEL_BESIDE * zoom, 1.4 * LABEL * zoom)
            label.centery = row.centery
        else:
            row.height -= LABEL * zoom
            label = FRect(row.left, row.bottom + PADDING / 2, row.width, LABEL * zoom)
        across = row.width / (1 + (HAND_SIZE - 1) * TIGHTEST) / cards.ASPECT
        moves = [(n % columns * width, -(n // columns) * height) for n in range(count)]
        trays, rows, labels = (tuple(map(box.move, moves)) for box in (tray, row, label))
        return cls(trays, rows, labels, min(tallest, row.height, across))

    def draw_trays(self, canvas: Canvas, hands: Sequence[Hand]) -> None:
        for tray, label, hand in zip(self.trays, self.labels, hands, strict=True):
            canvas.put(_tray(canvas.pen, tray.size, bool(hand.won)), center=tray.center)
            mark_win(canvas, hand, label)

    def spots(self, hands: Sequence[Hand], is_wild: Callable[[Card], bool]) -> list[Spot]:
        """Where their cards lie. Until its draw, a hand shows only the cards that are held."""
        spots, width = [], self.height * cards.ASPECT
        for number, (row, hand) in enumerate(zip(self.rows, hands, strict=True)):
            step = min(width * LOOSEST, (row.w - width) / (HAND_SIZE - 1))
            for place, dealt in enumerate(hand.cards):
                card = dealt.card if dealt and (hand.result or place in hand.held) else None
                centre = row.centerx + (place - 2) * step, row.centery
                wild = card is not None and is_wild(card)
                spots.append(Spot((number, place), card, centre, self.height, wild=wild))
        return spots


def mark_win(canvas: Canvas, hand: Hand, box: FRect) -> None:
    if hand.won:
        words = joined(BULLET, (hand.caption, credits_text(hand.won)))
        badge = badges.badge(canvas.pen, words, box.height, badges.BRIGHT, box.width - PADDING)
        canvas.put(badge, center=box.center)


@cached
def _tray(pen: Pen, size: Size, won: bool) -> Image:
    rim = pen.theme.highlight if won else pen.theme.quiet_rim
    return pen.plate(size, pen.theme.background + "90", rim, 10, 2)
