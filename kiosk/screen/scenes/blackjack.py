"""Blackjack: the felt, the shoe, the dealer's cards and up to four hands with their chips."""

from dataclasses import dataclass

from pygame import FRect

from kiosk.cards.blackjack import Aces
from kiosk.cards.card import Cards, parse_cards
from kiosk.games.blackjack import Blackjack, wording
from kiosk.games.table import Hand, Result, Table
from kiosk.money import credits_text
from kiosk.screen.art import cards, felt
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Point, Size
from kiosk.screen.art.lettering import label
from kiosk.screen.art.palette import AMBER, EMERALD, GOLD
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.widgets import badges, dealing, glass, message, signs

CLOTH = EMERALD
EDGE, CARD_HEIGHT, SPLIT_CARD_HEIGHT, BADGE = 22, 274, 212, 60
PLACARD: Size = (380, 168)
SHOE: Size = (300, 220)
SIDE = 230  # beside a hand, for its total and chips
LOOSE, TIGHT = 0.33, cards.INDEX_WIDTH / cards.HEIGHT  # from card to card, in card heights
ASPECT = cards.WIDTH / cards.HEIGHT
HEIGHT_STEP = 20  # crowded hands shrink by whole steps, so their pictures are used again
PORTRAIT_HEIGHT, PORTRAIT_ZOOM = 1900, 1.5


@dataclass(frozen=True)
class Spread:
    """Where one hand's cards lie."""

    box: FRect
    step: float

    @classmethod
    def of(cls, count: int, centre: Point, width: float, tallest: float, step: float) -> "Spread":
        gaps = max(1, count - 1)
        fits = width / (ASPECT + TIGHT * gaps)
        height = tallest if fits >= tallest else max(HEIGHT_STEP, fits // HEIGHT_STEP * HEIGHT_STEP)
        step = min(step * height, (width - height * ASPECT) / gaps)
        box = FRect(0, 0, height * ASPECT + step * gaps, height)
        box.center = centre
        return cls(box, step)

    def spots(self, hand: Hand, shoe: Point) -> list[dealing.Spot]:
        height, first = self.box.height, self.box.left + self.box.height * ASPECT / 2
        return [
            dealing.Spot(
                dealt.serial, dealt.card, (first + n * self.step, self.box.centery), height, shoe
            )
            for n, dealt in enumerate(hand.cards)
            if dealt
        ]


@dataclass(frozen=True)
class Layout:
    area: FRect  # the felt above the message line
    zoom: float

    @property
    def shoe(self) -> Point:
        return self.area.right - SHOE[0] / 2, self.area.top + EDGE + SHOE[1] / 2

    @property
    def card_height(self) -> float:
        return CARD_HEIGHT * self.zoom

    def dealer(self, count: int) -> Spread:
        centre = self.area.centerx - 50, self.area.top + EDGE + self.card_height / 2
        width = self.area.width - PLACARD[0] - SHOE[0] - SIDE - 4 * EDGE
        return Spread.of(count, centre, width, self.card_height, ASPECT + 0.05)

    def seat(self, number: int, seats: int, count: int) -> Spread:
        """One or two hands have their totals beside them, and more have them above."""
        width = self.area.width / seats
        x = self.area.left + (number + 0.5) * width
        if seats > 2:
            height = SPLIT_CARD_HEIGHT * self.zoom
            centre = x, self.area.bottom - EDGE - height / 2
            return Spread.of(count, centre, width - 1.5 * EDGE, height, LOOSE)
        side = SIDE * self.zoom
        centre = x + side / 2 * (seats > 1), self.area.bottom - EDGE - self.card_height / 2
        room = width - (side + 2 * EDGE) * (3 - seats)
        return Spread.of(count, centre, room, self.card_height, LOOSE)

    def spots_on(self, table: Table | None) -> list[dealing.Spot]:
        if not table or not table.dealer:
            return []
        spots = self.dealer(len(table.dealer.cards)).spots(table.dealer, self.shoe)
        for number, hand in enumerate(table.hands):
            spots += self.seat(number, len(table.hands), len(hand.cards)).spots(hand, self.shoe)
        return spots


def draw(canvas: Canvas, shown: Shown) -> list[FRect]:
    grid, view = canvas.grid, shown.view
    game = view.game_on_table
    assert isinstance(game, Blackjack)
    canvas.fill(felt.felt(canvas.pen, grid.size, grid.console.top))
    line = message.box_above(canvas, grid.console.top)
    area = FRect(grid.table.left, 0, grid.table.width, line.top)
    area = glass.under_a_topper(canvas, area, game.title, PORTRAIT_HEIGHT)
    layout = Layout(area, min(grid.zoom**1.5, PORTRAIT_ZOOM))
    canvas.card_heights.add(layout.card_height)
    _furnish(canvas, layout, game)
    message.draw(canvas, line, shown)
    table = dealing.landed(canvas, shown)
    hands = table.hands if table else (Hand((), stake=view.bet),)
    boxes = [layout.seat(n, len(hands), len(hand.cards)).box for n, hand in enumerate(hands)]
    for hand, box in zip(hands, boxes, strict=True):
        if hand.active and not shown.motion:
            canvas.put(_lit_frame(canvas.pen, box.size), center=box.center)
    dealing.draw(canvas, shown, layout.spots_on)
    rebet = not view.in_round and table is not None and table.bet != view.bet
    for number, (hand, box) in enumerate(zip(hands, boxes, strict=True)):
        stake = view.bet * (number == 0) if rebet else hand.stake
        _label_hand(canvas, layout, hand, box, stake, crowded=len(hands) > 2)
    if table and table.dealer and table.dealer.caption:
        box = layout.dealer(len(table.dealer.cards)).box
        x, height = box.right + SIDE / 2 - 10, BADGE * layout.zoom**0.5
        canvas.put(
            label(canvas.pen, "DEALER", 28, felt.PALE_INK, track=3),
            center=(x, box.centery - height),
        )
        total = badges.badge(canvas.pen, table.dealer.caption, height, badges.PLAIN, SIDE - 40)
        canvas.put(total, center=(x, box.centery))
    return []


def emblem(game: Blackjack) -> Cards:
    if game.rules.has_naturals:
        return parse_cards("As Jh" if game.rules.peeks else "Ah Ks")
    return parse_cards("Ac Th Qs" if game.rules.aces is Aces.LOW else "Ad 4c 6h")


def features(game: Blackjack) -> tuple[str, ...]:
    rules = game.rules
    options = ["double"] * rules.double + ["split"] * (rules.split_to > 1)
    plays = " and ".join(options).capitalize() or "Hit or stay"
    return wording.headline(rules), plays, wording.decks(rules)


def _furnish(canvas: Canvas, layout: Layout, game: Blackjack) -> None:
    pen, area, rules = canvas.pen, layout.area, game.rules
    band = "Insurance pays 2 to 1" if rules.insures else wording.TIES[rules.ties]
    lines = (
        line.upper().replace("17S", "17s")
        for line in (wording.headline(rules), wording.dealer_rule(rules), band)
    )
    canvas.put(felt.printing(pen, *lines), center=(area.centerx, area.centery - 2))
    bets = "–".join(dict.fromkeys(map(credits_text, (game.bets[0], game.bets[-1]))))
    limits = f"{wording.decks(rules)}  •  Bet {bets}"
    placard = signs.name_plate(pen, PLACARD, game.title, limits)
    canvas.put(placard, center=(area.left + PLACARD[0] / 2, area.top + EDGE + PLACARD[1] / 2))
    canvas.put(_shoe(pen, 4 + 5 * min(rules.decks, 2)), center=layout.shoe)


def _label_hand(
    canvas: Canvas, layout: Layout, hand: Hand, box: FRect, stake: int, crowded: bool
) -> None:
    pen, zoom = canvas.pen, layout.zoom
    height, fill = BADGE * zoom**0.5, badges.BRIGHT if hand.active else badges.PLAIN
    bet = f"BET {credits_text(stake)}"
    if crowded:
        words = "  •  ".join([hand.caption] + [bet] * bool(stake))
        y = layout.area.bottom - EDGE - SPLIT_CARD_HEIGHT * zoom - height * 0.55
        total = badges.badge(pen, words, height * 0.8, fill, layout.area.width / 4 - EDGE)
        canvas.put(total, center=(box.centerx, y))
    else:
        x, bottom = box.left - SIDE * zoom / 2, layout.area.bottom - EDGE
        if stake:
            canvas.put(
                pen.adopt(felt.wager(pen.times(zoom), stake)), center=(x, bottom - 122 * zoom)
            )
            canvas.put(
                label(pen, bet, 30 * zoom, track=1, width=SIDE), center=(x, bottom - 14 * zoom)
            )
        if hand.caption:
            total = badges.badge(pen, hand.caption, height, fill, SIDE * zoom - 16)
            canvas.put(total, center=(x, bottom - layout.card_height + height * 0.42))
    if hand.result:
        ahead = hand.result in (Result.WIN, Result.BLACKJACK)
        fill = badges.BRIGHT if ahead else badges.PLAIN if hand.won else badges.BAD
        words = hand.result + f" {credits_text(hand.won)}" * ahead
        verdict = badges.badge(pen, words, height, fill, box.width + EDGE)
        canvas.put(verdict, center=(box.centerx, box.bottom - height * 0.5))


@cached
def _lit_frame(pen: Pen, size: Size) -> Image:
    return pen.box((size[0] + 14, size[1] + 14), 20).painted(GOLD).glowing(AMBER)


@cached
def _shoe(pen: Pen, backs: int) -> Image:
    out = pen.plate(SHOE, ("#1C1410", "#070403"), radius=18, line=4)
    back = cards.card_image(pen, None, SHOE[1] - 40, False, None)
    for number in range(backs):
        out.lay(
            back,
            1,
            midright=(SHOE[0] / 2 + back.width / 2 + 10 * ((backs - 1) / 2 - number), SHOE[1] / 2),
        )
    return out.shadowed()
