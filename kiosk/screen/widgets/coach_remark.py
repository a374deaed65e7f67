"""What the coach says, on a plate beside the message line. Cards in it are drawn as cards."""

import re

from kiosk.cards.card import JOKER, parse_card
from kiosk.screen.art import cards
from kiosk.screen.art.image import Image
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.ornaments import pip, sparkle
from kiosk.screen.art.pen import Pen

CARD = re.compile(r" ?\b([2-9TJQKA][cdhs]|Jk)\b")
LETTERING, GAP, PADDING = 0.6, 0.1, 0.36  # in heights of the plate


@cached
def plate(pen: Pen, words: str, height: float, width: float) -> Image:
    """The remark on its plate, no wider than `width`."""
    gap, padding, shrink = GAP * height, PADDING * height, 1.0
    while True:
        parts = _parts(pen, words, height * shrink)
        length = sum(part.width + gap for part in parts) - gap + 2 * padding
        if length <= width:
            break
        shrink *= min(0.97, width / length)
    out, x = pen.plate((length, height), pen.theme.coach, pen.theme.good, height / 2, 2.5), padding
    for part in parts:
        x = out.put(part, midleft=(x, height / 2)).right + gap
    return out


def _parts(pen: Pen, words: str, height: float) -> list[Image]:
    parts = [sparkle(pen, height * 0.5)]
    for number, piece in enumerate(CARD.split(pen.language.say(words))):
        if number % 2:
            parts.append(_small_card(pen, piece, height * 0.74))
        elif piece:
            parts.append(text(pen, piece, height * LETTERING, pen.theme.bright))
    return parts


def _small_card(pen: Pen, name: str, height: float) -> Image:
    card = parse_card(name)
    ink = cards.ink_of(pen, card.suit) if card.suit else pen.theme.red_suit
    index = cards.JOKER_NAME if card == JOKER else cards.index_of(card.rank)
    rank, side = text(pen, index, height * 0.86, ink, Font.HEAVY), height * 0.62 * bool(card.suit)
    size = rank.width + side + height * 0.3, height
    out = pen.plate(size, pen.theme.card_paper, pen.theme.bright, height / 7, 1)
    end = out.put(rank, midleft=(height * 0.14, height / 2)).right
    if card.suit:
        out.put(pip(pen, card.suit, side, ink), midleft=(end + 1, height / 2))
    return out
