import math

import pygame
import pytest

from hardware.signals import Coin, Pressed, Released
from kiosk.errors import InputError
from kiosk.screen.art.image_cache import image_cache
from kiosk.screen.clock import FRAME_SECONDS
from kiosk.screen.compositor import Compositor
from kiosk.screen.widgets import celebration
from tests.rig import EVERY_GAME
from tests.tour import NO_PANEL


def brightness(rig, area=None):
    return sum(pygame.transform.average_color(rig.picture, area or rig.picture.get_rect())[:3])


def redrawn(rig):
    rig.send(pygame.WINDOWEXPOSED)
    return rig.wait(0).pixels


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_game_shows_its_round_help_and_lobby(make_rig, game):
    rig = make_rig(game=game, size="480x360").insert(100)
    pictures = [rig.pixels, rig.press("deal").settle().pixels]
    rig.cabinet.finish_round()
    pictures.append(rig.show().settle().pixels)
    for label in ("Help", "Pays", "Back", "Games"):
        rig.cabinet.choose(label)
        if label != "Back":
            pictures.append(rig.show().pixels)
    assert len(set(pictures)) >= len(pictures) - 1  # a round can be over as soon as it is dealt


@pytest.mark.parametrize("size", ["800x480", "1024x768", "1280x1024", "540x960", "1720x720"])
def test_any_shape_of_screen_is_filled(make_rig, size):
    rig = make_rig(size=size, screen=NO_PANEL)
    for _ in ("attract", "play"):
        width, height = rig.picture.size
        assert f"{width}x{height}" == size
        for corner in ((0, 0), (width - 1, 0), (0, height - 1), (width - 1, height - 1)):
            assert rig.picture.get_at(corner) != pygame.Color("black")
        rig.insert(5)


def test_drawing_only_what_changed_gives_the_same_picture_as_drawing_it_all(rig):
    rig.stack("Ts Js Qs Ks 2d As").press("max_bet", "hold1", "hold2", "hold3", "hold4", "draw")
    for _ in range(14):
        assert rig.wait(0.27).pixels == redrawn(rig)


@pytest.fixture
def jackpot(make_rig):
    """At the moment when it begins to open."""
    rig = make_rig("", "480x270", "jacks-or-better", NO_PANEL).insert(5)
    holds = [f"hold{place}" for place in range(1, 6)]
    rig.stack("Ts Js Qs Ks As").play("max_bet", *holds).begin("draw").skip(0.3).skip(0.01)
    return rig.skip(rig.screen._playback._count.start + celebration.JACKPOT_DELAY - rig.now)


@pytest.mark.parametrize("down", [0.2, 0.45, 0.97])
def test_a_touch_on_a_jackpot_skips_it_and_does_nothing_more(jackpot, down):
    state = jackpot.skip(4).cabinet.state
    assert jackpot.screen._playback.busy
    jackpot.click(0.85, down)
    assert not jackpot.screen._playback.busy and jackpot.cabinet.state == state


def test_a_jackpot_opens_by_repainting_strips_and_leaves_no_table_under_it(jackpot):
    rig, shares = jackpot, []
    for _ in range(round(celebration.PARTING_SECONDS / FRAME_SECONDS) - 1):
        before = rig.screen._renderer._compositor._shown
        assert rig.skip(FRAME_SECONDS).pixels == redrawn(rig)
        compositor = Compositor(rig.picture.copy())
        compositor.present(before)
        patches = compositor.present(rig.screen._renderer._compositor._shown)
        shares.append(sum(patch.w * patch.h for patch in patches) / (480 * 270))
    assert 0 < min(shares) <= max(shares) < 0.5
    assert sum(sprite.solid for sprite in rig.skip(0.1).screen._renderer._compositor._shown) == 1


def test_a_still_screen_asks_for_no_frames(rig):
    assert rig.wait(5).due == math.inf


def test_the_winners_row_blinks_every_400_ms(rig):
    rig.stack("Js Jd 2c 7h 9s 3d 4d Kc").press("deal", "hold1", "hold2", "draw").settle()
    frames = [rig.pixels, rig.wait(0.4).pixels, rig.wait(0.4).pixels]
    assert frames[0] == frames[2] != frames[1]


def test_reduced_motion_has_no_blink(make_rig):
    rig = make_rig(game="jacks-or-better", screen="reduced_motion = true").insert(5)
    rig.stack("Js Jd 2c 7h 9s 3d 4d Kc").press("deal", "hold1", "hold2", "draw").settle()
    assert rig.due == math.inf


def test_lamps_follow_the_cards_and_then_the_cabinet(rig):
    assert rig.press("deal").lit == set()
    assert rig.wait(0.6).lit == {"hold1", "hold2"}
    assert rig.wait(2).lit == set(rig.cabinet.shown["lit"])


def test_attract_mode_chases_lamps_runs_its_sequence_and_then_goes_dark(make_rig):
    rig = make_rig(size="320x240", screen=f"{NO_PANEL}\nblank_after = 70")
    lamps, pictures = set(), set()
    for _ in range(34):
        lamps.add(frozenset(rig.wait(2).lit))
        pictures.add(rig.pixels)
    assert len(lamps) > 2
    assert len(pictures) > 12
    assert rig.cabinet.entries == []
    assert brightness(rig.wait(4)) == 0
    assert brightness(rig.tap("hit")) > 0
    assert image_cache.used <= image_cache.budget


def test_an_abandoned_round_dims_and_the_waking_press_does_nothing_more(rig):
    bright = brightness(rig.press("deal").settle())
    assert brightness(rig.wait(45)) < 0.7 * bright
    assert rig.pixels != rig.wait(3).pixels
    assert brightness(rig.tap("draw")) == bright
    assert rig.cabinet.shown["in_round"]


def test_a_pay_that_nobody_acknowledged_is_shown_after_a_restart(make_rig):
    rig = make_rig(screen=NO_PANEL).insert(7).press("cash_out")
    slip = pygame.Rect(0, 0, 640, 380)
    before = pygame.image.tobytes(rig.picture.subsurface(slip), "RGB")
    rig.cabinet.restart()
    assert pygame.image.tobytes(rig.show(()).picture.subsurface(slip), "RGB") == before


def test_a_fault_is_shown_until_it_is_mended(rig):
    clear, strip = rig.pixels, pygame.Rect(0, 0, 640, 20)
    dark = brightness(rig, strip)
    rig.faults = ("Coin acceptor is unplugged.",)
    assert brightness(rig.show(()), strip) > 2 * dark
    rig.faults = ()
    assert rig.show(()).pixels == clear


def test_long_names_and_large_sums_are_drawn(make_rig):
    toml = f'[cabinet]\nname = "{"Ж<&W" * 20}"\ncurrency = "EUR"\ncredit_value = "0.25"'
    rig = make_rig(toml)
    assert len({rig.pixels, rig.insert(9_999_999).pixels, rig.press("cash_out").pixels}) == 3


@pytest.mark.parametrize(
    ("key", "signal"),
    [
        *((pygame.K_1, Pressed("hold1")), (pygame.K_KP5, Pressed("hold5"))),
        *((pygame.K_SPACE, Pressed("deal")), (pygame.K_h, Pressed("hit"))),
        *((pygame.K_s, Pressed("stay")), (pygame.K_b, Pressed("bet"))),
        *((pygame.K_m, Pressed("max_bet")), (pygame.K_c, Pressed("cash_out"))),
        *((pygame.K_F2, Pressed("service")), (pygame.K_i, Coin("mock", 5))),
    ],
)
def test_keys(rig, key, signal):
    assert rig.send(pygame.KEYDOWN, key=key) == [signal]


def test_keys_can_be_remapped(make_rig):
    rig = make_rig('[keys]\ndeal = "left ctrl"')
    assert rig.send(pygame.KEYDOWN, key=pygame.K_SPACE) == []
    assert rig.send(pygame.KEYDOWN, key=pygame.K_LCTRL) == [Pressed("deal")]
    assert rig.send(pygame.KEYUP, key=pygame.K_LCTRL) == [Released("deal")]


def test_the_coin_key_gives_nothing_where_mock_money_is_refused(make_rig):
    assert make_rig(coin_key=False).send(pygame.KEYDOWN, key=pygame.K_i) == []


def test_a_hand_is_played_by_mouse_on_the_panel_the_cards_and_the_soft_keys(make_rig):
    rig = make_rig().stack("Js Jd Jc 7h 9s 3d 4d")
    assert rig.click(0.11, 0.94) == [Coin("mock", 5)]
    rig.settle().click(0.86, 0.94)
    rig.settle().click(0.14, 0.58)
    rig.click(0.32, 0.84)
    rig.click(0.5, 0.89)
    rig.click(0.86, 0.94)
    assert rig.cabinet.shown["hands"] == [
        {"cards": ["Js", "Jd", "Jc", "3d", "4d"], "held": [1, 2, 3], "result": "three-of-a-kind"}
    ]


def test_closing_the_window_stops_the_cabinet(rig):
    rig.send(pygame.QUIT)
    assert not rig.running


def test_a_screenshot_is_a_png_whatever_its_name_and_a_bad_path_is_explained(rig, tmp_path):
    rig.screen.screenshot(tmp_path / "hand.jpg")
    assert (tmp_path / "hand.jpg").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(InputError, match=r"cannot save .*missing"):
        rig.screen.screenshot(tmp_path / "missing" / "hand.png")
