"""Where everything lies on a blackjack table, however many cards there are."""

import math
from typing import Self

from msgspec import Struct
from pygame import FRect

from kiosk.engine.table import Hand, Table
from kiosk.screen.art import cards
from kiosk.screen.art.image import Point, Size
from kiosk.screen.widgets import dealing

EDGE, CARD_HEIGHT, SPLIT_CARD_HEIGHT, BADGE = 22, 274, 212, 60
PLACARD: Size = (380, 168)
SHOE: Size = (300, 220)
SIDE_BET: Size = (368, 250)
SIDE_BET_RISE, TALL_SIDE_BET_ZOOM = 14, 1.45  # above the felt's middle; on a tall table
SIDE = 230  # beside a hand, for its total and chips
LOOSE, TIGHT = 0.33, cards.INDEX_WIDTH / cards.HEIGHT  # from card to card, in card heights
HEIGHT_STEP = 20  # crowded hands shrink by whole steps, so their pictures are used again
TWO_ROW_HEIGHT = 1850
TALL, TALL_CARD_ZOOM = 2400, 1.35
ROOMY_SEATS = 2  # up to this many have their totals and chips beside them, and more have a badge


class HandLayout(Struct, frozen=True):
    """Where one hand's cards lie."""

    box: FRect
    step: float

    @classmethod
    def of(cls, count: int, centre: Point, width: float, tallest: float, step: float) -> Self:
        gaps = max(1, count - 1)
        fits = width / (cards.ASPECT + TIGHT * gaps)
        height = tallest if fits >= tallest else max(HEIGHT_STEP, fits // HEIGHT_STEP * HEIGHT_STEP)
        step = min(step * height, (width - height * cards.ASPECT) / gaps)
        box = FRect(0, 0, height * cards.ASPECT + step * gaps, height)
        box.center = centre
        return cls(box, step)

    def spots(self, hand: Hand, shoe: Point) -> list[dealing.Spot]:
        height, first = self.box.height, self.box.left + self.box.height * cards.ASPECT / 2
        return [
            dealing.Spot(
                dealt.serial, dealt.card, (first + n * self.step, self.box.centery), height, shoe
            )
            for n, dealt in enumerate(hand.cards)
            if dealt
        ]


class TableLayout(Struct, frozen=True):
    area: FRect  # the felt above the message line
    zoom: float

    @property
    def badge_height(self) -> float:
        return BADGE * math.sqrt(self.zoom)

    @property
    def shoe(self) -> Point:
        return self.area.right - SHOE[0] / 2, self.area.top + EDGE + SHOE[1] / 2

    @property
    def card_height(self) -> float:
        return CARD_HEIGHT * self.zoom * (TALL_CARD_ZOOM if self.area.height >= TALL else 1)

    def dealer(self, count: int) -> HandLayout:
        centre = self.area.centerx - 50, self.area.top + EDGE + self.card_height / 2
        width = self.area.width - PLACARD[0] - SHOE[0] - SIDE - 4 * EDGE
        return HandLayout.of(count, centre, width, self.card_height, cards.ASPECT + 0.05)

    def dealers_places(self) -> list[FRect]:
        """Of the first two cards."""
        box = self.dealer(2).box
        card = FRect((0, 0), cards.card_size(box.height))
        return [card.move_to(topleft=box.topleft), card.move_to(topright=box.topright)]

    def side_bet(self, number: int) -> FRect:
        """At the left or right: beside the felt's printing, or above it on a tall table."""
        area, box = self.area, FRect((0, 0), SIDE_BET)
        box.centery = area.centery - SIDE_BET_RISE
        if area.height >= TWO_ROW_HEIGHT:
            box.scale_by_ip(TALL_SIDE_BET_ZOOM)
            box.top = area.top + self.card_height + 3 * EDGE
        box.left = area.right - box.width if number else area.left
        return box

    def slot(self, number: int, seats: int) -> FRect:
        """The room for one of many hands, under its badge. A tall table has two rows."""
        across = ROOMY_SEATS if self.area.height >= TWO_ROW_HEIGHT else seats
        row, column = divmod(number, across)
        width, height = self.area.width / across, SPLIT_CARD_HEIGHT * self.zoom
        rows_below = (seats - 1) // across - row
        top = self.area.bottom - EDGE - height - rows_below * (height + self.badge_height + EDGE)
        return FRect(self.area.left + column * width, top, width, height).inflate(-1.5 * EDGE, 0)

    def seat(self, number: int, seats: int, count: int) -> HandLayout:
        if seats > ROOMY_SEATS:
            slot = self.slot(number, seats)
            spread = HandLayout.of(count, slot.center, slot.width, slot.height, LOOSE)
            spread.box.top = slot.top  # small cards leave room below for the result
            return spread
        width = self.area.width / seats
        x = self.area.left + (number + 0.5) * width
        side = SIDE * self.zoom
        centre = x + side / 2 * (seats > 1), self.area.bottom - EDGE - self.card_height / 2
        room = width - (side + 2 * EDGE) * (3 - seats)
        return HandLayout.of(count, centre, room, self.card_height, LOOSE)

    def spots_on(self, table: Table | None) -> list[dealing.Spot]:
        if not table or not table.dealer:
            return []
        spots = self.dealer(len(table.dealer.cards)).spots(table.dealer, self.shoe)
        for number, hand in enumerate(table.hands):
            spots += self.seat(number, len(table.hands), len(hand.cards)).spots(hand, self.shoe)
        return spots
