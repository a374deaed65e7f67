"""The first frame's slow pictures, kept on disk. One that is in any doubt is drawn again."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from pathlib import Path

import pygame
from pygame import Surface

from kiosk.bundled_files import bundled
from kiosk.screen.art.image import Image
from kiosk.screen.art.image_cache import Arguments, Make, translations
from kiosk.screen.art.pen import Pen

HEADER = struct.Struct("<HHII")  # width, height, the flag for transparency, and a checksum


class DiskCache:
    def __init__(self) -> None:
        self._folder: Path | None = None

    @contextmanager
    def opened(self, folder: Path | None) -> Iterator[None]:
        self._folder = folder
        try:
            yield
        finally:
            self._folder = None

    def stores(self, make: Make[Arguments]) -> Make[Arguments]:
        """Stores a function's latest picture, while open. Its arguments' reprs are the key."""

        @wraps(make)
        def fetch(pen: Pen, /, *args: Arguments.args, **named: Arguments.kwargs) -> Image:
            if self._folder is None:
                return make(pen, *args, **named)
            path = self._folder / f"{make.__name__}.pixels"
            words = translations(pen.language, (*args, *named.values()))
            key = ascii((_version(), pen, args, named, words))
            with suppress(OSError, ValueError, struct.error, pygame.error):
                return pen.image(_read(path, key))
            picture = make(pen, *args, **named)
            with suppress(OSError):
                _write(path, key, picture.surface)
            return picture

        return fetch


disk_cache = DiskCache()


def _read(path: Path, key: str) -> Surface:
    if not path.is_file():
        raise ValueError("it is missing")
    with path.open("rb") as file:
        width, height, flags, checksum = HEADER.unpack(file.read(HEADER.size))
        if not 0 < width * height <= path.stat().st_size:
            raise ValueError("it is blank or cut short")
        surface = Surface((width, height), flags & pygame.SRCALPHA)
        file.readinto(_bytes_of(surface))
    if checksum != _checksum(key, surface):
        raise ValueError("it is stale or damaged")
    return surface


def _write(path: Path, key: str, surface: Surface) -> None:
    flags = surface.get_flags() & pygame.SRCALPHA
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with path.open("xb") as file:
        file.write(HEADER.pack(*surface.size, flags, _checksum(key, surface)))
        file.write(_bytes_of(surface))


def _checksum(key: str, surface: Surface) -> int:
    about = f"{key} {surface.size} {surface.get_masks()}"
    return zlib.crc32(_bytes_of(surface), zlib.crc32(about.encode()))


def _bytes_of(surface: Surface) -> memoryview:
    return memoryview(surface.get_buffer())  # type: ignore[arg-type]  # the stub lacks __buffer__


@cache
def _version() -> str:
    """A stamp that changes with the code and the bundled files. The pen has the owner's."""
    screen = Path(__file__).parents[1]
    folders = screen / "art", screen / "widgets", bundled("assets/cards"), bundled("assets/fonts")
    files = [path.stat() for folder in folders for path in folder.glob("*.*")]
    return repr((pygame.version.ver, sorted((file.st_mtime_ns, file.st_size) for file in files)))
