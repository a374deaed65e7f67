"""The upright picture that scenes draw, and where it lies on a turned or overscanning display."""

from collections.abc import Sequence

import pygame
from pygame import Rect, Surface

from kiosk.screen.art.image import Point
from kiosk.screen.compositor import Sprite
from kiosk.screen.uploader import Uploader


class Viewport:
    def __init__(self, display: Surface, rotation: int, margin: int) -> None:
        """`rotation` is degrees clockwise, and `margin` a percentage of each side."""
        self._display = display
        self._uploader = Uploader(display)
        self._rotation = rotation
        self._warm = False
        self._flying: Sequence[Sprite] = ()
        self._turned: dict[Surface, Surface] = {}  # those that fly, as the display needs them
        border = (2 * (side * margin // 100) for side in display.size)
        self._place = display.get_rect().inflate([-side for side in border])
        if margin:
            display.fill("black")
            self._uploader.send([display.get_rect()], (), self._place)
        if rotation:
            across, down = self._place.size
            self.surface = Surface((down, across) if rotation % 180 else (across, down), 0, display)
        else:
            self.surface = display.subsurface(self._place) if margin else display

    @property
    def has_gpu(self) -> bool:
        return self._uploader.has_gpu

    def send(
        self, patches: list[Rect], flying: Sequence[Sprite] = (), within: Rect | None = None
    ) -> None:
        """Puts these parts of the picture on show, and with a GPU, `flying` over it."""
        if not patches and flying == self._flying:
            return
        self._flying, self._turned = flying, self._turned if flying else {}
        places = [self._on_display(patch) for patch in patches]
        if self._rotation:
            for patch, place in zip(patches, places, strict=True):
                part = self.surface.subsurface(patch)
                self._display.blit(pygame.transform.rotate(part, -self._rotation), place)
        over = [(each.surface, each.box) for each in flying]
        if self.surface is not self._display:
            over = [(self._upright(picture), self._on_display(box)) for picture, box in over]
        self._uploader.send(places, over, self._on_display(within) if within else self._place)

    def warm_up(self) -> None:
        """Flies something clear, once: a GPU compiles a program for that, which takes frames."""
        if self.has_gpu and not self._warm and not self._flying:
            self._warm, clear = True, Surface((64, 64), pygame.SRCALPHA)
            self.send([], [Sprite(clear, 0, 0), Sprite(clear, 0, -32)], Rect(0, 0, 99, 99))
            self.send([])

    def close(self) -> None:
        self._uploader.close()

    def point_under(self, touch: Point) -> Point:
        x, y = touch[0] - self._place.x, touch[1] - self._place.y
        across, down = self._place.size
        for _ in range(self._rotation // 90):
            x, y, across, down = y, across - 1 - x, down, across
        return x, y

    def _upright(self, picture: Surface) -> Surface:
        if self._rotation and picture not in self._turned:
            self._turned[picture] = pygame.transform.rotate(picture, -self._rotation)
        return self._turned.get(picture, picture)

    def _on_display(self, patch: Rect) -> Rect:
        across, down = self.surface.size
        for _ in range(self._rotation // 90):
            patch, across, down = Rect(down - patch.bottom, patch.x, patch.h, patch.w), down, across
        return patch.move(self._place.topleft)
