"""The bar that a slow start shows."""

import time
from collections.abc import Callable, Sequence

import pygame
from pygame import Rect, Surface

from kiosk.screen.theme import Theme
from kiosk.screen.viewport import Viewport

TIMEOUT_SECONDS = 0.5
REDRAW_SECONDS = 0.2  # to show the bar takes longer than a step whose picture is on disk
_PROCESS_STARTED = time.monotonic() - time.process_time()


def run(viewport: Viewport, theme: Theme, steps: Sequence[Callable[[], object]]) -> None:
    due = _PROCESS_STARTED + TIMEOUT_SECONDS
    for done, step in enumerate(steps):
        if time.monotonic() > due:
            _draw_bar(viewport.surface, theme, (done + 1) / (len(steps) + 1))
            viewport.send([viewport.surface.get_rect()])
            due = time.monotonic() + REDRAW_SECONDS
        step()


def _draw_bar(window: Surface, theme: Theme, share: float) -> None:
    track = Rect(0, 0, window.width // 3, max(6, window.width // 100))
    track.center = window.get_rect().center
    window.fill(theme.background)
    pygame.draw.rect(window, theme.inset, track, border_radius=track.h)
    filled = Rect(track.topleft, (round(track.w * share), track.h))
    pygame.draw.rect(window, theme.accent, filled, border_radius=track.h)
