import wave
from array import array

import pygame
import pytest

from kiosk.bundled_files import bundled
from kiosk.screen import playback
from kiosk.screen.sound import Speaker
from kiosk.settings.model import SoundSettings

FILES = sorted(bundled("assets", "sounds").glob("*.wav"))
OF_THEMES = sorted(bundled("assets", "sounds").glob("*/*.wav"))


def test_every_sound_that_is_played_has_a_file():
    played = {*playback.NOTICE_SOUNDS.values(), *playback.WIN_SOUNDS.values()}
    played |= {name for *_, name in playback.CUES.values() if name} | {"fault", "bet-1", "bet-5"}
    assert played <= {path.stem for path in FILES}
    assert {path.stem for path in OF_THEMES} <= {path.stem for path in FILES}


@pytest.mark.parametrize(
    "path", FILES + OF_THEMES, ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_a_sound_is_audible_leaves_room_for_two_more_and_does_not_click(path):
    with wave.open(str(path)) as file:
        samples = array("h", file.readframes(file.getnframes()))
    assert 2000 < max(map(abs, samples)) <= 32767 // 3
    assert samples[0] == samples[-1] == 0


def test_sounds_overlap():
    speaker = Speaker(SoundSettings())
    speaker.connect()
    pygame.mixer.pause()
    for _ in range(3):
        speaker.play("win-large")
    assert [pygame.mixer.Channel(n).get_sound() is not None for n in range(4)].count(True) == 3
    speaker.close()


def test_with_no_device_there_is_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    speaker = Speaker(SoundSettings())
    speaker.connect()
    speaker.play("coin")
    assert pygame.mixer.get_init() is None


def test_a_new_volume_is_heard_at_once_even_after_silence():
    speaker = Speaker(SoundSettings(volume=0))
    speaker.connect()
    for channel, volume in enumerate((50, 25)):
        speaker.configure(SoundSettings(volume=volume))
        speaker.play("win-large")
        assert pygame.mixer.Channel(channel).get_sound().get_volume() == volume / 100
    speaker.close()


def test_a_missing_file_is_silent():
    speaker = Speaker(SoundSettings())
    speaker.connect()
    speaker.play("tuba")
    assert not pygame.mixer.get_busy()
    speaker.close()
