"""Draws a plug-in's scene where nobody sees it. Importing this loads pygame."""

import os
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from kiosk.cabinet.view import View
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.clock import Clock
from kiosk.screen.grid import HEIGHT, WIDTH, Grid, scale_to_fit
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.window import DRIVER, Window
from kiosk.settings.model import Settings
from kiosk.settings.screen import ScreenSettings

SIZE = 640, 360


def draw(scene: type[Scene[Any]], views: Iterable[View], settings: Settings) -> None:
    """Raises whatever the scene does."""
    os.environ[DRIVER] = "dummy"  # a running cabinet has the real screen
    with closing(Window("", ScreenSettings(size=SIZE, fullscreen=False), 0, may_be_unseen=True)):
        for view in views:
            canvas = Canvas(Pen(scale_to_fit(SIZE)), Grid(WIDTH, HEIGHT), Clock(0), settings)
            scene(view.game_on_table).draw(canvas, Shown(view))
