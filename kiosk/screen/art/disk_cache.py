"""The first frame's slow pictures, kept on disk. One that is in any doubt is drawn again."""

import struct
import zlib
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, wraps
from pathlib import Path

import pygame
from msgspec import Struct
from pygame import Surface

from kiosk.bundled_files import bundled
from kiosk.screen.art.image import Image
from kiosk.screen.art.image_cache import Arguments, Make, translations
from kiosk.screen.art.pen import Pen

HEADER = struct.Struct("<HHII")  # width, height, the flag for transparency, and a checksum
SUFFIX = ".pixels"


class StoredPicture(Struct, frozen=True):
    surface: Surface
    checksum: int  # as the file gives it, of the pixels and then the key
    pixels_checksum: int  # of those that were read


class DiskCache:
    def __init__(self) -> None:
        self._folder: Path | None = None
        self._read_ahead: dict[Path, Future[StoredPicture | None]] = {}

    def read_ahead(self, folder: Path) -> None:
        """Starts to read the pictures on another core. Call it once the display is open."""
        reader = ThreadPoolExecutor(1, "disk cache")
        with suppress(OSError):
            self._read_ahead = {p: reader.submit(_read, p) for p in folder.glob(f"*{SUFFIX}")}
        reader.shutdown(wait=False)

    def drop_unused(self) -> None:
        """Frees what was read ahead, and not asked for."""
        self._read_ahead = {}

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
            path = self._folder / f"{make.__name__}{SUFFIX}"
            words = translations(pen.language, (*args, *named.values()))
            key = ascii((_version(), pen, args, named, words))
            ahead = self._read_ahead.pop(path, None)
            stored = ahead.result() if ahead else _read(path)
            if stored and stored.checksum == _with_key(stored.pixels_checksum, key):
                return pen.image(stored.surface)
            del ahead, stored  # frees a stale picture before the next is drawn
            picture = make(pen, *args, **named)
            with suppress(OSError):
                _write(path, key, picture.surface)
            return picture

        return fetch


disk_cache = DiskCache()


def _read(path: Path) -> StoredPicture | None:
    """None if it is missing, blank or cut short."""
    with suppress(OSError, struct.error, pygame.error):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            width, height, flags, checksum = HEADER.unpack(file.read(HEADER.size))
            if 0 < width * height <= path.stat().st_size:
                surface = Surface((width, height), flags & pygame.SRCALPHA)
                file.readinto(_bytes_of(surface))
                return StoredPicture(surface, checksum, _checksum(surface))
    return None


def _write(path: Path, key: str, surface: Surface) -> None:
    flags = surface.get_flags() & pygame.SRCALPHA
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with path.open("xb") as file:
        file.write(HEADER.pack(*surface.size, flags, _with_key(_checksum(surface), key)))
        file.write(_bytes_of(surface))


def _with_key(checksum: int, key: str) -> int:
    return zlib.crc32(key.encode(), checksum)


def _checksum(surface: Surface) -> int:
    about = f"{surface.size} {surface.get_masks()}"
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
