"""A past round, with every card, hold and pay."""

import math

from msgspec import Struct
from pygame import FRect

from kiosk.cabinet.page_content import RecalledRound
from kiosk.cards.card import JOKER, Card
from kiosk.engine.table import Hand, Result
from kiosk.money import credits_text
from kiosk.screen.art import cards
from kiosk.screen.art.lettering import Font, label
from kiosk.screen.canvas import Canvas
from kiosk.screen.scenes.service.rows import panel
from kiosk.screen.widgets import card_row, dealing, tiny_hands
from kiosk.text import joined, tr

GAP, CAPTION, TALLEST, MOST_COLUMNS = 14, 44, 300, 4
TIGHT, LOOSE = 0.27, cards.ASPECT + 0.06  # from card to card, in card heights
NEARLY = 0.8  # cards this much smaller are a fair price for fewer columns
HELD_TIGHT = 0.5  # leaves room for the word


class NamedHand(Struct, frozen=True):
    name: str
    hand: Hand
    shows_holds: bool

    @property
    def cards(self) -> list[tuple[Card | None, bool]]:
        held = self.hand.held if self.shows_holds else frozenset()
        return [(d.card, place in held) for place, d in enumerate(self.hand.cards) if d]

    @property
    def length(self) -> float:
        """How long the row is at its tightest, in card heights."""
        step = HELD_TIGHT if self.shows_holds and self.hand.held else TIGHT
        if any(card and not card.suit and card != JOKER for card, _ in self.cards):
            step = LOOSE  # a number or a picture is in the middle
        return cards.ASPECT + step * max(0, len(self.cards) - 1)


def draw(canvas: Canvas, box: FRect, recalled: RecalledRound) -> None:
    hands, zoom = _named_hands(recalled), canvas.grid.zoom
    if len(recalled.hands.hands) > tiny_hands.MOST_IN_FULL:
        hands = hands[:1] if recalled.dealt else []
        aside = box.width / 4 * len(hands)
        grid = FRect(box.x + aside + GAP, box.y, box.w - aside - GAP, box.h)
        tiny_hands.draw(canvas, grid, recalled.hands.hands, recalled.game)
        box = FRect(box.topleft, (aside, min(box.height, aside)))
    if not hands:
        return
    caption = CAPTION * zoom**0.7 * (1.3 if len(hands) <= MOST_COLUMNS else 1)

    def cell_size(columns: int) -> tuple[float, float]:
        rows = math.ceil(len(hands) / columns)
        return (box.w + GAP) / columns - GAP, (box.h + GAP) / rows - GAP

    def card_height(columns: int, named: NamedHand) -> float:
        width, height = cell_size(columns)
        fits = min(height - caption - 1.5 * GAP, (width - 2 * GAP) / named.length)
        return max(GAP, min(TALLEST * zoom, fits))

    def smallest_card(columns: int) -> float:
        return min(card_height(columns, named) for named in hands)

    sizes = {n: smallest_card(n) for n in range(1, min(len(hands), MOST_COLUMNS) + 1)}
    columns = min(n for n in sizes if sizes[n] >= NEARLY * max(sizes.values()))
    width, height = cell_size(columns)
    vacant = -len(hands) % columns  # the first hand, the dealer's or the deal, spreads over these
    for number, named in enumerate(hands):
        row, column = divmod(number + vacant, columns) if number else (0, 0)
        cell = FRect(box.x + column * (width + GAP), box.y + row * (height + GAP), width, height)
        cell.width += vacant * (width + GAP) * (number == 0)
        canvas.put(panel(canvas.pen, cell.size), center=cell.center)
        _caption(canvas, FRect(cell.x + 20, cell.y + 4, cell.w - 40, caption), named)
        below = FRect(cell.x + GAP, cell.y + caption, cell.w - 2 * GAP, cell.h - caption - GAP / 2)
        _lay_cards(canvas, below, named, sizes[columns], recalled)


def _named_hands(recalled: RecalledRound) -> list[NamedHand]:
    table, dealt = recalled.hands, recalled.dealt
    hands = [NamedHand(tr("Dealt"), dealt.hands[0], True)] if dealt and dealt.hands else []
    for number, hand in enumerate(table.hands, 1):
        alone = tr("Final") if dealt else tr("Player")
        name = tr("Hand {n}", n=number) if len(table.hands) > 1 else alone
        hands.append(NamedHand(name, hand, not dealt))
    return [NamedHand(tr("Dealer"), table.dealer, False), *hands] if table.dealer else hands


def _caption(canvas: Canvas, box: FRect, named: NamedHand) -> None:
    theme = canvas.theme
    pen, hand, size = canvas.pen, named.hand, box.height * 0.66
    name = label(pen, named.name.upper(), size * 0.86, theme.muted, track=1, width=box.width * 0.3)
    left, right = canvas.put(name, midleft=box.midleft).right + GAP, box.right
    if hand.won:
        words = tr("Pays {amount}", amount=credits_text(hand.won))
        pay = label(pen, words, size, theme.accent, Font.HEAVY, width=box.width * 0.3)
        right = canvas.put(pay, midright=box.midright).left - GAP
    stake = tr("bet {amount}", amount=credits_text(hand.stake)) if hand.stake else ""
    about = joined(", ", (hand.caption, stake, "" if hand.made else _result(hand)))
    canvas.put(label(pen, about, size, width=right - left), midleft=(left, box.centery))


def _result(hand: Hand) -> str:
    return hand.result.caption if isinstance(hand.result, Result) else hand.result or ""


def _lay_cards(
    canvas: Canvas, box: FRect, named: NamedHand, height: float, recalled: RecalledRound
) -> None:
    game, count = recalled.game, len(named.cards)
    pictures = canvas.settings.card_pictures.get(game.name, ())
    step = min(LOOSE * height, (box.width - cards.ASPECT * height) / max(1, count - 1))
    for place, (card, held) in enumerate(named.cards):
        centre = box.centerx + (place - (count - 1) / 2) * step, box.centery
        wild = card is not None and game.is_wild_card(card)
        picture = dealing.picture_of(card, pictures)
        spot = dealing.Spot(None, card, centre, height, None, wild, picture)
        dealing.lay(canvas, spot)
        if held:
            showing = spot.box
            showing.width = min(showing.width, step)
            word = card_row.HELD if recalled.dealt or not recalled.hands.dealer else tr("PICK")
            tag = card_row.name_tag(canvas.pen, word, min(height / 300, showing.width / 204))
            canvas.put(tag, midbottom=(showing.centerx, showing.bottom + 2))
