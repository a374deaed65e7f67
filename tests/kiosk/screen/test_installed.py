"""The screen as a real cabinet has it: turned, overscanning, missing, and with a keyboard."""

import pygame
import pytest
from msgspec.structs import replace

from hardware.signals import Fault, Mended, Pressed, Released, Touched, Wiring
from kiosk.buttons import Button
from kiosk.cabinet.view import SCREEN
from kiosk.errors import InputError
from kiosk.screen.screen import RETRY_SECONDS
from kiosk.settings.encoders import KEY_NAMES
from tests.tour import NO_PANEL


@pytest.fixture
def under_systemd(monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", "unused")


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_screen_with_a_margin_shows_the_same_picture_and_touches_match(
    make_arcade, rotation
):
    def held(arcade):
        return arcade.insert(5).stack("Js Jd 2c 7h 9s").play("deal")

    upright = held(make_arcade(size="360x270", game="jacks-or-better", screen=NO_PANEL))
    expected = pygame.transform.rotate(upright.play("hold1").picture, -rotation)
    size, screen = "300x400" if rotation % 180 else "400x300", f"{NO_PANEL}\nmargin = 5"
    arcade = held(make_arcade("", size, "jacks-or-better", f"{screen}\nrotation = {rotation}"))
    first_key = pygame.Vector2(-0.35, 0.47).rotate(rotation) * 0.9 + (0.5, 0.5)
    assert arcade.skip(5).click(*first_key)[0] == Pressed("hold1")
    whole = pygame.Surface(arcade.picture.size)
    whole.blit(expected, expected.get_rect(center=whole.get_rect().center))
    assert arcade.pixels == pygame.image.tobytes(whole, "RGB")


def test_a_missing_screen_is_waited_for(make_arcade, monkeypatch, under_systemd):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    arcade = make_arcade(game="jacks-or-better", mock=False).insert(5)
    assert arcade.poll() == [Fault(SCREEN, "No screen was found.")]
    assert arcade.running
    assert arcade.wait(10).due > arcade.now
    assert arcade.screen.admit(Button.DEAL, arcade.now) is None
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert arcade.wait(RETRY_SECONDS).poll() == [Mended(SCREEN)]
    assert arcade.press("deal").cabinet.shown["in_round"]


def test_on_a_laptop_a_missing_screen_is_an_error(make_arcade, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "no-such-driver")
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.setattr("hardware.board.is_raspberry_pi", lambda: False)
    with pytest.raises(InputError, match="no screen to draw on"):
        make_arcade()


def test_every_key_is_named_and_none_quits_resizes_or_gives_credit(make_arcade, under_systemd):
    arcade = make_arcade(size="320x240", screen="fullscreen = true", mock=False)
    for name in KEY_NAMES:
        presses = arcade.send(pygame.KEYDOWN, key=pygame.key.key_code(name))
        assert arcade.heard[0] == Touched(Wiring.KEY, name, True)
        assert all(isinstance(press, Pressed) and press.by_keyboard for press in presses)
        assert arcade.picture.get_flags() & pygame.FULLSCREEN
    arcade.send(pygame.KEYDOWN, key=pygame.K_ESCAPE)
    arcade.send(pygame.QUIT)
    assert arcade.running
    assert arcade.picture.get_flags() & pygame.FULLSCREEN
    assert arcade.cabinet.credits == 0


def test_keys_are_let_go_when_the_window_loses_focus(arcade):
    arcade.send(pygame.KEYDOWN, key=pygame.K_b)
    arcade.send(pygame.WINDOWFOCUSLOST)
    assert arcade.heard == [Touched(Wiring.KEY, "b", False), Released("bet")]


def test_new_settings_take_effect_at_once(proofreader, make_arcade):
    arcade = make_arcade(size="320x240", screen=NO_PANEL)
    assert "BLACKJACK" in proofreader.read()
    settings = arcade.settings_with(cabinet={"name": "Rex"})
    arcade.screen.configure(replace(settings, keys={"deal": "x"}, lobby=("deuces-wild",)))
    arcade.wait(0)
    assert {"Rex", "DEUCES WILD"} <= set(proofreader.read())
    assert arcade.send(pygame.KEYDOWN, key=pygame.K_x) == [Pressed("deal")]
