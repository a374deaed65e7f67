"""Given idle moments, the slow pictures are made before the press that needs them."""

import math

import pytest

from kiosk.screen import prefetcher
from kiosk.screen.art.image_cache import ImageCache, OutOfRoom, image_cache
from kiosk.screen.art.interruption import OutOfTime
from kiosk.screen.art.pen import Pen

NO_PANEL = "mock_panel = false"
SLOW = {"backdrop", "felt", "rays", "fan", "placard", "_board", "_page_image", "_tile", "_receipt"}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(prefetcher, "SLICE_SECONDS", math.inf)


def linger(rig):
    rig.settle()
    rig.screen._renderer.prefetcher.work(rig.now + 1, rig.now + 99, lambda: False)
    return rig


def made_by(act):
    before = set(image_cache._pictures)
    act()
    return {key[0].__name__ for key in image_cache._pictures.keys() - before}


def test_no_scene_is_first_drawn_at_the_press_that_opens_it(make_rig):
    rig = linger(make_rig(size="480x270", screen=NO_PANEL))
    assert not SLOW & made_by(lambda: rig.insert(50))
    linger(rig)
    assert not SLOW & made_by(lambda: rig.play("bet"))
    for label in ("Help", "Pays", "Back", "Games", "Blackjack", "Blackjack"):
        linger(rig)
        assert not SLOW & made_by(lambda: rig.choose(label)), label  # noqa: B023
    linger(rig)
    assert not SLOW & made_by(lambda: rig.play("cash_out"))


def test_double_up_and_the_jackpot_are_ready_in_time(make_rig):
    rig = make_rig("", "480x270", "jacks-or-better", NO_PANEL).insert(50)
    holds = [f"hold{place}" for place in range(1, 6)]
    linger(rig.stack("Ks Kd Kc 4h 4s").play("deal", *holds, "draw"))
    assert not SLOW & made_by(lambda: rig.choose("Double up"))
    rig.cabinet.finish_round()
    rig.stack("Ts Js Qs Ks As").play("max_bet", *holds).begin("draw").skip(0.3).skip(0.01)
    assert not SLOW & made_by(lambda: rig.skip(2))
    assert rig.screen._playback.busy


def test_prefetching_shows_nothing_and_changes_nothing(rig):
    pixels, state, lit = rig.settle().pixels, rig.cabinet.state, rig.lit
    assert "_page_image" in {key[0].__name__ for key in linger(rig) and image_cache._pictures}
    assert (rig.pixels, rig.cabinet.state, rig.lit) == (pixels, state, lit)


@pytest.mark.usefixtures("display")
@pytest.mark.parametrize(("until", "stop", "made"), [(0, OutOfTime, 1), (math.inf, OutOfRoom, 9)])
def test_prefetching_stops_in_time_and_drops_nothing_that_is_wanted(until, stop, made):
    small = ImageCache()
    small.budget = 10 * 400
    with pytest.raises(stop), small.prefetching(until, set()):
        for number in range(20):
            small.fetch(number, lambda: Pen(1).blank((10, 10)))
    assert list(small._pictures) == list(range(made))


def test_the_first_hold_is_ready_by_the_end_of_the_deal(make_rig):
    rig = make_rig("", "480x270", "jacks-or-better", NO_PANEL).insert(5)
    image_cache.reset(0)
    rig.press("deal").screen._renderer.prefetcher.work(rig.now, rig.now + 99, lambda: False)
    assert "_tagged_frame" in {key[0].__name__ for key in image_cache._pictures}


def test_both_pictures_of_a_blinking_row_are_kept_from_being_pushed_out(make_rig):
    rig = make_rig("", "480x270", "jacks-or-better", NO_PANEL).insert(5)
    rig.stack("Js Jd 2c 7h 9s 3d 4d Kc").play("deal", "hold1", "hold2", "draw").wait(0.5)
    markers = [p.surface for key, p in image_cache._pictures.items() if "marker" in key[0].__name__]
    assert len(markers) == 2 and set(markers) <= rig.screen._renderer.prefetcher._wanted
