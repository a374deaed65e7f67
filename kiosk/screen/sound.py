"""Plays the theme's sounds. With no device there is silence, and another try later."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from kiosk.bundled_files import bundled
from kiosk.errors import InputError, inert
from kiosk.screen.theme import CLASSIC, Theme
from kiosk.settings.model import SoundSettings

if TYPE_CHECKING:
    from hardware.sound_cards import SoundCard

RATE, BUFFER_SAMPLES, CHANNELS = 48_000, 1024, 32
LOOK_SECONDS = 2.0  # between looks at the list of cards
RETRY_SECONDS = 60.0  # the wait after a failure doubles up to this, as ALSA logs each one
ROOT, CARD = Path("/"), "ALSA_CARD"
LONGEST_SECONDS = 10  # of an owner's sound


class Speaker:
    def __init__(self, settings: SoundSettings, picks_card: bool = False) -> None:
        """`picks_card` is for a cabinet, which has no desktop to say which card is the usual."""
        self._settings = settings
        self._usual_card = os.environ.get(CARD)
        self._picks_card = picks_card and not self._usual_card
        self._card: SoundCard | None = None  # None leaves it to the system
        self._files: dict[str, Path] = {}  # none until the device is open
        self._sounds: dict[str, pygame.mixer.Sound | None] = {}
        self._theme = CLASSIC
        self._report: Callable[[Path], None] = lambda _: None
        self._lost = False
        self._next_look = self._next_try = 0.0
        self._wait = LOOK_SECONDS

    def configure(self, settings: SoundSettings) -> None:
        if settings != self._settings:
            self._settings, self._next_look, self._next_try = settings, 0.0, 0.0
            self._set_volume()
            self.connect()

    def use(self, theme: Theme, report: Callable[[Path], None]) -> None:
        """Changes to a theme's sounds. `report` is given any of an owner's that is of no use."""
        if theme != self._theme:
            self._theme, self._report, self._sounds = theme, report, {}
            if self._files:
                self._find_files()

    def handle(self, event: pygame.Event) -> None:
        """After an error SDL plays to nowhere for good. Device 0 is one that was not open."""
        if event.type == pygame.AUDIODEVICEREMOVED and event.which:
            self._lost = True

    def connect(self) -> None:
        """Each call does a little: it opens the right device, or loads one more sound."""
        if not self._settings.volume:
            return
        now = time.monotonic()
        if now >= self._next_look:
            self._next_look = now + LOOK_SECONDS
            if (card := self._wanted_card()) != self._card:
                self.close()
                self._card, self._next_try, self._wait = card, 0.0, LOOK_SECONDS
        if self._lost:
            self.close()
        if self._files:
            if unloaded := self._files.keys() - self._sounds.keys():
                self._sound(min(unloaded))
        elif now >= self._next_try:
            self._next_try, self._wait = now + self._wait, min(2 * self._wait, RETRY_SECONDS)
            self._open()

    def play(self, name: str) -> None:
        """On a free channel, so it never cuts another sound off."""
        if self._files and (sound := self._sound(name)):
            sound.play()

    def close(self) -> None:
        self._lost = False
        if self._files:
            self._files, self._sounds = {}, {}
            pygame.mixer.quit()

    def _open(self) -> None:
        # Through ALSA's default device, since a Pi's raw HDMI device refuses plain samples.
        if name := self._card.name if self._card else self._usual_card:
            os.environ[CARD] = name
        else:
            os.environ.pop(CARD, None)
        with suppress(pygame.error, NotImplementedError):
            pygame.mixer.init(RATE, -16, 2, BUFFER_SAMPLES)
            pygame.mixer.set_num_channels(CHANNELS)
            self._find_files()

    def _find_files(self) -> None:
        """A theme shares any classic sound that it has no file for."""
        folders = (bundled("assets", "sounds", name) for name in ("", self._theme.sounds))
        self._files = {path.stem: path for folder in folders for path in folder.glob("*.wav")}

    def _sound(self, name: str) -> pygame.mixer.Sound | None:
        if name not in self._sounds:
            self._sounds[name] = None  # a damaged or missing file is silent, and not tried again
            with suppress(pygame.error, KeyError, OSError):
                self._sounds[name] = self._own(name) or pygame.mixer.Sound(self._files[name])
            self._set_volume()
        return self._sounds[name]

    def _own(self, name: str) -> pygame.mixer.Sound | None:
        if path := dict(self._theme.own_sounds).get(name):
            with suppress(InputError):
                return own_sound(path)
            self._report(path)
        return None

    def _set_volume(self) -> None:
        for sound in filter(None, self._sounds.values()):
            sound.set_volume(self._settings.volume / 100)

    def _wanted_card(self) -> "SoundCard | None":
        part = self._settings.card
        if not (part or self._picks_card):
            return None
        from hardware import sound_cards  # not on the way to the first frame

        cards = sound_cards.listed(ROOT)
        named = sound_cards.named(cards, part) if part else None
        return named or (sound_cards.best(cards) if self._picks_card else None)


def own_sound(path: Path) -> pygame.mixer.Sound:
    """One of an owner's sounds, or InputError. The mixer must be open."""
    name = inert(str(path))
    try:
        sound = pygame.mixer.Sound(path)
    except (pygame.error, OSError):
        raise InputError(f"{name} is not a whole WAV file; save it again as 16-bit WAV") from None
    if not 0 < sound.get_length() <= LONGEST_SECONDS:
        raise InputError(f"{name} is empty or over {LONGEST_SECONDS} seconds long; use another")
    return sound
