"""A USB encoder, as one of SDL's virtual joysticks."""

import ctypes
from pathlib import Path

import pytest

MAPS = Path("/proc/self/maps")
needs_proc = pytest.mark.skipif(not MAPS.exists(), reason="finds pygame's own SDL through /proc")


class Encoder:
    def __init__(self):
        lines = MAPS.read_text().splitlines()
        self._sdl = ctypes.CDLL(next(x[x.index("/") :] for x in lines if "/libSDL2-2" in x))
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._index = self._sdl.SDL_JoystickAttachVirtual(0, 2, 12, 1)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))

    def set(self, kind, number, value):
        assert getattr(self._sdl, f"SDL_JoystickSetVirtual{kind}")(self._handle, number, value) == 0

    def unplug(self):
        assert self._sdl.SDL_JoystickDetachVirtual(self._index) == 0
