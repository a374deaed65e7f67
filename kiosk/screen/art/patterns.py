"""The patterns that cover backdrops, signs, paper and the backs of cards."""

import math
from random import Random

import pygame
from pygame import Surface, transform

from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import Fill, Weave

SCAN_PITCH = 6
PLANK, PLANKS_DRAWN, GRAIN_LINES = 108, 5, 9  # after so many planks, they repeat
STAIN = 46  # the size of one on old paper


def textured(picture: Image, pitch: float, colour: str) -> Image:
    """Covers a picture with its theme's texture. Only a woven one has this pitch and colour."""
    return patterned(picture, picture.theme.texture, pitch, colour)


def patterned(picture: Image, pattern: Weave, pitch: float, colour: str) -> Image:
    pen = Pen(picture.scale, theme=picture.theme)
    match pattern:
        case Weave.LATTICE:
            cross = f'<path d="M0 0L7 10M7 0L0 10" stroke="#fff" stroke-width="{10 / pitch}"/>'
            tile = pen.svg((pitch, pitch / 0.7), cross, (7, 10)).painted(colour)
        case Weave.PLAID:
            bands = '<path d="M0 0h3v8H0zM5 0h1v8H5z"/>'
            tile = pen.svg((2 * pitch, 2 * pitch), bands, (8, 8)).painted(colour)
            tile.put(tile.like(transform.rotate(tile.surface, 90)))
        case Weave.CHECKS:
            tile = _checks(pen, pitch / 2, colour)
        case Weave.SCAN_LINES:
            tile = _scan_line(pen, picture.width)
        case Weave.PLANKS:
            tile = _planks(pen, picture.width)
    picture.tile(tile.surface)
    return picture


def paper(pen: Pen, size: Size, fill: Fill) -> Image:
    """A sheet, which in an antique theme is stained, and browned towards its edges."""
    out, brown = pen.block(size, fill), pen.theme.piping
    if pen.theme.antique:
        stains = math.ceil(size[0] / STAIN) + 1, math.ceil(size[1] / STAIN) + 1
        out.put(pen.image(_noise(stains, brown + "20", Random(0))).resized(size))
        out.put(pen.radial(size, (brown + "00", brown + "00", brown + "08", brown + "58")))
    return out


def _checks(pen: Pen, side: float, colour: str) -> Image:
    pixels, _ = pen.pixels((side, side))
    tile = Surface((2 * pixels, 2 * pixels), pygame.SRCALPHA)
    for corner in (0, pixels):
        tile.fill(colour, (corner, corner, pixels, pixels))
    return pen.image(tile)


def _scan_line(pen: Pen, width: float) -> Image:
    """It is a whole number of pixels high, as any other would beat against the screen's rows."""
    across, pitch = pen.pixels((width, SCAN_PITCH))
    tile = Surface((across, max(3, pitch)), pygame.SRCALPHA)
    tile.fill(pen.theme.shadow + "48", (0, 0, across, tile.height // 3))
    return pen.image(tile)


def _planks(pen: Pen, width: float) -> Image:
    scatter, (across, down) = Random(round(width)), pen.pixels((width, PLANK))
    tile = Surface((across, down * PLANKS_DRAWN), pygame.SRCALPHA)
    for number in range(PLANKS_DRAWN):
        tile.blit(_plank(pen, width, scatter).surface, (0, number * down))
    return pen.image(tile)


def _plank(pen: Pen, width: float, scatter: Random) -> Image:
    """The shading of one, to lie over the wood's colour."""
    dark, size = pen.theme.shadow, (width, PLANK)
    out = pen.block(size, f"{dark}{scatter.randrange(40):02X}")
    for length, streaks in ((420, 14), (90, 60)):
        fibres = _noise((math.ceil(width / length) + 1, streaks), dark + "30", scatter)
        out.put(pen.image(fibres).resized(size))
    lines, phase = pen.blank(size), scatter.uniform(0, math.tau)
    for line in range(GRAIN_LINES):
        y, wave = scatter.uniform(0, PLANK), scatter.uniform(150, 190)
        points = [
            (x * pen.scale, (y + 7 * math.sin(x / wave + phase + line / 5)) * pen.scale)
            for x in range(0, math.ceil(width) + 40, 40)
        ]
        pygame.draw.aalines(lines.surface, "white", False, points)
    out.put(lines.paint(dark + "38"))
    out.put(pen.block((width, 2), pen.theme.shine + "20"), topleft=(0, 0))
    out.put(pen.block((width, 4), dark + "90"), bottomleft=(0, out.height))
    return out


def _noise(pixels: tuple[int, int], colour: str, scatter: Random) -> Surface:
    """One colour, at a random share of its opacity in each pixel."""
    noise = pygame.image.frombytes(scatter.randbytes(4 * pixels[0] * pixels[1]), pixels, "RGBA")
    return Pen(1).image(noise.convert_alpha()).paint(colour).surface
