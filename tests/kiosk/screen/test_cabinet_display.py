"""The screen as a real cabinet has it: turned, overscanning, missing, and with a keyboard."""

import pygame
import pytest
from msgspec.structs import replace

from hardware.controls import KEY_NAMES
from hardware.signals import Fault, Mended, Pressed, Released, SwitchChanged, Wiring
from kiosk.buttons import Button
from kiosk.cabinet.view import SCREEN
from kiosk.errors import InputError
from kiosk.screen.screen import RETRY_SECONDS
from tests.tour import NO_PANEL


@pytest.fixture
def under_systemd(monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", "unused")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_screen_with_a_margin_shows_the_same_picture_and_touches_match(make_rig, rotation):
    def held(rig):
        return rig.insert(5).stack("Js Jd 2c 7h 9s").play("deal")

    upright = held(make_rig(size="360x270", game="jacks-or-better", screen=NO_PANEL))
    expected = pygame.transform.rotate(upright.play("hold1").picture, -rotation)
    size, screen = "300x400" if rotation % 180 else "400x300", f"{NO_PANEL}\nmargin = 5"
    rig = held(make_rig("", size, "jacks-or-better", f"{screen}\nrotation = {rotation}"))
    first_key = pygame.Vector2(-0.35, 0.47).rotate(rotation) * 0.9 + (0.5, 0.5)
    assert rig.skip(5).click(*first_key)[0] == Pressed("hold1")
    whole = pygame.Surface(rig.picture.size)
    whole.blit(expected, expected.get_rect(center=whole.get_rect().center))
    assert rig.pixels == pygame.image.tobytes(whole, "RGB")


def test_a_missing_screen_is_waited_for(make_rig, monkeypatch, under_systemd):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    rig = make_rig(game="jacks-or-better", mock=False).insert(5)
    assert rig.poll() == [Fault(SCREEN, "No screen was found.")]
    assert rig.running
    assert rig.wait(10).due > rig.now
    assert rig.screen.admit(Button.DEAL, rig.now) is None
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert rig.wait(RETRY_SECONDS).poll() == [Mended(SCREEN)]
    assert rig.press("deal").cabinet.shown["in_round"]


def test_on_a_laptop_a_missing_screen_is_an_error(make_rig, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.setattr("hardware.board.is_raspberry_pi", lambda: False)
    with pytest.raises(InputError, match="no screen to draw on"):
        make_rig()


def test_every_key_is_named_and_none_quits_resizes_or_gives_credit(make_rig, under_systemd):
    rig = make_rig(size="320x240", screen="fullscreen = true", mock=False)
    for name in KEY_NAMES:
        presses = rig.send(pygame.KEYDOWN, key=pygame.key.key_code(name))
        assert rig.heard[0] == SwitchChanged(Wiring.KEY, name, True)
        assert all(isinstance(press, Pressed) and press.by_keyboard for press in presses)
        assert rig.picture.get_flags() & pygame.FULLSCREEN
    rig.send(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    rig.send(pygame.QUIT)
    assert rig.running
    assert rig.picture.get_flags() & pygame.FULLSCREEN
    assert rig.cabinet.credits == 0


def test_keys_are_let_go_when_the_window_loses_focus(rig):
    rig.send(pygame.KEYDOWN, key=pygame.K_b)
    rig.send(pygame.WINDOWFOCUSLOST)
    assert rig.heard == [SwitchChanged(Wiring.KEY, "b", False, at_rest=True), Released("bet")]


def test_new_settings_take_effect_at_once(proofreader, make_rig):
    rig = make_rig(size="320x240", screen=NO_PANEL)
    assert "BLACKJACK" in proofreader.read()
    settings = rig.settings_with(cabinet={"name": "Rex"})
    rig.screen.configure(replace(settings, keys={"deal": "x"}, lobby=("deuces-wild",)))
    rig.wait(0)
    assert {"Rex", "DEUCES WILD"} <= set(proofreader.read())
    assert rig.send(pygame.KEYDOWN, key=pygame.K_x) == [Pressed("deal")]
