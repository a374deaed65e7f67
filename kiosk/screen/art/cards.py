"""Card faces and backs. Each is laid out 400 units high, and drawn with a pen scaled to suit."""

import re
from pathlib import Path

from pygame import Vector2

from kiosk.cards.card import ACE, JACK, JOKER, KING, QUEEN, RANK_LETTERS, TEN, Card, Cards, Suit
from kiosk.screen.art import numbered
from kiosk.screen.art.album import album
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size, mix
from kiosk.screen.art.lettering import Face, text
from kiosk.screen.art.ornaments import drawing, pip, rosette, weave
from kiosk.screen.art.palette import BLUE, GOLD, GREEN, INK, PAPER, RED, SHADOW, WHITE, Stops
from kiosk.screen.art.pen import Pen

WIDTH, HEIGHT, CORNER = 286, 400, 18
ASPECT = WIDTH / HEIGHT
INDEX_X, INDEX_WIDTH = 47, 96  # the strip that must show when cards overlap
EMBLEM = (170, 280)
COURT_SIZE = (182, 322)
SIMPLE_BELOW_PIXELS = 90  # smaller than this, a court figure is only a smudge

_COURTS = {JACK: "jack", QUEEN: "queen", KING: "king"}
_TWO_INKS = {Suit.SPADES: INK, Suit.CLUBS: INK, Suit.HEARTS: RED, Suit.DIAMONDS: RED}
_FOUR_INKS = _TWO_INKS | {Suit.CLUBS: GREEN, Suit.DIAMONDS: BLUE}


def card_size(height: float) -> Size:
    return height * WIDTH / HEIGHT, height


def ink_of(pen: Pen, suit: Suit) -> str:
    return (_FOUR_INKS if pen.four_colour else _TWO_INKS)[suit]


def index_of(rank: int) -> str:
    return "10" if rank == TEN else RANK_LETTERS[rank]


@cached
def card_image(
    pen: Pen, card: Card | None, height: float, wild: bool, picture: Path | None, /
) -> Image:
    """The back, if there is no card."""
    return pen.adopt(_drawn(pen.times(height / HEIGHT), card, wild, picture))


@cached
def card_halo(pen: Pen, size: Size, colour: str = SHADOW, radius: float = 12) -> Image:
    return pen.box(size, size[1] * CORNER / HEIGHT).halo(radius, colour)


@cached
@album.keeps
def fan(pen: Pen, cards: Cards, height: float, pitch: float, degrees: float) -> Image:
    """Cards `pitch` apart along an arc, each turned so many degrees more than the last."""
    reach = Vector2(0, -pitch * 57.3 / degrees)
    angles = [(place - (len(cards) - 1) / 2) * degrees for place in range(len(cards))]
    fine = pen.times(2)
    turned = [
        fine.adopt(_drawn(fine.times(height / HEIGHT), card)).turned(angle, pen.scale)
        for card, angle in zip(cards, angles, strict=True)
    ]
    boxes = [t.at(center=reach.rotate(angle)) for t, angle in zip(turned, angles, strict=True)]
    whole = boxes[0].unionall(boxes).inflate(height / 8, height / 8)
    out = pen.blank(whole.size)
    for image, box in zip(turned, boxes, strict=True):
        out.lay(image, height / 70, center=Vector2(box.center) - whole.topleft)
    return out


def _drawn(pen: Pen, card: Card | None, wild: bool = False, picture: Path | None = None) -> Image:
    out = pen.plate((WIDTH, HEIGHT), PAPER, "#B9B2A0", CORNER, 1)
    if card is None:
        _draw_back(pen, out)
    elif card == JOKER:
        _draw_joker(pen, out)
    elif card.suit:
        _draw_face(pen, out, card.rank, card.suit, wild)
    else:
        numbered.draw(pen, out, card.rank, picture)
    return out


def _draw_face(pen: Pen, out: Image, rank: int, suit: Suit, wild: bool) -> None:
    ink = ink_of(pen, suit)
    index = text(pen, index_of(rank), 118, ink, track=-8)
    if index.width > INDEX_WIDTH - 8:
        index = index.resized((INDEX_WIDTH - 8, index.height))
    out.put(index, center=(INDEX_X + 2 * (rank == TEN), 62))
    out.put(pip(pen, suit, 68, _shaded(ink)), center=(INDEX_X, 158))
    if rank in _COURTS and HEIGHT * pen.scale >= SIMPLE_BELOW_PIXELS:
        out.put(_court(pen, rank, suit, ink), midright=(WIDTH - 14, HEIGHT / 2))
    elif rank == ACE:
        out.put(rosette(pen, 204, "#C8962E"), center=EMBLEM)
        out.put(pip(pen, suit, 140, _shaded(ink)), center=EMBLEM)
    else:
        out.put(pip(pen, suit, 184, _shaded(ink)), center=EMBLEM)
    if wild:
        tag = pen.plate((170, 74), _shaded(ink), GOLD, 14, 4)
        tag.put(text(pen, "WILD", 60, WHITE, Face.BLACK, 2))
        out.put(tag, center=(184, 66))


def _court(pen: Pen, rank: int, suit: Suit, ink: str) -> Image:
    figure, size = drawing(f"{_COURTS[rank]}-of-{suit.name.lower()}")
    figure = re.sub(r'(class="pip" fill=")#\w+', rf"\g<1>{ink}", figure)
    picture = pen.block(COURT_SIZE, "#FFF8E4")
    picture.put(pen.svg(COURT_SIZE, figure, size))
    return pen.plate(COURT_SIZE, picture, "#B98A2A", 6, 2.3)


def _draw_joker(pen: Pen, out: Image) -> None:
    for place, letter in enumerate("JOKER"):
        out.put(text(pen, letter, 72, RED, Face.BLACK), center=(INDEX_X - 4, 48 + 64 * place))
    out.put(pen.svg((190, 200), *drawing("joker")), center=(178, 140))
    out.put(text(pen, "WILD", 64, INK, Face.BLACK), center=(178, 284))


def _draw_back(pen: Pen, out: Image) -> None:
    field = (WIDTH - 24, HEIGHT - 24)
    cloth = weave(pen.radial(field, ("#C8142D", "#640616")), 20, "#FFD54A58")
    out.put(pen.box(field, 10).painted(cloth))
    out.put(pen.box((field[0] - 16, field[1] - 16), 6, 3).painted(GOLD))
    out.put(pen.plate((176, 176), "#640616", GOLD, 88))
    out.put(rosette(pen, 164, "#F2B632"))
    out.put(pip(pen, Suit.SPADES, 72, GOLD))


def _shaded(ink: str) -> Stops:
    lighter, darker = mix((ink, WHITE), 0.1), mix((ink, "#000000"), 0.2)
    return tuple("#{:02X}{:02X}{:02X}".format(*shade) for shade in (lighter, darker))
