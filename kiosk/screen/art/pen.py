"""The pen, which draws plain shapes. A mask is a white shape, ready to be painted."""

import math
from functools import lru_cache
from io import BytesIO
from itertools import product

import pygame
from msgspec import Struct
from pygame import Rect, Surface, transform

from kiosk.screen.art import interruption
from kiosk.screen.art.image import Image, Point, Size, gradient, mix
from kiosk.screen.theme import CLASSIC, Fill, Stops, Theme, sheet_theme
from kiosk.text import ENGLISH, Language

RADIAL_PIXELS, COARSE_PIXELS = 128, 3
LEAST_BLOCKS = 15  # across a figure that is drawn in large pixels
FEW_LEVELS = bytes([0] * 100 + [160] * 70 + [255] * 86)  # of each part of such a pixel
HEAVY_RIM, CORNER_PIECE = 4, 34  # a panel with so heavy a rim has such pieces, if it is antique


class Pen(Struct, frozen=True, cache_hash=True):
    """All that a picture depends on but its subject, so it is part of every cache key."""

    scale: float  # pixels to a grid unit
    four_colour: bool = False
    theme: Theme = CLASSIC
    language: Language = ENGLISH

    def times(self, factor: float) -> "Pen":
        return Pen(self.scale * factor, self.four_colour, self.theme, self.language)

    @property
    def for_sheets(self) -> "Pen":
        """The pen for what is written on a pay table or a page of rules."""
        return Pen(self.scale, self.four_colour, sheet_theme(self.theme), self.language)

    def image(self, surface: Surface) -> Image:
        return Image(surface, self.scale, self.theme)

    def adopt(self, image: Image) -> Image:
        """An image from a pen of another scale, keeping its pixels: so it grows or shrinks."""
        return self.image(image.surface)

    def pixels(self, size: Size) -> tuple[int, int]:
        return max(1, round(size[0] * self.scale)), max(1, round(size[1] * self.scale))

    def snapped(self, length: float) -> float:
        """The nearest length that is a whole number of pixels."""
        return round(length * self.scale) / self.scale

    def blank(self, size: Size) -> Image:
        return self.image(Surface(self.pixels(size), pygame.SRCALPHA))

    def block(self, size: Size, fill: Fill, across: bool = False) -> Image:
        interruption.check()
        stops = (fill, fill) if isinstance(fill, str) else fill
        return self.image(gradient(self.pixels(size), stops, across, self.theme.flat))

    def radial(
        self, size: Size, stops: Stops, centre: Point = (0.5, 0.5), reach: float = 0.72
    ) -> Image:
        """A round gradient. `centre` and `reach` are shares of the size."""
        return self.image(_radial(stops, centre, reach)).resized(size)

    def opaque_radial(self, size: Size, stops: Stops, centre: Point, reach: float) -> Image:
        """The same for a whole screen. It changes so slowly that coarse pixels do not show."""
        interruption.check()
        pixels = self.pixels(size)
        coarse = [max(1, side // COARSE_PIXELS) for side in pixels]
        smooth = transform.smoothscale(_radial(stops, centre, reach).convert(), coarse)
        interruption.check()
        return self.image(transform.scale(smooth, pixels))

    def svg(self, size: Size, body: str, drawn_in: Size | None = None) -> Image:
        """Draws SVG that is in grid units, or in a box of size `drawn_in`, stretched to fit."""
        interruption.check()
        width, height = self.pixels(size)
        across, down = drawn_in or size
        source = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
            f'<g transform="scale({width / across} {height / down})">{body}</g></svg>'
        )
        surface = pygame.image.load(BytesIO(source.encode()), "shape.svg")
        return self.image(surface.convert_alpha())

    def figure(self, size: Size, body: str, drawn_in: Size | None = None) -> Image:
        """Draws SVG as `svg` does, but in the theme's large pixels if it has them."""
        return self.pixelated(self.svg(size, body, drawn_in), size)

    def pixelated(self, whole: Image, size: Size) -> Image:
        """A drawing of this size in the theme's large pixels, if it has them."""
        block = round(min(self.theme.pixel, min(size) / LEAST_BLOCKS) * self.scale)
        if block < 2:
            return whole
        pixels = whole.surface.size
        small = transform.smoothscale(whole.surface, [max(1, side // block) for side in pixels])
        data = pygame.image.tobytes(small, "RGBA").translate(FEW_LEVELS)
        few_colours = pygame.image.frombytes(data, small.size, "RGBA").convert_alpha()
        return self.image(transform.scale(few_colours, pixels))

    def box(self, size: Size, radius: float, line: float = 0) -> Image:
        """The mask of a rounded box, or of its outline if `line` is given."""
        return self.image(_stretched(self._corners(size, radius, line), *self.pixels(size)))

    def plate(
        self,
        size: Size,
        fill: Fill | Image | None = None,
        rim: Fill | None = None,
        radius: float = 14,
        line: float = 3,
    ) -> Image:
        """A rounded box with a rim: the theme's panel, unless told otherwise."""
        fill = fill or self.theme.panel
        if isinstance(fill, Image):
            out = self.blank(size)
            out.surface.blit(fill.surface, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
        else:
            out = self.block(size, fill)
        return self.frame(out, radius, line, rim)

    def frame(
        self, picture: Image, radius: float = 14, line: float = 3, rim: Fill | None = None
    ) -> Image:
        """Makes a plate of it in place. Only its corners and edges are worked on."""
        theme, size = self.theme, picture.size
        thickness = max(line, min(theme.least_rim, min(size) / 16))
        corners = self._corners(size, radius + 1, 0)
        _lay_round(picture.surface, corners, 0, pygame.BLEND_RGBA_MULT)
        corners = self._corners(size, radius, thickness)
        narrow = self.image(_stretched(corners, corners.width, picture.surface.height))
        _lay_round(picture.surface, narrow.paint(rim or theme.rim).surface, corners.height // 2)
        is_large = min(size) > 4 * CORNER_PIECE and not self._is_a_disc(size, radius)
        if theme.antique and line >= HEAVY_RIM and is_large:
            piece, (right, bottom) = self._corner_piece().surface, picture.surface.size
            for across, down in product((False, True), repeat=2):
                corner = (right - piece.width) * across, (bottom - piece.height) * down
                picture.surface.blit(transform.flip(piece, across, down), corner)
        return picture

    def raised(self, plate: Image, radius: float = 14, lift: float = 6) -> Image:
        """A large plate over its shadow, of which only the corners need to be blurred."""
        most = 2 * (radius + 6 * lift)
        corners = self.box((min(most, plate.width), min(most, plate.height)), radius + 1)
        shadow = corners.shadow(lift).surface
        margins = shadow.width - corners.surface.width
        out = self.image(_stretched(shadow, *(side + margins for side in plate.surface.size)))
        out.put(plate)
        return out

    def _corners(self, size: Size, radius: float, line: float) -> Surface:
        """The smallest mask that has a box's four corners, since SVG is slow."""
        line = line and max(line * self.scale, 1)
        width, height = self.pixels(size)
        if not self._is_a_disc(size, radius):
            radius = min(radius, self.theme.largest_corner)
        radius = min(radius * self.scale, width / 2, height / 2)
        most = 2 * math.ceil(max(radius, line)) + 3
        return _box(min(width, most), min(height, most), radius, line)

    def _is_a_disc(self, size: Size, radius: float) -> bool:
        """A picture's size is in whole pixels, so it may be a little more than was asked for."""
        return size[0] == size[1] <= 2 * radius + 1 / self.scale

    def _corner_piece(self) -> Image:
        """A brass corner, with its screw."""
        theme, size = self.theme, (CORNER_PIECE, CORNER_PIECE)
        outline = "M1 4Q1 1 4 1H33V7Q22 8 21 14Q20 20 14 21Q8 22 7 33H1Z"
        body = (
            f'<g stroke="{theme.title_outline}" stroke-width="1.4">'
            f'<path d="{outline}" fill="{theme.highlight_line}"/>'
            f'<circle cx="11" cy="11" r="4.6" fill="{theme.shine}"/>'
            '<path d="M8 14L14 8"/></g>'
        )
        return self.svg(size, body, (34, 34))


@lru_cache(maxsize=8)
def _radial(stops: Stops, centre: Point, reach: float) -> Surface:
    out = Surface((RADIAL_PIXELS, RADIAL_PIXELS), pygame.SRCALPHA)
    out.fill(stops[-1])
    middle = centre[0] * RADIAL_PIXELS, centre[1] * RADIAL_PIXELS
    outermost = math.ceil(reach * RADIAL_PIXELS)
    for radius in range(outermost, 0, -1):
        pygame.draw.circle(out, mix(stops, radius / outermost), middle, radius)
    return transform.box_blur(out, 1)


@lru_cache(maxsize=48)
def _box(width: int, height: int, radius: float, line: float) -> Surface:
    style = f'fill="none" stroke="#fff" stroke-width="{line}"' if line else 'fill="#fff"'
    sides = f'width="{width - line}" height="{height - line}" rx="{max(0, radius - line / 2)}"'
    shape = f'<rect x="{line / 2}" y="{line / 2}" {sides} {style}/>'
    return Pen(1).svg((width, height), shape).surface


def _lay_round(picture: Surface, small: Surface, band: int, blend: int = 0) -> None:
    """Puts its quarters in the corners, and its middle along `band` rows at top and bottom."""
    (width, height), (across, down) = picture.size, small.size
    left, top = across // 2, down // 2
    for x, w, to_x in ((0, left, 0), (left, across - left, width - across + left)):
        for y, h, to_y in ((0, top, 0), (top, down - top, height - down + top)):
            picture.blit(small, (to_x, to_y), (x, y, w, h), blend)
    if band and width > across:
        for y, to_y in ((0, 0), (down - band, height - band)):
            edge = transform.scale(small.subsurface(left, y, 1, band), (width - across, band))
            picture.blit(edge, (left, to_y), special_flags=blend)


def _stretched(small: Surface, width: int, height: int) -> Surface:
    """Enlarged by repeating its middle row and column."""

    def bands(side: int, wanted: int) -> list[tuple[int, int, int, int]]:
        """Where each begins and how long it is, before and after."""
        half, extra = side // 2, wanted - side
        rest = side - half - 1
        return [
            (0, half, 0, half),
            (half, 1, half, 1 + extra),
            (half + 1, rest, wanted - rest, rest),
        ]

    out = Surface((width, height), pygame.SRCALPHA)
    for x, w, to_x, to_w in bands(small.width, width):
        for y, h, to_y, to_h in bands(small.height, height):
            if w and h:
                part = out.subsurface(Rect(to_x, to_y, to_w, to_h))
                transform.scale(small.subsurface(Rect(x, y, w, h)), part.size, part)
    return out
