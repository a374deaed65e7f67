"""A surface that is measured in grid units."""

from dataclasses import dataclass
from functools import lru_cache

import pygame
from pygame import Color, FRect, Surface, transform

from kiosk.screen.art.palette import SHADOW, Fill, Stops

Point = tuple[float, float]
Size = tuple[float, float]
Anchor = Point | pygame.Vector2

BLURRED_PIXELS = 3  # a wider blur is made on a shrunken copy, which is far quicker


@dataclass(frozen=True, eq=False)
class Image:
    surface: Surface
    scale: float  # pixels to a grid unit

    @property
    def width(self) -> float:
        return self.surface.width / self.scale

    @property
    def height(self) -> float:
        return self.surface.height / self.scale

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def middle(self) -> Point:
        return self.width / 2, self.height / 2

    @property
    def bytes(self) -> int:
        return self.surface.get_pitch() * self.surface.height

    def at(self, **anchor: Anchor) -> FRect:
        """Where it would lie, given one of a rectangle's points such as `midtop`."""
        box = FRect((0, 0), self.size)
        for name, point in anchor.items():
            setattr(box, name, point)
        return box

    def put(self, image: "Image", **anchor: Anchor) -> FRect:
        """Centred, if no anchor is given."""
        box = image.at(**anchor or {"center": self.middle})
        self.surface.blit(image.surface, (round(box.x * self.scale), round(box.y * self.scale)))
        return box

    def lay(self, image: "Image", lift: float = 4, **anchor: Anchor) -> FRect:
        """Puts an image down over its shadow."""
        box = image.at(**anchor or {"center": self.middle})
        self.put(image.halo(2 * lift, SHADOW), center=(box.centerx, box.centery + lift))
        return self.put(image, center=box.center)

    def painted(self, fill: "Fill | Image") -> "Image":
        """This shape in another colour, gradient or picture."""
        out = self.surface.copy()
        out.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
        if isinstance(fill, str):
            out.fill(fill, special_flags=pygame.BLEND_RGBA_MULT)
        else:
            paint = fill.surface if isinstance(fill, Image) else gradient(out.size, fill)
            out.blit(paint, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        return Image(out, self.scale)

    def padded(self, margin: float, tint: str = "#00000000") -> "Image":
        pixels = round(margin * self.scale)
        size = self.surface.width + 2 * pixels, self.surface.height + 2 * pixels
        out = Surface(size, pygame.SRCALPHA)
        out.fill(tint)
        out.blit(self.surface, (pixels, pixels))
        return Image(out, self.scale)

    def halo(self, radius: float, colour: str) -> "Image":
        """Its shape, blurred: a glow or a shadow."""
        room = self.padded(2 * radius).surface
        pixels = max(1, round(radius * self.scale))
        shrink = max(1, pixels // BLURRED_PIXELS)
        small = transform.smoothscale(room, [max(1, side // shrink) for side in room.size])
        blurred = Image(transform.gaussian_blur(small, pixels // shrink), self.scale)
        return Image(transform.smoothscale(blurred.painted(colour).surface, room.size), self.scale)

    def shadowed(self, lift: float = 6) -> "Image":
        out = self.padded(5 * lift).painted("#00000000")
        out.lay(self, lift)
        return out

    def glowing(self, colour: str, radius: float = 22) -> "Image":
        out = self.halo(radius, colour)
        out.put(self)
        return out

    def resized(self, size: Size) -> "Image":
        pixels = [max(1, round(side * self.scale)) for side in size]
        return Image(transform.smoothscale(self.surface, pixels), self.scale)

    def tile(self, pattern: Surface) -> None:
        columns = range(0, self.surface.width, pattern.width)
        rows = range(0, self.surface.height, pattern.height)
        self.surface.fblits([(pattern, (x, y)) for x in columns for y in rows])

    def turned(self, degrees: float, to_scale: float, edge: str = "#969182") -> "Image":
        """Turned clockwise. Draw it at twice the final scale, and its edges stay smooth."""
        edged = self.padded(4 / self.scale, edge + "00").surface
        turned = transform.rotozoom(edged, -degrees, 1)
        return Image(transform.smoothscale_by(turned, to_scale / self.scale), to_scale)

    def opaque(self) -> "Image":
        """Much quicker to blit."""
        return Image(self.surface.convert(), self.scale)


def mix(stops: Stops, share: float) -> Color:
    along = min(max(share, 0), 1) * (len(stops) - 1)
    step = min(int(along), len(stops) - 2)
    return Color(stops[step]).lerp(stops[step + 1], along - step)


def gradient(pixels: tuple[int, int], stops: Stops, across: bool = False) -> Surface:
    strip = _strip(stops)
    if across:
        line = transform.smoothscale(transform.rotate(strip, 90), (pixels[0], 1))
    else:
        line = transform.smoothscale(strip, (1, pixels[1]))
    return transform.scale(line, pixels)


@lru_cache(maxsize=128)
def _strip(stops: Stops, length: int = 96) -> Surface:
    strip = Surface((1, length), pygame.SRCALPHA)
    for y in range(length):
        strip.set_at((0, y), mix(stops, y / (length - 1)))
    return strip
