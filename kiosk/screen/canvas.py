"""What a scene draws on. It only collects sprites and touch targets, in grid units."""

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from pygame import FRect, Rect

from kiosk.screen.art.image import Anchor, Image
from kiosk.screen.art.lettering import label
from kiosk.screen.art.pen import Pen
from kiosk.screen.art.scenery import backdrop, own_backdrop
from kiosk.screen.clock import Clock
from kiosk.screen.compositor import OPAQUE, Sprite
from kiosk.screen.grid import Grid
from kiosk.screen.theme import Fill, Stops, Theme
from kiosk.settings.model import Settings


@dataclass
class Canvas:
    """One frame, on a grid of at least 1920 by 1080. An anchor is such as `center=(x, y)`."""

    pen: Pen
    grid: Grid
    clock: Clock
    settings: Settings
    top: float = 0  # where the grid starts in the window
    sprites: list[Sprite] = field(default_factory=list)
    targets: list[tuple[Rect, str]] = field(default_factory=list)
    card_heights: set[float] = field(default_factory=set)  # faces worth making ahead of need
    message_top: float | None = None  # of the message line, once it has been drawn
    flying: list[Sprite] | None = None  # for a GPU to lay over the rest. None if there is none
    effects: float = 1  # the share of them that this computer has time for
    kept: dict[Hashable, object] | None = None  # layers, while they last through an animation

    @property
    def theme(self) -> Theme:
        return self.pen.theme

    @property
    def calm(self) -> bool:
        """Whether the owner has asked for reduced motion."""
        return self.settings.screen.reduced_motion

    def unseen(self, now: float) -> "Canvas":
        """A blank one like it, for that moment."""
        blank = Canvas(self.pen, self.grid, Clock(now), self.settings, self.top)
        blank.card_heights, blank.effects = self.card_heights, self.effects
        return blank

    def put(self, image: Image, opacity: float = 1, **anchor: Anchor) -> FRect:
        box, scale = image.at(**anchor), self.pen.scale
        if opacity > 0:
            x, y = round(box.x * scale), round((box.y + self.top) * scale)
            self.sprites.append(Sprite(image.surface, x, y, round(opacity * OPAQUE)))
        return box

    def snapped_top(self, y: float) -> float:
        """The nearest height on the grid at which a row of the window's pixels begins."""
        return self.pen.snapped(y + self.top) - self.top

    def fly(self, image: Image, **anchor: Anchor) -> None:
        """Puts something that moves with every frame, and may lie over all else in the game."""
        self.put(image, 1, **anchor)
        if self.flying is not None:
            self.flying.append(self.sprites.pop())

    def fill(self, image: Image, opacity: float = 1) -> None:
        self.put(image, opacity, topleft=(0, 0))

    def backdrop(self, colours: Stops = ()) -> None:
        """Fills the screen with a gradient, from the centre outwards, under a faint texture.

        An owner's picture takes the place of the games' usual ones.
        """
        theme = self.theme
        usual = (), theme.main_backdrop, theme.novelty_backdrop, theme.ladder_backdrop
        picture = own_backdrop(self.pen, self.grid.size) if colours in usual else None
        self.fill(picture or backdrop(self.pen, self.grid.size, colours or theme.main_backdrop))

    def write(
        self, words: str, size: float, colour: Fill = "", width: float = math.inf, **anchor: Anchor
    ) -> FRect:
        """Puts one line of words, translated, and shrunk if it is wider than `width`."""
        return self.put(label(self.pen, words, size, colour, width=width), 1, **anchor)

    @contextmanager
    def between(self, top: float, bottom: float) -> Iterator[None]:
        """Whatever is put meanwhile is cut off at these two heights."""
        first = len(self.sprites)
        start, end = (round((y + self.top) * self.pen.scale) for y in (top, bottom))
        yield
        uncut = self.sprites[first:]
        del self.sprites[first:]
        for sprite in uncut:
            whole = sprite.y, sprite.y + sprite.surface.height
            rows = max(start, whole[0]), min(end, whole[1])
            if rows[0] < rows[1]:
                self.sprites.append(sprite if rows == whole else sprite._replace(rows=rows))

    def touchable(self, box: FRect, action: str) -> None:
        """A click or touch here is the same as this button or key."""
        self.targets.append((self._in_pixels(box), action))

    @property
    def window_area(self) -> Rect:
        """The part of the window that the grid covers."""
        return self._in_pixels(FRect((0, 0), self.grid.size))

    def _in_pixels(self, box: FRect) -> Rect:
        sides = box.x, box.y + self.top, box.w, box.h
        return Rect([round(side * self.pen.scale) for side in sides])


DrawStep = Callable[[Canvas], object]  # drawn only for the pictures that it makes
