"""Every scene draws, and keeps its cards where they can be read."""

import math
from itertools import combinations

import pygame
import pytest

from kiosk.cabinet.inputs import BatchDoubtful, HopperRead
from kiosk.cabinet.press_gate import SECONDS_TO_NOTICE
from kiosk.cabinet.receipt import PayoutStage
from kiosk.screen.art import cards
from kiosk.screen.scenes import attract, help_pages
from kiosk.screen.widgets import dealing
from tests import extremes
from tests.rig import setup_from
from tests.tour import HOPPER, NO_PANEL

ONE_OF_EACH_KIND = (
    "joker-poker",
    "triple-play",
    "blackjack",
    "higher-or-lower",
    "five-card-draw",
    "three-card",
)


@pytest.fixture
def last_deal(monkeypatch):
    """The grid and the cards of the latest frame."""
    seen, draw = {}, dealing.draw

    def watched(canvas, shown, spots_on):
        seen.update(grid=canvas.grid, spots=spots_on(shown.view.table))
        draw(canvas, shown, spots_on)

    monkeypatch.setattr(dealing, "draw", watched)
    return seen


def index_of(spot):
    """The strip that bears the rank and suit, less a unit for rounding."""
    width = spot.height * cards.INDEX_WIDTH / cards.HEIGHT
    return pygame.FRect(spot.box.topleft, (width, spot.height / 2)).inflate(-2, -2)


@pytest.mark.parametrize("size", ["400x240", "400x300", "270x480", "360x480", "400x470"])
def test_the_cards_of_extreme_rounds_stay_on_screen_and_can_be_read(make_rig, last_deal, size):
    rig = make_rig(extremes.TOML, size, screen=NO_PANEL).insert(9_999_999)
    for play in extremes.ROUNDS:
        play(rig.cabinet)
        rig.show(())
        shown, spots = rig.cabinet.shown, last_deal["spots"]
        hands = filter(None, [shown["dealer"], *shown["hands"]])
        assert sorted(str(s.card) for s in spots) == sorted(c for h in hands for c in h["cards"])
        above_the_bar = pygame.FRect((0, 0), last_deal["grid"].bottom_bar.topright)
        assert all(above_the_bar.contains(spot.box) for spot in spots), play
        assert not any(index_of(a).colliderect(b.box) for a, b in combinations(spots, 2)), play


@pytest.mark.parametrize("game", ONE_OF_EACH_KIND)
def test_attract_mode_shows_a_demo_and_the_pays(make_rig, last_deal, monkeypatch, game):
    monkeypatch.setattr(attract, "TITLE_SECONDS", attract.PLAN_DEMOS_AFTER + 0.5)
    pages, page = [], help_pages.page
    monkeypatch.setattr(help_pages, "page", lambda *given: pages.append(given[1]) or page(*given))
    rig = make_rig(f'[cabinet]\ngames = ["{game}"]', "320x240", screen=NO_PANEL)
    faces = set()
    for _ in range(60):
        faces |= {spot.card for spot in last_deal.get("spots", ()) if spot.card}
        if not pages:
            rig.wait(1)
    assert len(faces) >= 4
    assert {shown.name for shown in pages} == {game}


def test_every_kind_of_game_has_its_demo_tried():
    games = setup_from().games
    assert {games[name].kind for name in ONE_OF_EACH_KIND} == {g.kind for g in games.values()}


def test_a_double_up_initials_game_over_and_the_high_scores_each_have_a_picture(
    make_rig, monkeypatch
):
    monkeypatch.setattr(attract, "DEMO_ROUNDS", 0)
    rig = make_rig("[cabinet]\nfree_play = true", "320x240", "jacks-or-better", NO_PANEL)
    rig.stack("Js Jd Jc 7h 9s 3d 4d").press("deal", "hold1", "hold2", "hold3", "draw")
    rig.stack("5c Kd 2c 3c 4c")
    presses = ("hold5", "hold3", "hold2", "cash_out", "hold3", "deal", "deal", "deal")
    pictures = [rig.press(button).settle().pixels for button in presses]
    rig.cabinet.idle()
    pictures.append(rig.show().wait(attract.TITLE_SECONDS + 1).pixels)
    pictures.append(rig.wait(attract.PAYS_SECONDS).pixels)
    assert len(set(pictures)) == len(pictures)
    assert rig.wait(1).pixels == pictures[-1]  # the table, since the marquee never keeps still


def test_a_themed_deck_shows_the_builders_picture(make_rig, last_deal, tmp_path):
    for number, colour in enumerate(("cyan", "magenta", "green"), 1):
        picture = pygame.Surface((50, 70))
        picture.fill(colour)
        pygame.image.save(picture, tmp_path / f"{number}.png")
    toml = f"[games.higher-or-lower]\ndeck = 3\ncalls = 2\npictures = '{tmp_path}'"
    rig = make_rig(toml, "480x270", "higher-or-lower", NO_PANEL)
    rig.insert(1).stack("2").press("deal").settle()
    [centre] = [spot.centre for spot in last_deal["spots"] if spot.card]
    pixel = pygame.Vector2(centre) * rig.picture.width / last_deal["grid"].width
    assert rig.picture.get_at(pixel)[:3] == pytest.approx((255, 0, 255), abs=4)


def test_the_hole_card_leaves_no_trace_until_it_turns(make_rig):
    def film(hole):
        rig = make_rig(size="320x240", game="blackjack", screen=NO_PANEL).insert(5)
        rig.stack(f"{hole} Ts 9d 9h").press("deal")
        frames = [rig.wait(0.3).pixels for _ in range(12)]
        frames.append(rig.press("stay").wait(0.05).pixels)
        return frames, rig.settle().pixels

    (losing, lost), (winning, won) = film("Ac"), film("8c")
    assert len(set(losing[:3])) == 3  # the shuffle moves
    assert losing == winning
    assert lost != won


def test_coins_fall_while_the_hopper_pays_and_a_held_payout_is_still(make_rig):
    rig = make_rig(HOPPER, "320x240", "jacks-or-better", NO_PANEL).insert(80)
    cabinet = rig.play("cash_out").cabinet.give(HopperRead(7, 0))
    rig.coins_falling = 3
    assert rig.show().pixels != rig.wait(0.1).pixels
    cabinet.give(BatchDoubtful(cabinet.state.payout.batch.number, "The hopper was reset."))
    assert cabinet.view.receipt.stage is PayoutStage.HELD
    assert rig.show().due >= rig.now + SECONDS_TO_NOTICE  # when its keys light
    assert rig.skip(60).due == math.inf
