"""Plays the sounds in `assets/sounds`. With no device there is silence, and another try later."""

import math
import time

import pygame

from kiosk.bundle import bundled

RATE, BUFFER_SAMPLES, CHANNELS = 48_000, 1024, 32
RETRY_SECONDS = 60.0


class Speaker:
    def __init__(self, volume: int) -> None:
        self._volume = volume / 100
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._next_try = 0.0 if volume else math.inf

    def connect(self) -> None:
        if self._sounds or time.monotonic() < self._next_try:
            return
        self._next_try = time.monotonic() + RETRY_SECONDS
        try:
            pygame.mixer.init(RATE, -16, 2, BUFFER_SAMPLES)
            pygame.mixer.set_num_channels(CHANNELS)
            files = bundled("assets", "sounds").glob("*.wav")
            self._sounds = {path.stem: pygame.mixer.Sound(path) for path in files}
        except (pygame.error, NotImplementedError):
            return
        for sound in self._sounds.values():
            sound.set_volume(self._volume)

    def play(self, name: str) -> None:
        """On a free channel, so it never cuts another sound off."""
        if self._sounds:
            self._sounds[name].play()

    def close(self) -> None:
        if self._sounds:
            pygame.mixer.quit()
