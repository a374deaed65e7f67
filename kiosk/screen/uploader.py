"""Sends the changed parts of the picture to the display.

Where SDL shows a window through a GPU, as on a Pi, its own update uploads one full-width band, from
the highest change to the lowest. So this keeps a texture of its own, and uploads each patch alone.
Small things that fly over the picture, such as coins, get textures too, and so change none of it.
It calls the SDL that pygame has loaded, since pygame's renderer would keep the interpreter from the
worker thread while it waits for the display's next refresh.
"""

import ctypes
from collections.abc import Sequence
from ctypes import c_int, c_uint32, c_void_p
from functools import cache

import pygame
from pygame import Rect, Surface

from kiosk.screen.process_tuning import LARGE_BYTES

STRIP_BYTES = LARGE_BYTES - 1024
STATIC, BLENDED = 0, 1  # SDL_TEXTUREACCESS_STATIC and SDL_BLENDMODE_BLEND
_Box = c_int * 4
_SIGNATURES = {
    "SDL_GL_GetCurrentWindow": (c_void_p,),
    "SDL_GetRenderer": (c_void_p, c_void_p),
    "SDL_MasksToPixelFormatEnum": (c_uint32, c_int, *[c_uint32] * 4),
    "SDL_CreateTexture": (c_void_p, c_void_p, c_uint32, c_int, c_int, c_int),
    "SDL_SetTextureBlendMode": (c_int, c_void_p, c_int),
    "SDL_UpdateTexture": (c_int, c_void_p, c_void_p, c_void_p, c_int),
    "SDL_RenderSetClipRect": (c_int, c_void_p, c_void_p),
    "SDL_RenderCopy": (c_int, *[c_void_p] * 4),
    "SDL_RenderPresent": (None, c_void_p),
    "SDL_DestroyTexture": (None, c_void_p),
    "SDL_SetWindowDisplayMode": (c_int, c_void_p, c_void_p),
}


class GpuFailed(Exception):
    pass


@cache
def sdl() -> ctypes.CDLL:
    """Raises OSError or AttributeError where a module does not lead to its libraries: Windows."""
    library = ctypes.CDLL(pygame.display.__file__)
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


class Uploader:
    """With no GPU, or once anything has failed, it leaves the work to SDL's own update."""

    def __init__(self, display: Surface) -> None:
        self._display = display
        self._textures: dict[Surface, int] = {}
        try:
            window = sdl().SDL_GL_GetCurrentWindow()
        except (OSError, AttributeError):
            window = None
        self._renderer: int | None = window and sdl().SDL_GetRenderer(window)

    @property
    def has_gpu(self) -> bool:
        return bool(self._renderer)

    def send(
        self, patches: list[Rect], flying: Sequence[tuple[Surface, Rect]], within: Rect
    ) -> None:
        """`flying` pictures are laid over the rest, and cut off outside `within`."""
        if not self._renderer:
            pygame.display.update(patches)
            return
        try:
            self._present(patches, flying, within)
        except GpuFailed:
            self.close()
            pygame.display.flip()

    def close(self) -> None:
        """Call it before the window is closed or opened afresh, which frees the renderer."""
        if self._renderer:
            sdl().SDL_RenderSetClipRect(self._renderer, None)
        self._forget(*self._textures)
        self._renderer = None

    def _present(
        self, patches: list[Rect], flying: Sequence[tuple[Surface, Rect]], within: Rect
    ) -> None:
        library, renderer, display = sdl(), self._renderer, self._display
        if display in self._textures:
            for patch in filter(None, map(display.get_rect().clip, patches)):
                self._upload(display, patch)
        _check(library.SDL_RenderCopy(renderer, self._texture_of(display), None, None))
        if flying:
            library.SDL_RenderSetClipRect(renderer, _Box(*within))
            for picture, box in flying:
                _check(
                    library.SDL_RenderCopy(renderer, self._texture_of(picture), None, _Box(*box))
                )
            library.SDL_RenderSetClipRect(renderer, None)
        else:
            self._forget(*self._textures.keys() - {display})
        library.SDL_RenderPresent(renderer)

    def _texture_of(self, picture: Surface) -> int:
        if picture not in self._textures:
            form = sdl().SDL_MasksToPixelFormatEnum(picture.get_bitsize(), *picture.get_masks())
            texture = sdl().SDL_CreateTexture(self._renderer, form, STATIC, *picture.size)
            _check(not texture)
            self._textures[picture] = texture
            if picture is not self._display:
                sdl().SDL_SetTextureBlendMode(texture, BLENDED)
            self._upload(picture, picture.get_rect())
        return self._textures[picture]

    def _upload(self, picture: Surface, patch: Rect) -> None:
        (x, y, width, height), update = patch, sdl().SDL_UpdateTexture
        pitch, pixel = picture.get_pitch(), picture.get_bytesize()
        # SDL copies a narrow patch first, and a large copy would take new pages from the system.
        rows = height if width == picture.width else max(1, STRIP_BYTES // (width * pixel))
        for top in range(y, y + height, rows):
            box = _Box(x, top, width, min(rows, y + height - top))
            first = picture._pixels_address + top * pitch + x * pixel
            _check(update(self._textures[picture], box, first, pitch))

    def _forget(self, *pictures: Surface) -> None:
        for picture in pictures:
            sdl().SDL_DestroyTexture(self._textures.pop(picture))


def _check(error: int) -> None:
    if error:
        raise GpuFailed
