import pygame
import pytest

from tests.proofreader import Proofreader
from tests.screen_rig import Arcade


@pytest.fixture
def make_arcade():
    """There is one display, so making another arcade closes the one before."""
    made = []

    def make(*args, **options):
        if made:
            made.pop().screen.close()
        made.append(Arcade(*args, **options))
        return made[-1]

    yield make
    for arcade in made:
        arcade.screen.close()


@pytest.fixture
def arcade(make_arcade):
    return make_arcade(game="jacks-or-better").insert(100)


@pytest.fixture
def display():
    pygame.display.init()
    pygame.font.init()
    yield pygame.display.set_mode((320, 240))
    pygame.display.quit()


@pytest.fixture
def proofreader(monkeypatch):
    """Ask for it before any arcade."""
    return Proofreader(monkeypatch)
