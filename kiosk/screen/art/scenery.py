"""What fills the screen behind a scene: a plain backdrop, or the scenery of the title page."""

from itertools import pairwise

import pygame
from pygame import Vector2

from kiosk.screen.art.disk_cache import disk_cache
from kiosk.screen.art.image import Image, Point, Size, mix
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import Scenery, Stops

HORIZON = 0.56  # of the height
SKY_BANDS, GRID_PITCH, GRID_ROWS = 14, 300, 9
SKYLINE: Size = (1920, 330)
SKYLINE_DROP = 216  # below the middle, so that the words under the marquee are on dark ground
FAR_HILLS = (
    "M0 330V170l40-8 22-70h96l10 26h30l26 84 120 56 260 30 300-16 330 20 260-34 150-30 60-44"
    " 20-104h28l6 50h18l8-76h104l14 70 48 30V330z"
)
NEAR_HILLS = "M0 330V284Q200 262 420 304T960 312T1500 300T1920 280V330z"
CACTUS = "M0 0V-190M0-66h-26q-20 0-20-20v-52M0-92h24q20 0 20-20v-44"
CACTI = ((104, 1.1), (420, 0.4), (1560, 0.45), (1830, 0.85))  # each one's place and size


@cached
def backdrop(pen: Pen, size: Size, stops: Stops) -> Image:
    return textured(pen.opaque_radial(size, stops, (0.5, 0.58), 0.78), 64, pen.theme.muted + "0D")


def own_backdrop(pen: Pen, size: Size) -> Image | None:
    if not pen.theme.backdrop_picture:
        return None
    from kiosk.screen.art import own_pictures

    return own_pictures.backdrop(pen, pen.theme.backdrop_picture, size)


def vista(pen: Pen, size: Size, stops: Stops, light: str) -> Image:
    """The theme's scenery. Its colours run from the brightest part outwards."""
    draw = {Scenery.RAYS: _rays, Scenery.GRID: _grid, Scenery.DESERT: _desert}
    return draw[pen.theme.scenery](pen, size, stops, light)


stored_vista = cached(disk_cache.stores(vista))


def _rays(pen: Pen, size: Size, stops: Stops, light: str) -> Image:
    centre: Point = (0.5, 0.44)
    wedges, reach = pen.blank(size), Vector2(max(pen.pixels(size)), 0)
    hub = Vector2(size[0] * centre[0], size[1] * centre[1]) * pen.scale
    for angle in range(2, 362, 10):
        corners = hub, hub + reach.rotate(angle), hub + reach.rotate(angle + 5)
        pygame.draw.aalines(wedges.surface, "white", True, corners)
        pygame.draw.polygon(wedges.surface, "white", corners)
    wedges.paint(pen.radial(size, (light + "38", light + "00"), centre, 0.62))
    out = pen.opaque_radial(size, stops, centre, 0.75)
    out.put(wedges)
    return out


def _grid(pen: Pen, size: Size, stops: Stops, light: str) -> Image:
    """A floor of lines that runs to the horizon, under a sky in bands."""
    out = pen.block(size, pen.theme.background).opaque()
    (width, height), thickness = out.surface.size, max(1, round(3 * pen.scale))
    horizon = round(height * HORIZON)
    edges = (horizon * band // SKY_BANDS for band in range(SKY_BANDS + 1))
    for top, bottom in pairwise(edges):
        out.surface.fill(mix(stops, 1 - top / horizon), (0, top, width, bottom - top))
    ink, depth = mix((light, pen.theme.background), 0.4), height - horizon
    for row in range(GRID_ROWS):
        out.surface.fill(ink, (0, horizon + depth * (row / GRID_ROWS) ** 2, width, thickness))
    for column in range(-24, 25):
        x = column * GRID_PITCH * pen.scale
        ends = (width / 2 + x / 6, horizon), (width / 2 + x, height)
        pygame.draw.line(out.surface, ink, *ends, thickness)
    return textured(out, 64, light + "0D")


def _desert(pen: Pen, size: Size, stops: Stops, light: str) -> Image:
    """Mesas and cacti against a sunset."""
    (width, height), theme = size, pen.theme
    horizon = height / 2 + SKYLINE_DROP
    out = pen.block(size, (*[theme.inset] * 3, theme.background)).opaque()
    out.put(pen.block((width, horizon), stops[::-1]), topleft=(0, 0))
    sun = pen.radial((width, horizon), (light + "90", light + "20", light + "00"), (0.5, 1), 0.6)
    out.put(sun, topleft=(0, 0))
    line = f'fill="none" stroke="{theme.inset}" stroke-width="27" stroke-linecap="round"'
    skyline = f'<path d="{FAR_HILLS}" fill="{stops[-2]}"/>'
    skyline += f'<path d="{NEAR_HILLS}" fill="{theme.inset}"/>'
    for x, zoom in CACTI:
        skyline += f'<path d="{CACTUS}" {line} transform="translate({x} 316) scale({zoom})"/>'
    out.put(pen.svg((width, SKYLINE[1]), skyline, SKYLINE), bottomleft=(0, horizon + 4))
    return out
