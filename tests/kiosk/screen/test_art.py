import pygame
import pytest

from kiosk.cards.card import JOKER, STANDARD_DECK, Suit, parse_card
from kiosk.screen.art import cards, image_cache, ornaments
from kiosk.screen.art.cards import card_image
from kiosk.screen.art.image_cache import ImageCache
from kiosk.screen.art.lettering import Font, gilded, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.themes.retro import RETRO

pytestmark = pytest.mark.usefixtures("display")


def pixels(image):
    return pygame.image.tobytes(image.surface, "RGBA")


def test_every_card_looks_different_even_without_colour():
    cards = (*STANDARD_DECK, JOKER, None)
    faces = [card_image(Pen(0.3), card, 400, False, None).surface for card in cards]
    dark = [pygame.mask.from_threshold(face, "black", (230, 150, 150)) for face in faces]
    assert len({pygame.image.tobytes(mask.to_surface(), "RGB") for mask in dark}) == len(cards)


@pytest.mark.parametrize("court", [rank + suit for rank in "JQK" for suit in "cdhs"])
def test_a_court_card_has_its_figure(court):
    face = card_image(Pen(0.5), parse_card(court), 400, False, None).surface
    assert pygame.mask.from_threshold(face, "#1B2F7A", (30, 30, 30)).count() > 100


def test_the_four_colour_deck_changes_only_clubs_and_diamonds():
    def changed(card):
        two, four = (card_image(Pen(0.2, four), card, 400, False, None) for four in (False, True))
        return pixels(two) != pixels(four)

    assert {card.suit for card in STANDARD_DECK if changed(card)} == {"c", "d"}


@pytest.mark.parametrize("scale", [0.2, 0.42, 1, 2])
@pytest.mark.parametrize("words", ["", "8", "9999999.75", "W" * 80, "Казино \u0301"])
def test_words_never_outgrow_their_width(scale, words):
    pen, slack = Pen(scale), 2 / scale
    assert text(pen, words, 72, font=Font.HEAVY, track=3, width=200).width <= 200 + slack
    assert gilded(pen, words, 72, width=200).width <= 200 + slack


@pytest.mark.parametrize("scale", [0.42, 1])
@pytest.mark.parametrize("size", [(700, 400), (300, 60)])
def test_the_quick_frame_and_shadow_look_like_the_plain_ones(scale, size):
    pen = Pen(scale)
    quick = pen.raised(pen.frame(pen.block(size, "#1638B8")))
    plain = pen.plate(size, "#1638B8").shadowed()
    on_white = [pen.block(plain.size, "#FFFFFF") for _ in range(2)]
    for ground, picture in zip(on_white, (quick, plain), strict=True):
        ground.put(picture)
    assert quick.size == plain.size
    assert max(abs(a - b) for a, b in zip(*map(pixels, on_white), strict=True)) <= 12


def test_room_for_a_picture_and_a_copy_is_made_before_it_is(monkeypatch):
    small, held = ImageCache(), []
    small.budget = 3 * 400
    monkeypatch.setattr(image_cache, "image_cache", small)
    picture = image_cache.cached(lambda pen, _: held.append(small.used) or Pen(1).blank((10, 10)))
    for number in range(4):
        picture(Pen(1), number)
    assert held == [0, 400, 400, 400]


def test_the_cache_makes_a_picture_once_and_drops_the_least_recently_used():
    image_cache, made = ImageCache(), []
    image_cache.budget = 2 * 400

    def fetch(name):
        return image_cache.fetch(name, lambda: made.append(name) or Pen(1).blank((10, 10)))

    for name in "abacab":
        fetch(name)
    assert made == list("abcb")
    assert image_cache.used == image_cache.budget


@pytest.mark.parametrize("suit", Suit)
@pytest.mark.parametrize("rank", cards._COURTS)
def test_a_court_made_of_halves_is_the_same_as_its_whole_drawing(rank, suit):
    pen = Pen(1)
    body, size = ornaments.drawing(f"{cards._COURTS[rank]}-of-{suit.name.lower()}")
    whole = pen.block(cards.COURT_SIZE, pen.theme.court_paper)
    whole.put(pen.svg(cards.COURT_SIZE, body, size))
    made = cards._court(pen, rank, suit, cards.ink_of(pen, suit))
    inside = whole.surface.get_rect().inflate(-12, -12)
    one, other = (pygame.image.tobytes(i.surface.subsurface(inside), "RGB") for i in (whole, made))
    assert sum(abs(a - b) for a, b in zip(one, other, strict=True)) / len(one) < 3


def test_a_dropped_picture_that_is_still_in_use_is_not_made_again():
    small, made = ImageCache(), []
    small.budget = 400

    def fetch(name):
        return small.fetch(name, lambda: made.append(name) or Pen(1).blank((10, 10))).surface

    on_show = fetch("felt")
    fetch("tile")
    assert fetch("felt") is on_show
    fetch("tile")
    assert (made, small.used) == (["felt", "tile", "tile"], 400)


@pytest.mark.parametrize("scale", [0.3, 0.37, 0.41, 0.667, 1])
@pytest.mark.parametrize("side", [64, 84, 104])
def test_a_coin_is_round_even_in_a_theme_with_square_corners(scale, side):
    coin = ornaments.coin(Pen(scale, theme=RETRO), side).surface
    assert coin.get_at((1, 1)).a == 0 < coin.get_at(coin.get_rect().center).a
