"""The logical grid: at least 1920 by 1080 units, and larger one way to fill the screen."""

import math
from functools import cached_property

from msgspec import Struct
from pygame import FRect

from kiosk.buttons import HOLDS

WIDTH, HEIGHT = 1920, 1080
MARGIN, WIDEST_CONTENT = 114, 2300
GUTTER = 48
BOTTOM_BAR_HEIGHT = 176
MOST_ZOOM = 1.7


def scale_to_fit(pixels: tuple[int, int], extra_height: float = 0) -> float:
    return min(pixels[0] / WIDTH, pixels[1] / (HEIGHT + extra_height))


class Grid(Struct, frozen=True, dict=True):
    """The layout of one frame. Its boxes are shared, so copy one before moving it."""

    width: float
    height: float

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def middle(self) -> float:
        return self.width / 2

    @cached_property
    def zoom(self) -> float:
        """How much taller meters, keys and messages are on a tall screen."""
        return min(MOST_ZOOM, math.sqrt(self.height / HEIGHT))

    @property
    def portrait(self) -> bool:
        return self.height > 1.15 * self.width

    @cached_property
    def bottom_bar(self) -> FRect:
        height = BOTTOM_BAR_HEIGHT * self.zoom
        return FRect(0, self.height - height, self.width, height)

    @cached_property
    def table(self) -> FRect:
        """The area above the bottom bar and inside the margins."""
        margin = MARGIN / self.zoom**2
        width = min(self.width - 2 * margin, WIDEST_CONTENT)
        return FRect(self.middle - width / 2, 0, width, self.bottom_bar.top)

    @cached_property
    def pitch(self) -> float:
        return (self.table.width + GUTTER) / len(HOLDS)

    def column(self, place: float) -> float:
        """The centre that a card, its soft key and its Hold button share."""
        return self.middle + (place - (len(HOLDS) - 1) / 2) * self.pitch

    def span(self, columns: int = 1) -> float:
        return columns * self.pitch - GUTTER
