"""Plain shapes. A mask is white, ready to be painted."""

import math
from dataclasses import dataclass
from io import BytesIO

import pygame
from pygame import Surface, transform

from kiosk.screen.art.image import Image, Point, Size, gradient, mix
from kiosk.screen.art.palette import BRASS, GLASS, Fill, Stops

RADIAL_PIXELS = 128


@dataclass(frozen=True)
class Pen:
    scale: float  # pixels to a grid unit
    four_colour: bool = False

    def times(self, factor: float) -> "Pen":
        return Pen(self.scale * factor, self.four_colour)

    def adopt(self, image: Image) -> Image:
        """An image from a pen of another scale, keeping its pixels: so it grows or shrinks."""
        return Image(image.surface, self.scale)

    def pixels(self, size: Size) -> tuple[int, int]:
        return max(1, round(size[0] * self.scale)), max(1, round(size[1] * self.scale))

    def blank(self, size: Size) -> Image:
        return Image(Surface(self.pixels(size), pygame.SRCALPHA), self.scale)

    def block(self, size: Size, fill: Fill, across: bool = False) -> Image:
        stops = (fill, fill) if isinstance(fill, str) else fill
        return Image(gradient(self.pixels(size), stops, across), self.scale)

    def radial(
        self, size: Size, stops: Stops, centre: Point = (0.5, 0.5), reach: float = 0.72
    ) -> Image:
        """`centre` and `reach` are shares of the size."""
        small = Surface((RADIAL_PIXELS, RADIAL_PIXELS), pygame.SRCALPHA)
        small.fill(stops[-1])
        middle = centre[0] * RADIAL_PIXELS, centre[1] * RADIAL_PIXELS
        outermost = math.ceil(reach * RADIAL_PIXELS)
        for radius in range(outermost, 0, -1):
            pygame.draw.circle(small, mix(stops, radius / outermost), middle, radius)
        small = transform.box_blur(small, 1)
        return Image(transform.smoothscale(small, self.pixels(size)), self.scale)

    def svg(self, size: Size, body: str, drawn_in: Size | None = None) -> Image:
        """`body` is in grid units, or in a box of size `drawn_in`, stretched to fit."""
        width, height = self.pixels(size)
        across, down = drawn_in or size
        source = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
            f'<g transform="scale({width / across} {height / down})">{body}</g></svg>'
        )
        surface = pygame.image.load(BytesIO(source.encode()), "shape.svg")
        return Image(surface.convert_alpha(), self.scale)

    def box(self, size: Size, radius: float, line: float = 0) -> Image:
        """The mask of a rounded box, or of its outline if `line` is given."""
        line = line and max(line, 1 / self.scale)
        style = f'fill="none" stroke="#fff" stroke-width="{line}"' if line else 'fill="#fff"'
        sides = f'width="{size[0] - line}" height="{size[1] - line}"'
        radius = max(0, min(radius, *(side / 2 for side in size)) - line / 2)
        return self.svg(
            size, f'<rect x="{line / 2}" y="{line / 2}" {sides} rx="{radius}" {style}/>'
        )

    def plate(
        self,
        size: Size,
        fill: Fill | Image = GLASS,
        rim: Fill = BRASS,
        radius: float = 14,
        line: float = 3,
    ) -> Image:
        out = self.box(size, radius + 1).painted(fill)
        out.put(self.box(size, radius, line).painted(rim))
        return out
