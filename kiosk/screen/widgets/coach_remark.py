"""What the coach says, on a plate beside the message line. Cards in it are drawn as cards."""

import re

from kiosk.cards.card import Card, parse_card
from kiosk.screen.art import cards
from kiosk.screen.art.image import Image
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.ornaments import pip, sparkle
from kiosk.screen.art.pen import Pen

CARD = re.compile(r" ?\b([2-9TJQKA][cdhs]|Jk)\b")
LETTERING, GAP, PADDING = 0.6, 0.1, 0.36  # in heights of the plate


@cached
def plate(pen: Pen, words: str, height: float, width: float, with_cards: bool) -> Image:
    """The remark on its plate, no wider than `width`."""
    padding, mark = PADDING * height, sparkle(pen, height * 0.5)
    room = width - 2 * padding - mark.width - GAP * height
    if with_cards:
        said = line(pen, words, height, room)
    else:
        said = text(pen, words, height * LETTERING, pen.theme.bright, width=room)
    size = said.width + mark.width + GAP * height + 2 * padding, height
    out = pen.plate(size, pen.theme.coach, pen.theme.good, height / 2, 2.5)
    out.put(mark, midleft=(padding, height / 2))
    out.put(said, midright=(size[0] - padding, height / 2))
    return out


def has_cards(pen: Pen, words: str) -> bool:
    return bool(CARD.search(pen.language.say(words)))


def line(pen: Pen, words: str, height: float, width: float) -> Image:
    """The words and their cards in a row, shrunk until it is no wider than `width`."""
    shrink = 1.0
    while True:
        parts, gap = _parts(pen, words, height * shrink), GAP * height * shrink
        length = sum(part.width + gap for part in parts) - gap
        if length <= width or height * shrink * pen.scale < 1:
            break
        shrink *= min(0.97, width / length)
    out, x = pen.blank((length + 1, height)), 0.0
    for part in parts:
        x = out.put(part, midleft=(x, height / 2)).right + gap
    return out


def _parts(pen: Pen, words: str, height: float) -> list[Image]:
    parts = []
    for number, piece in enumerate(CARD.split(pen.language.say(words))):
        if number % 2:
            parts.append(small_card(pen, parse_card(piece), height * 0.74))
        elif piece:
            parts.append(text(pen, piece, height * LETTERING, pen.theme.bright))
    return parts


def small_card(pen: Pen, card: Card, height: float) -> Image:
    ink = cards.ink_of(pen, card.suit) if card.suit else pen.theme.red_suit
    index = cards.index_of(card.rank) if card.suit else str(card.rank or cards.JOKER_NAME)
    rank, side = text(pen, index, height * 0.86, ink, Font.HEAVY), height * 0.62 * bool(card.suit)
    size = rank.width + side + height * 0.3, height
    out = pen.plate(size, pen.theme.card_paper, pen.theme.bright, height / 7, 1)
    end = out.put(rank, midleft=(height * 0.14, height / 2)).right
    if card.suit:
        out.put(pip(pen, card.suit, side, ink), midleft=(end + 1, height / 2))
    return out
