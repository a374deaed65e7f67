"""Card faces and backs. Each is laid out 400 units high, and drawn with a pen scaled to suit."""

import re
from pathlib import Path

from pygame import Vector2, transform

from kiosk.cards.card import ACE, JACK, JOKER, KING, QUEEN, RANK_LETTERS, TEN, Card, Cards, Suit
from kiosk.screen.art import numbered_cards
from kiosk.screen.art.disk_cache import disk_cache
from kiosk.screen.art.image import Image, Size, mix
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.ornaments import drawing, emblem, logo, pip
from kiosk.screen.art.patterns import paper, patterned
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import Stops
from kiosk.text import pgettext

WIDTH, HEIGHT, CORNER = 286, 400, 18
ASPECT = WIDTH / HEIGHT
INDEX_X, INDEX_WIDTH = 47, 96  # the strip that must show when cards overlap
EMBLEM = (170, 280)
COURT_SIZE, LOGO_ROOM = (182, 322), (200, 240)
SIMPLE_BELOW_PIXELS = 90  # smaller than this, a court figure is only a smudge
LARGE_PIXELS = 240  # a card this high needs fewer spare pixels to be turned smoothly

# Each layer of a court's drawing is followed by its copy, upside down.
_TURNED_COPY = re.compile(r'<g transform="rotate\(180 650 1000\)">.*?</g>', re.DOTALL)
_COURTS = {JACK: "jack", QUEEN: "queen", KING: "king"}
WILD, JOKER_NAME = pgettext("on a card", "WILD"), pgettext("on a card", "JOKER")


def card_size(height: float) -> Size:
    return height * WIDTH / HEIGHT, height


def ink_of(pen: Pen, suit: Suit) -> str:
    if pen.four_colour and suit in (Suit.CLUBS, Suit.DIAMONDS):
        return pen.theme.four_colour_clubs if suit is Suit.CLUBS else pen.theme.four_colour_diamonds
    return pen.theme.black_suit if suit in (Suit.SPADES, Suit.CLUBS) else pen.theme.red_suit


def index_of(rank: int) -> str:
    return "10" if rank == TEN else RANK_LETTERS[rank]


@cached
def card_image(
    pen: Pen, card: Card | None, height: float, wild: bool, picture: Path | None, /
) -> Image:
    """A card's face, or the back if there is no card."""
    return pen.adopt(_drawn(pen.times(height / HEIGHT), card, wild, picture))


@cached
def card_halo(pen: Pen, size: Size, colour: str = "", radius: float = 12) -> Image:
    return pen.box(size, size[1] * CORNER / HEIGHT).halo(radius, colour)


@cached
@disk_cache.stores
def fan(pen: Pen, cards: Cards, height: float, pitch: float, degrees: float) -> Image:
    """Cards `pitch` apart along an arc, each turned so many degrees more than the last."""
    reach = Vector2(0, -pitch * 57.3 / degrees)
    angles = [(place - (len(cards) - 1) / 2) * degrees for place in range(len(cards))]
    fine = pen.times(2 if height * pen.scale < LARGE_PIXELS else 1.4)
    edge = pen.theme.fanned_card_edge
    turned = [
        fine.adopt(_drawn(fine.times(height / HEIGHT), card)).turned(angle, pen.scale, edge)
        for card, angle in zip(cards, angles, strict=True)
    ]
    boxes = [t.at(center=reach.rotate(angle)) for t, angle in zip(turned, angles, strict=True)]
    whole = boxes[0].unionall(boxes).inflate(height / 8, height / 8)
    out = pen.blank(whole.size)
    for image, box in zip(turned, boxes, strict=True):
        out.lay(image, height / 70, center=Vector2(box.center) - whole.topleft)
    return out


def _drawn(pen: Pen, card: Card | None, wild: bool = False, picture: Path | None = None) -> Image:
    face = paper(pen, (WIDTH, HEIGHT), pen.theme.card_paper)
    out = pen.plate((WIDTH, HEIGHT), face, pen.theme.card_edge, CORNER, 1)
    if card is None:
        _draw_back(pen, out)
    elif card == JOKER:
        _draw_joker(pen, out)
    elif card.suit:
        _draw_face(pen, out, card.rank, card.suit, wild)
    else:
        numbered_cards.draw(pen, out, card.rank, picture)
    return out


def _draw_face(pen: Pen, out: Image, rank: int, suit: Suit, wild: bool) -> None:
    ink = ink_of(pen, suit)
    shaded = _shaded(pen, ink)
    index = text(pen, index_of(rank), 118, ink, Font.RANK, 0 if pen.theme.pixel else -8)
    if index.width > (room := INDEX_WIDTH - (8 if rank == TEN else 18)):
        index = index.resized((room, index.height))
    out.put(index, center=(INDEX_X + 2 * (rank == TEN), 62))
    out.put(pip(pen, suit, 68, shaded), center=(INDEX_X, 158))
    if rank in _COURTS and HEIGHT * pen.scale >= SIMPLE_BELOW_PIXELS:
        out.put(_court(pen, rank, suit, ink), midright=(WIDTH - 14, HEIGHT / 2))
    elif rank == ACE:
        out.put(emblem(pen, 204, pen.theme.engraving), center=EMBLEM)
        out.put(pip(pen, suit, 140, shaded), center=EMBLEM)
    else:
        out.put(pip(pen, suit, 184, shaded), center=EMBLEM)
    if wild:
        tag = pen.plate((170, 74), shaded, pen.theme.highlight, 14, 4)
        tag.put(text(pen, WILD, 60, pen.theme.bright, Font.HEAVY, 2, 156))
        out.put(tag, center=(184, 66))


def _court(pen: Pen, rank: int, suit: Suit, ink: str) -> Image:
    figure, size = drawing(f"{_COURTS[rank]}-of-{suit.name.lower()}")
    figure = re.sub(r'(class="pip" fill=")#\w+', rf"\g<1>{ink}", figure)
    picture = pen.block(COURT_SIZE, pen.theme.court_paper)
    layers = pen.blank(COURT_SIZE)
    for shapes in _TURNED_COPY.split(figure)[:-1]:  # drawing is slow, and turning is quick
        half = pen.svg(COURT_SIZE, shapes, size)
        layers.put(half)
        layers.put(half.like(transform.flip(half.surface, True, True)))
    picture.put(pen.pixelated(layers, COURT_SIZE))
    return pen.plate(COURT_SIZE, picture, pen.theme.piping, 6, 2.3)


def _draw_joker(pen: Pen, out: Image) -> None:
    name = pen.language.say(JOKER_NAME)
    pitch = min(64, 350 / len(name))
    for place, letter in enumerate(name):
        mark = text(pen, letter, pitch * 1.125, pen.theme.red_suit, Font.HEAVY)
        out.put(mark, center=(INDEX_X - 4, 48 + pitch * place))
    out.put(pen.figure((190, 200), *drawing("joker")), center=(178, 140))
    out.put(text(pen, WILD, 64, pen.theme.black_suit, Font.HEAVY, width=190), center=(178, 284))


def _draw_back(pen: Pen, out: Image) -> None:
    theme = pen.theme
    field = (WIDTH - 24, HEIGHT - 24)
    if theme.back_picture:
        from kiosk.screen.art.own_pictures import card_back

        out.put(pen.box(field, 10).painted(card_back(pen, theme.back_picture, field)))
        return
    cloth = patterned(pen.radial(field, theme.card_back), theme.back_pattern, 20, theme.back_ink)
    out.put(pen.box(field, 10).painted(cloth))
    out.put(pen.box((field[0] - 16, field[1] - 16), 6, 3).painted(theme.highlight))
    if mark := logo(pen, LOGO_ROOM):
        out.lay(mark, 3)
        return
    out.put(pen.plate((176, 176), theme.card_back[-1], theme.highlight, 88))
    out.put(emblem(pen, 164, theme.highlight_line))
    out.put(pip(pen, Suit.SPADES, 72, theme.highlight))


def _shaded(pen: Pen, ink: str) -> Stops:
    if pen.theme.flat:
        return ink, ink
    lighter, darker = mix((ink, pen.theme.bright), 0.1), mix((ink, pen.theme.shadow), 0.2)
    return tuple("#{:02X}{:02X}{:02X}".format(*shade) for shade in (lighter, darker))
