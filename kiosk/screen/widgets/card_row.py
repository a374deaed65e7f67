"""A row of places for cards: most often five, one above each Hold button."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from pygame import FRect

from kiosk.buttons import HOLDS
from kiosk.cards.poker import Wild
from kiosk.engine.table import Hand
from kiosk.screen.art import cards
from kiosk.screen.art.image import Image, Point, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.widgets.dealing import Spot, picture_of
from kiosk.text import pgettext

GAP_BELOW, GAP_ABOVE, LEAST_GAP_BETWEEN = 17, 15, 24
FRAME, BAND, BAND_DROP = 5, 104, 84  # a band across a card clears its rank and suit
HELD = pgettext("on a card", "HELD")


class CardRow(Struct, frozen=True):
    centres: tuple[Point, ...]
    height: float

    @classmethod
    def over_the_keys(cls, canvas: Canvas, height: float = cards.HEIGHT) -> "CardRow":
        grid = canvas.grid
        tallest = (grid.pitch - LEAST_GAP_BETWEEN) * cards.HEIGHT / cards.WIDTH
        height = min(height * grid.zoom, tallest)
        y = grid.bottom_bar.top - GAP_BELOW * grid.zoom**2 - height / 2
        canvas.card_heights.add(height)
        return cls(tuple((grid.column(place), y) for place in range(len(HOLDS))), height)

    @property
    def boxes(self) -> list[FRect]:
        box = FRect((0, 0), cards.card_size(self.height))
        return [box.move_to(center=centre) for centre in self.centres]

    @property
    def top(self) -> float:
        return self.boxes[0].top

    def spots(
        self,
        hand: Hand | None,
        wild: Wild = Wild.NONE,
        pictures: Sequence[Path] = (),
        backs: bool = True,
    ) -> list[Spot]:
        """Where a hand lies. With `backs`, an empty place shows one, and its card turns over."""
        spots = []
        for place, centre in enumerate(self.centres):
            dealt = hand.cards[place] if hand and place < len(hand.cards) else None
            deck = -self.height, centre[1]
            if dealt:
                picture = picture_of(dealt.card, pictures)
                source = None if backs else (centre[0], -self.height)
                key, is_wild = (centre, dealt.serial), bool(dealt.card and wild.matches(dealt.card))
                spots.append(Spot(key, dealt.card, centre, self.height, source, is_wild, picture))
            elif backs:
                spots.insert(0, Spot(centre, None, centre, self.height, deck, lingers=False))
        return spots

    def outline(self, canvas: Canvas) -> None:
        for box in self.boxes:
            canvas.put(outline(canvas.pen, box.size), center=box.center)

    def glow(self, canvas: Canvas, places: Sequence[int] | None = None) -> None:
        for place, box in enumerate(self.boxes):
            if places is None or place in places:
                halo = cards.card_halo(canvas.pen, box.size, canvas.theme.accent, 24)
                canvas.put(halo, center=box.center)

    def tag(self, canvas: Canvas, place: int, word: str) -> None:
        box = self.boxes[place]
        canvas.put(_tagged_frame(canvas.pen, box.size, word), center=box.center)

    def mark_holds(self, canvas: Canvas, shown: Shown) -> None:
        table = shown.view.table
        held = table.hands[0].held if table else frozenset()
        for place in sorted(held):
            self.tag(canvas, place, HELD)
        for key in shown.view.keys:
            if key.best and key.holds is not None:
                box = self.boxes[key.holds]
                canvas.put(_best_frame(canvas.pen, box.size, key.holds in held), center=box.center)
        self.make_touchable(canvas, shown)

    def make_touchable(self, canvas: Canvas, shown: Shown) -> None:
        if shown.view.in_round:
            for box, button in zip(self.boxes, HOLDS, strict=True):
                canvas.touchable(box, button)


@cached
def outline(pen: Pen, card: Size) -> Image:
    size = card[0] - 2 * FRAME, card[1] - 2 * FRAME
    return pen.box(size, cards.CORNER, 3).painted(pen.theme.felt_print + "80")


@cached
def _tagged_frame(pen: Pen, card: Size, word: str) -> Image:
    theme = pen.theme
    size = card[0] + 2 * FRAME, card[1] + 2 * FRAME
    zoom = card[1] / cards.HEIGHT
    out = pen.box(size, cards.CORNER * zoom + FRAME, FRAME + 1).painted(theme.highlight).padded(10)
    band = pen.plate((size[0] + FRAME, BAND * zoom), theme.highlight, theme.on_highlight, 8, 3)
    room = band.width - 28 * zoom
    band.put(text(pen, word, 0.92 * band.height, theme.on_highlight, Font.HEAVY, 8 * zoom, room))
    out.lay(band, 2, center=(out.width / 2, out.height / 2 + BAND_DROP * zoom))
    return out


@cached
def _best_frame(pen: Pen, card: Size, held: bool) -> Image:
    """The frame of a card that the coach would hold. Its tag is far from where HELD goes."""
    size = card[0] + 2 * FRAME, card[1] + 2 * FRAME
    zoom = card[1] / cards.HEIGHT
    frame = pen.box(size, cards.CORNER * zoom + FRAME, FRAME + 3).painted(pen.theme.good)
    out = (pen.blank(size) if held else frame).padded(10)
    tag = name_tag(pen, pgettext("on a card", "BEST"), zoom * 0.84, coach=True)
    out.lay(tag, 2, topright=(out.width - 10, 6))
    return out


@cached
def name_tag(pen: Pen, word: str, zoom: float, coach: bool = False) -> Image:
    theme = pen.theme
    fill, rim = (theme.coach, theme.good) if coach else (theme.tag, theme.highlight)
    out = pen.plate((200 * zoom, 60 * zoom), fill, rim, 14 * zoom, 4 * zoom)
    out.put(text(pen, word, 50 * zoom, theme.bright, Font.HEAVY, 6 * zoom, 176 * zoom))
    return out
