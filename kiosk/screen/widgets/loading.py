"""The bar that a slow start shows."""

import time
from collections.abc import Callable, Sequence

import pygame
from pygame import Rect, Surface

from kiosk.screen.art.palette import AMBER, NAVY, NIGHT
from kiosk.screen.picture import Picture

TIMEOUT_SECONDS = 0.5
REDRAW_SECONDS = 0.2  # to show the bar takes longer than a step whose picture is on disk
_PROCESS_STARTED = time.monotonic() - time.process_time()


def run(picture: Picture, steps: Sequence[Callable[[], object]]) -> None:
    due = _PROCESS_STARTED + TIMEOUT_SECONDS
    for done, step in enumerate(steps):
        if time.monotonic() > due:
            _draw_bar(picture.surface, (done + 1) / (len(steps) + 1))
            picture.send([picture.surface.get_rect()])
            due = time.monotonic() + REDRAW_SECONDS
        step()


def _draw_bar(window: Surface, share: float) -> None:
    track = Rect(0, 0, window.width // 3, max(6, window.width // 100))
    track.center = window.get_rect().center
    window.fill(NIGHT)
    pygame.draw.rect(window, NAVY, track, border_radius=track.h)
    filled = Rect(track.topleft, (round(track.w * share), track.h))
    pygame.draw.rect(window, AMBER, filled, border_radius=track.h)
