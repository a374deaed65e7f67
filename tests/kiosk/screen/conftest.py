import pygame
import pytest

from tests.proofreader import Proofreader
from tests.screen_rig import ScreenRig


@pytest.fixture
def make_rig():
    """There is one display, so making another rig closes the one before."""
    made = []

    def make(*args, **options):
        if made:
            made.pop().screen.close()
        made.append(ScreenRig(*args, **options))
        return made[-1]

    yield make
    for rig in made:
        rig.screen.close()


@pytest.fixture
def rig(make_rig):
    return make_rig(game="jacks-or-better").insert(100)


@pytest.fixture
def display():
    pygame.display.init()
    pygame.font.init()
    yield pygame.display.set_mode((320, 240))
    pygame.display.quit()


@pytest.fixture
def proofreader(monkeypatch):
    """Ask for it before any rig."""
    return Proofreader(monkeypatch)
