"""The size and renderer that each computer gets. The boot test tries both on KMSDRM itself."""

import os

import pygame
import pytest

from hardware import board
from kiosk.errors import InputError
from kiosk.screen.window import Window
from kiosk.settings.screen import ScreenSettings

PI_3, PI_4, ZERO = "Raspberry Pi 3 Model B Plus", "Raspberry Pi 4 Model B", "Raspberry Pi Zero 2 W"
SMALL = [(1280, 1024), (1280, 720), (1024, 768), (800, 600), (720, 400), (640, 480)]
TV = [(3840, 2160), (2560, 1440), (1920, 1080), (1680, 1050), (1366, 768), *SMALL]


@pytest.fixture
def open_window(monkeypatch, tmp_path):
    """Returns the size and the renderer of each mode that was asked of SDL."""
    monkeypatch.setattr(board, "MODEL_FILE", tmp_path / "model")
    monkeypatch.setattr(os, "environ", {"SDL_VIDEODRIVER": "dummy"})
    real_set_mode = pygame.display.set_mode

    def open_window(model, modes=TV, size=None, missing=()):
        asked = []

        def set_mode(size, flags):
            asked.append((size, os.environ.get("SDL_RENDER_DRIVER")))
            if asked[-1][1] in missing:
                raise pygame.error("Window framebuffer support not available")
            return real_set_mode((64, 48))

        board.MODEL_FILE.write_text(model)
        monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: modes[:1])
        monkeypatch.setattr(pygame.display, "list_modes", lambda: modes)
        monkeypatch.setattr(pygame.display, "set_mode", set_mode)
        Window("Rex", ScreenSettings(size, fullscreen=True), 0, may_be_unseen=True)
        return asked

    yield open_window
    pygame.display.quit()


@pytest.mark.parametrize(
    ("model", "modes", "size"),
    [
        (PI_4, TV, (1920, 1080)),
        ("Raspberry Pi 500", [(4096, 2160), *TV], (1920, 1080)),
        (PI_4, [(1920, 1200), *TV[2:]], (1680, 1050)),
        (PI_4, SMALL, (1280, 1024)),
        (PI_4, [(1080, 1920), *SMALL], (1080, 1920)),
        (PI_3, TV[2:], (1280, 720)),
        (ZERO, TV[2:], (1280, 720)),
        ("Raspberry Pi Compute Module 3 Plus", TV[2:], (1280, 720)),
        (PI_3, SMALL, (1024, 768)),
        (PI_3, [(800, 480)], (800, 480)),
        (PI_3, [(1920, 1080), (640, 480)], (1920, 1080)),
        ("a laptop", TV, (3840, 2160)),
    ],
)
def test_a_pi_takes_no_more_pixels_than_it_can_draw(open_window, model, modes, size):
    [(asked, _)] = open_window(model, modes)
    assert asked == size


def test_the_owners_size_is_obeyed(open_window):
    assert open_window(PI_3, size=(2560, 1440))[0][0] == (2560, 1440)


@pytest.mark.parametrize(
    ("model", "missing", "tried"),
    [
        (PI_4, (), ["opengles2"]),
        (PI_4, ("opengles2",), ["opengles2", None]),
        ("a laptop", (), [None]),
    ],
)
def test_a_pi_draws_with_opengles2_if_it_can(open_window, model, missing, tried):
    assert [renderer for _, renderer in open_window(model, missing=missing)] == tried
    assert pygame.display.get_surface()
    assert pygame.display.get_caption()[0] == "Rex"


def test_the_owners_renderer_is_obeyed(open_window):
    os.environ["SDL_RENDER_DRIVER"] = "opengl"
    assert open_window(PI_4) == [((1920, 1080), "opengl")]


def test_a_screen_that_opens_at_a_later_try_still_gets_opengles2(open_window):
    with pytest.raises(InputError, match="cannot open the screen"):
        open_window(PI_4, missing=("opengles2", None))
    assert open_window(PI_4) == [((1920, 1080), "opengles2")]
