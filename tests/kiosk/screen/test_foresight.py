"""Given idle moments, the slow pictures are made before the press that needs them."""

import math

import pytest

from kiosk.screen import prefetcher
from kiosk.screen.art.cache import Gallery, OutOfRoom, OutOfTime, gallery
from kiosk.screen.art.pen import Pen

NO_PANEL = "mock_panel = false"
SLOW = {"backdrop", "felt", "rays", "fan", "placard", "_board", "_sheet", "_tile", "_slip"}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(prefetcher, "SLICE_SECONDS", math.inf)


def linger(arcade):
    arcade.settle()
    arcade.screen._prefetcher.work(arcade.now + 1)
    return arcade


def made_by(act):
    before = set(gallery._pictures)
    act()
    return {key[0].__name__ for key in gallery._pictures.keys() - before}


def test_no_scene_is_first_drawn_at_the_press_that_opens_it(make_arcade):
    arcade = linger(make_arcade(size="480x270", screen=NO_PANEL))
    assert not SLOW & made_by(lambda: arcade.insert(50))
    linger(arcade)
    assert not SLOW & made_by(lambda: arcade.play("bet"))
    for label in ("Help", "Pays", "Back", "Games", "Blackjack", "Blackjack"):
        linger(arcade)
        assert not SLOW & made_by(lambda: arcade.choose(label)), label  # noqa: B023
    linger(arcade)
    assert not SLOW & made_by(lambda: arcade.play("cash_out"))


def test_double_up_and_the_jackpot_are_ready_in_time(make_arcade):
    arcade = make_arcade("", "480x270", "jacks-or-better", NO_PANEL).insert(50)
    holds = [f"hold{place}" for place in range(1, 6)]
    linger(arcade.stack("Ks Kd Kc 4h 4s").play("deal", *holds, "draw"))
    assert not SLOW & made_by(lambda: arcade.choose("Double up"))
    arcade.cabinet.finish_round()
    arcade.stack("Ts Js Qs Ks As").play("max_bet", *holds).begin("draw").skip(0.3).skip(0.01)
    assert not SLOW & made_by(lambda: arcade.skip(2))
    assert arcade.screen._playback.busy


def test_looking_ahead_shows_nothing_and_changes_nothing(arcade):
    pixels, state, lit = arcade.settle().pixels, arcade.cabinet.state, arcade.lit
    assert "_sheet" in {key[0].__name__ for key in linger(arcade) and gallery._pictures}
    assert (arcade.pixels, arcade.cabinet.state, arcade.lit) == (pixels, state, lit)


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize(("until", "stop", "made"), [(0, OutOfTime, 1), (math.inf, OutOfRoom, 9)])
def test_working_ahead_stops_in_time_and_drops_nothing_that_is_wanted(until, stop, made):
    small = Gallery()
    small.budget = 10 * 400
    with pytest.raises(stop), small.working_ahead(until, set()):
        for number in range(20):
            small.fetch(number, lambda: Pen(1).blank((10, 10)))
    assert list(small._pictures) == list(range(made))
