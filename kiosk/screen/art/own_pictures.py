"""An owner's logo, card back, backdrop and slides. Each raises BadPicture if it is of no use."""

import warnings
from pathlib import Path

import pygame
from PIL import Image as Pillow
from PIL import ImageOps

from kiosk.errors import InputError
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.pen import Pen
from kiosk.screen.theme import BadPicture
from kiosk.settings.card_pictures import check_picture
from kiosk.settings.owner_files import named

DARK_LOGO, BRIGHTEST_BACKDROP = 70, 64  # of 255, on average
LOGO_MARGIN = 0.08  # of its plate's shorter side
BACK_PIXELS = 524, 752  # kept at this size, so that each size of card need not read the file


def decoded(path: Path, pixels: tuple[int, int], fill: bool = False) -> pygame.Surface:
    """The picture, the right way up: whole within these pixels, or else cut to `fill` them."""
    try:
        check_picture(path)
        with warnings.catch_warnings(action="ignore"), Pillow.open(path) as file:
            file.draft("RGB", (max(pixels), max(pixels)))  # a large JPEG is read at a small size
            ImageOps.exif_transpose(file, in_place=True)
            whole = file if file.mode in ("RGB", "RGBA") else file.convert("RGBA")
            if fill:
                picture = ImageOps.fit(whole, pixels)
            else:
                zoom = min(pixels[0] / whole.width, pixels[1] / whole.height)
                width, height = (max(1, round(side * zoom)) for side in whole.size)
                picture = whole.resize((width, height))
            return pygame.image.frombytes(picture.convert("RGBA").tobytes(), picture.size, "RGBA")
    except InputError as error:
        raise BadPicture(path, str(error)) from None
    except Exception:  # Pillow has errors of many kinds
        raise BadPicture(path, f"{named(path)} is damaged; save it again") from None


@cached
def logo(pen: Pen, path: Path, room: Size) -> Image:
    """One that is dark, on a clear ground, is given a pale plate to lie on."""
    out = _image(pen, path, room)
    surface, margin = out.surface, LOGO_MARGIN * min(out.size)
    is_solid = pygame.mask.from_surface(surface).count() == surface.width * surface.height
    if is_solid or _brightness(out) > DARK_LOGO:
        return out
    plate = pen.plate(out.size, pen.theme.card_paper)
    zoom = 1 - 2 * margin / min(out.size)
    plate.put(out.resized((out.width * zoom, out.height * zoom)))
    return plate


def card_back(pen: Pen, path: Path, size: Size) -> Image:
    return pen.adopt(_large_back(Pen(1, theme=pen.theme), path)).resized(size)


@cached
def backdrop(pen: Pen, path: Path, size: Size) -> Image:
    """It fills the screen, and is darkened as far as the words on it need."""
    out = pen.block(size, pen.theme.background).opaque()
    out.put(_image(pen, path, size, fill=True))
    level = min(255, 255 * BRIGHTEST_BACKDROP // max(1, _brightness(out)))
    out.surface.fill([level] * 3, special_flags=pygame.BLEND_RGB_MULT)
    return out


def slide(pen: Pen, path: Path, size: Size) -> Image:
    """It is not cached, as it would push out what play needs."""
    out = pen.block(size, pen.theme.background).opaque()
    out.put(_image(pen, path, size))
    return out


@cached
def _large_back(pen: Pen, path: Path) -> Image:
    return _image(pen, path, BACK_PIXELS, fill=True)


def _image(pen: Pen, path: Path, size: Size, fill: bool = False) -> Image:
    return pen.image(decoded(path, pen.pixels(size), fill).convert_alpha())


def _brightness(image: Image) -> int:
    """The average of the parts that show."""
    small = pygame.transform.scale(image.surface, (64, 64)).convert_alpha().premul_alpha()
    average = pygame.Color(pygame.transform.average_color(small))
    return 255 * average.grayscale().r // max(1, average.a)
