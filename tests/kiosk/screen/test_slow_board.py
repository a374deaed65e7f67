"""What a board that cannot keep up leaves out."""

import itertools
import time

import pytest

from kiosk.screen import frame_rate
from kiosk.screen.art.image_cache import cached, image_cache
from kiosk.screen.art.pen import Pen
from kiosk.screen.clock import Clock
from kiosk.screen.frame_rate import FrameRate
from tests.rig import EVERY_GAME
from tests.screen_rig import ScreenRig


@pytest.fixture
def slow(monkeypatch):
    """Every look at the clock takes 5 ms."""
    monkeypatch.setattr(ScreenRig, "adapts", True)
    monkeypatch.setattr("time.monotonic", itertools.count(step=0.005).__next__)


def filled_in(rig):
    while rig.screen._renderer.prefetcher.has_gaps:
        rig.wait(0)
    return rig.pixels


@pytest.mark.parametrize("game", [EVERY_GAME[0], "blackjack", *EVERY_GAME[-3:]])
def test_a_new_scene_is_answered_at_once_and_then_filled_in(slow, make_rig, game):
    rig = make_rig(size="320x240", game=game).insert(5)
    filled_in(rig)
    for label in ("Help", "Back", "Games"):
        image_cache.reset(320 * 240)
        before, first = rig.pixels, rig.choose(label).pixels
        assert rig.screen._renderer.prefetcher.has_gaps
        whole = filled_in(rig)
        assert before != first != whole
        rig.screen._renderer._adapts = False
        assert rig.show(()).pixels == whole
        rig.screen._renderer._adapts = True


def test_a_scene_that_asks_for_every_frame_is_filled_in_too(slow, make_rig):
    rig = make_rig(size="320x240", game="jacks-or-better").insert(5)
    filled_in(rig)
    rig.choose("Games")
    for _ in range(100):
        rig.screen._due = min(rig.screen._due, rig.now)  # a frame is always overdue
        rig.wait(0)
    assert not rig.screen._renderer.prefetcher.has_gaps


def test_no_press_acts_on_a_scene_that_has_yet_to_be_seen(slow, make_rig):
    rig = make_rig(size="320x240", game="jacks-or-better").insert(5)
    filled_in(rig)
    rig.choose("Games")
    assert rig.screen.admit("hold1", rig.now + 9) is None
    filled_in(rig)
    assert rig.screen.admit("hold1", rig.now + 9)


def test_a_picture_made_ahead_of_need_is_given_up_for_a_press(make_rig):
    rig = make_rig(size="320x240", game="jacks-or-better").insert(5)
    made = set(image_cache._pictures)
    rig.screen._renderer.prefetcher.work(rig.now + 1, rig.now + 99, lambda: True)
    assert not [key for key in set(image_cache._pictures) - made if "card" in key[0].__name__]
    rig.screen._renderer.prefetcher.work(rig.now + 1, rig.now + 99, lambda: False)
    assert [key for key in set(image_cache._pictures) - made if "card" in key[0].__name__]


def test_effects_thin_after_slow_frames_and_come_back():
    rate, moving, still = FrameRate(), Clock(0, 0.01), Clock(0)

    def after(frames, seconds, clock=moving):
        for _ in range(frames):
            rate.note(seconds, clock)
        return rate.effects

    assert after(99, 0.5, still) == after(3, 0.03) == after(99, 0.017) == 1
    assert (after(4, 0.03), after(99, 0.03)) == (0.5, 0.25)
    assert (after(frame_rate.QUICK_FRAMES, 0.01), after(9999, 0.01)) == (0.5, 1)


def test_thinned_effects_have_fewer_coins(make_rig):
    def sprites(effects):
        rig = make_rig(size="320x240", game="jacks-or-better").insert(5).stack("9s 9d 9h 9c 2h")
        rig.screen._renderer._frame_rate.effects = effects
        rig.play("deal", "hold1", "hold2", "hold3", "hold4").begin("draw").wait(2)
        return len(rig.screen._renderer._compositor._shown)

    assert 25 <= sprites(1) - sprites(0.25) <= 30


def test_a_picture_that_has_always_been_too_slow_is_not_begun_in_a_frame(slow, display):
    begun = []

    @cached
    def picture(pen, side):
        begun.append(side)
        return pen.blank((side, side))

    picture(Pen(1), 8)  # which takes 5 ms
    for side, seconds in (9, 0.008), (10, 0.1):
        with image_cache.by(time.monotonic() + seconds):
            picture(Pen(1), side)
    assert begun == [8, 10]
