"""A surface that is measured in grid units."""

import math
from functools import lru_cache

import pygame
from msgspec import Struct
from pygame import Color, FRect, Surface, transform

from kiosk.screen.art import interruption
from kiosk.screen.theme import Fill, Stops, Theme

Point = tuple[float, float]
Size = tuple[float, float]
Anchor = Point | pygame.Vector2

SHADOW_OPACITY = "98"
STRIPE_PIXELS = 128  # of a gradient that is repeated across
BLURRED_PIXELS = 3  # a wider blur is made on a shrunken copy, which is far quicker


class Image(Struct, frozen=True, eq=False):
    surface: Surface
    scale: float  # pixels to a grid unit
    theme: Theme  # for its shadow

    @property
    def width(self) -> float:
        return self.surface.width / self.scale

    @property
    def height(self) -> float:
        return self.surface.height / self.scale

    @property
    def size(self) -> Size:
        width, height = self.surface.size
        return width / self.scale, height / self.scale

    @property
    def middle(self) -> Point:
        return self.width / 2, self.height / 2

    @property
    def bytes(self) -> int:
        return self.surface.get_pitch() * self.surface.height

    def like(self, surface: Surface) -> "Image":
        """Another surface, at this one's scale."""
        return Image(surface, self.scale, self.theme)

    def at(self, **anchor: Anchor) -> FRect:
        """Where it would lie, given one of a rectangle's points such as `midtop`."""
        width, height = self.surface.size
        return FRect(0, 0, width / self.scale, height / self.scale).move_to(**anchor)

    def put(self, image: "Image", **anchor: Anchor) -> FRect:
        """Draws another image on this one: centred, if no anchor is given."""
        interruption.check()
        box = image.at(**anchor or {"center": self.middle})
        self.surface.blit(image.surface, (round(box.x * self.scale), round(box.y * self.scale)))
        return box

    def lay(self, image: "Image", lift: float = 4, **anchor: Anchor) -> FRect:
        """Puts an image down over its shadow."""
        box = image.at(**anchor or {"center": self.middle})
        self.put(image.halo(2 * lift), center=(box.centerx, box.centery + lift))
        return self.put(image, center=box.center)

    def painted(self, fill: "Fill | Image") -> "Image":
        """This shape in another colour, gradient or picture."""
        return self.like(self.surface.copy()).paint(fill)

    def paint(self, fill: "Fill | Image") -> "Image":
        """The same in place, which spares a copy of a large mask."""
        interruption.check()
        out = self.surface
        out.fill((255, 255, 255, 0), special_flags=pygame.BLEND_RGBA_MAX)
        if isinstance(fill, str):
            out.fill(fill, special_flags=pygame.BLEND_RGBA_MULT)
        elif isinstance(fill, Image):
            out.blit(fill.surface, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        else:
            stripe = gradient((STRIPE_PIXELS, out.height), fill, banded=self.theme.flat)
            self.tile(stripe, pygame.BLEND_RGBA_MULT)
        return self

    def padded(self, margin: float, tint: str = "#00000000") -> "Image":
        out, pixels = self._room(margin), round(margin * self.scale)
        out.surface.fill(tint)
        out.surface.blit(self.surface, (pixels, pixels))
        return out

    def halo(self, radius: float, colour: str = "") -> "Image":
        """Its shape, blurred: a glow in this colour, or else a shadow."""
        return self.padded(2 * radius)._blur(radius, colour)

    def shadow(self, lift: float) -> "Image":
        """Its shadow alone, with an equal margin on each side."""
        out, margin = self._room(5 * lift), round(5 * lift * self.scale)
        out.surface.blit(self.surface, (margin, margin + round(lift * self.scale)))
        return out._blur(2 * lift, "")

    def shadowed(self, lift: float = 6) -> "Image":
        out = self.shadow(lift)
        out.put(self)
        return out

    def glowing(self, colour: str, radius: float = 22) -> "Image":
        out = self.halo(radius, colour)
        out.put(self)
        return out

    def resized(self, size: Size) -> "Image":
        interruption.check()
        pixels = [max(1, round(side * self.scale)) for side in size]
        return self.like(transform.smoothscale(self.surface, pixels))

    def tile(self, pattern: Surface, blend: int = 0) -> None:
        interruption.check()
        columns = range(0, self.surface.width, pattern.width)
        rows = range(0, self.surface.height, pattern.height)
        self.surface.fblits([(pattern, (x, y)) for x in columns for y in rows], blend)

    def turned(self, degrees: float, to_scale: float, edge: str) -> "Image":
        """Turned clockwise. Draw it at up to twice the final scale, and its edges stay smooth."""
        interruption.check()
        edged = self.padded(4 / self.scale, edge + "00").surface
        turned = transform.rotozoom(edged, -degrees, 1)
        return Image(transform.smoothscale_by(turned, to_scale / self.scale), to_scale, self.theme)

    def opaque(self) -> "Image":
        """A copy with no transparency, which is much quicker to blit."""
        return self.like(self.surface.convert())

    def _blur(self, radius: float, colour: str) -> "Image":
        """Blurs it in place, in one colour or as a shadow."""
        colour = colour or self.theme.shadow + SHADOW_OPACITY
        pixels, size = max(1, round(radius * self.scale)), self.surface.size
        if self.theme.flat:
            return self._spread(math.ceil(pixels / 3)).paint(colour)
        shrink = max(1, pixels // BLURRED_PIXELS)
        interruption.check()
        small = transform.smoothscale(self.surface, [max(1, side // shrink) for side in size])
        for _ in range(2):  # as smooth as a Gaussian blur, and much quicker
            small = transform.box_blur(small, pixels // shrink)
        transform.smoothscale(self.like(small).paint(colour).surface, size, self.surface)
        return self

    def _spread(self, pixels: int) -> "Image":
        """Thickens it in place."""
        for x, y in ((pixels, 0), (0, pixels)):
            copy = self.surface.copy()
            self.surface.fblits([(copy, (x, y)), (copy, (-x, -y))])
        return self

    def _room(self, margin: float) -> "Image":
        """A blank that would hold it, with this much to spare on each side."""
        size = [side + 2 * round(margin * self.scale) for side in self.surface.size]
        return self.like(Surface(size, pygame.SRCALPHA))


def mix(stops: Stops, share: float) -> Color:
    along = min(max(share, 0), 1) * (len(stops) - 1)
    step = min(int(along), len(stops) - 2)
    return Color(stops[step]).lerp(stops[step + 1], along - step)


def gradient(
    pixels: tuple[int, int], stops: Stops, across: bool = False, banded: bool = False
) -> Surface:
    strip = _strip(stops, banded)
    if across:
        line = transform.smoothscale(transform.rotate(strip, 90), (pixels[0], 1))
    else:
        line = transform.smoothscale(strip, (1, pixels[1]))
    return transform.scale(line, pixels)


@lru_cache(maxsize=128)
def _strip(stops: Stops, banded: bool, length: int = 96) -> Surface:
    strip = Surface((1, length), pygame.SRCALPHA)
    for y in range(length):
        band = stops[y * len(stops) // length]
        strip.set_at((0, y), band if banded else mix(stops, y / (length - 1)))
    return strip
