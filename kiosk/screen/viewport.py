"""The upright picture that scenes draw, and where it lies on a turned or overscanning display."""

import pygame
from pygame import Rect, Surface

from kiosk.screen.art.image import Point


class Viewport:
    def __init__(self, display: Surface, rotation: int, margin: int) -> None:
        """`rotation` is degrees clockwise, and `margin` a percentage of each side."""
        self._display = display
        self._rotation = rotation
        border = (2 * (side * margin // 100) for side in display.size)
        self._place = display.get_rect().inflate([-side for side in border])
        if margin:
            display.fill("black")
            pygame.display.flip()
        if rotation:
            across, down = self._place.size
            self.surface = Surface((down, across) if rotation % 180 else (across, down), 0, display)
        else:
            self.surface = display.subsurface(self._place) if margin else display

    def send(self, patches: list[Rect]) -> None:
        """Puts these parts of the picture on show."""
        places = [self._on_display(patch) for patch in patches]
        if self._rotation:
            for patch, place in zip(patches, places, strict=True):
                part = self.surface.subsurface(patch)
                self._display.blit(pygame.transform.rotate(part, -self._rotation), place)
        pygame.display.update(places)

    def point_under(self, touch: Point) -> Point:
        x, y = touch[0] - self._place.x, touch[1] - self._place.y
        across, down = self._place.size
        for _ in range(self._rotation // 90):
            x, y, across, down = y, across - 1 - x, down, across
        return x, y

    def _on_display(self, patch: Rect) -> Rect:
        across, down = self.surface.size
        for _ in range(self._rotation // 90):
            patch, across, down = Rect(down - patch.bottom, patch.x, patch.h, patch.w), down, across
        return patch.move(self._place.topleft)
