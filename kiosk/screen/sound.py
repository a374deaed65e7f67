"""Plays the sounds in `assets/sounds`. With no device there is silence, and another try later."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

import pygame

from kiosk.bundle import bundled
from kiosk.settings.model import SoundSettings

RATE, BUFFER_SAMPLES, CHANNELS = 48_000, 1024, 32
RETRY_SECONDS = 60.0
CARDS_FILE, CARD = Path("/proc/asound/cards"), "ALSA_CARD"


class Speaker:
    def __init__(self, settings: SoundSettings) -> None:
        self._settings = settings
        self._usual_card = os.environ.get(CARD)
        self._files: dict[str, Path] = {}  # none until the device is open
        self._sounds: dict[str, pygame.mixer.Sound | None] = {}
        self._next_try = 0.0

    def configure(self, settings: SoundSettings) -> None:
        if settings.card != self._settings.card:
            self.close()
        if settings != self._settings:
            self._settings, self._next_try = settings, 0.0
            self._set_volume()
            self.connect()

    def connect(self) -> None:
        """Each call does a little: it opens the device, or loads one more sound."""
        if self._files:
            if unloaded := self._files.keys() - self._sounds.keys():
                self._sound(min(unloaded))
        elif self._settings.volume and time.monotonic() >= self._next_try:
            self._open()

    def play(self, name: str) -> None:
        """On a free channel, so it never cuts another sound off."""
        if self._files and (sound := self._sound(name)):
            sound.play()

    def close(self) -> None:
        if self._files:
            self._files, self._sounds = {}, {}
            pygame.mixer.quit()

    def _open(self) -> None:
        self._next_try = time.monotonic() + RETRY_SECONDS
        self._choose_card()
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(RATE, -16, 2, BUFFER_SAMPLES)
            pygame.mixer.set_num_channels(CHANNELS)
            self._files = {path.stem: path for path in bundled("assets", "sounds").glob("*.wav")}

    def _sound(self, name: str) -> pygame.mixer.Sound | None:
        if name not in self._sounds:
            self._sounds[name] = None  # a damaged or missing file is silent, and not tried again
            with suppress(pygame.error, KeyError, OSError):
                self._sounds[name] = pygame.mixer.Sound(self._files[name])
            self._set_volume()
        return self._sounds[name]

    def _set_volume(self) -> None:
        for sound in filter(None, self._sounds.values()):
            sound.set_volume(self._settings.volume / 100)

    def _choose_card(self) -> None:
        """Through ALSA's default device, since a Pi's raw HDMI device refuses plain samples."""
        wanted = self._settings.card
        if card := (wanted and card_named(wanted)) or self._usual_card:
            os.environ[CARD] = card
        else:
            os.environ.pop(CARD, None)


def card_named(part: str) -> str | None:
    """ALSA's name for the card that has this name, or else has it in its description."""
    try:
        listing = CARDS_FILE.read_text(errors="replace")
    except OSError:
        return None
    cards: list[tuple[str, str]] = re.findall(r"(?m)^ *\d+ \[(\S+) *\]:(.*\n.*)", listing)
    part = part.casefold()
    exact = [name for name, _ in cards if name.casefold() == part]
    near = [name for name, about in cards if part in (name + about).casefold()]
    return next(iter(exact + near), None)
