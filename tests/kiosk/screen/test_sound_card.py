"""Which card the cabinet plays on, and what happens when cards come and go."""

import os
from types import SimpleNamespace

import pygame
import pytest

from kiosk.screen import sound
from kiosk.screen.sound import LOOK_SECONDS, RETRY_SECONDS, Speaker
from kiosk.settings.model import SoundSettings
from tests.sound_rig import PI_3, PI_4, PI_5, plug


class Mixer:
    """The real one, with a note of the card that each opening asked for."""

    def __init__(self, monkeypatch):
        self.opened, self.now, self.refuses, self._init = [], 0.0, False, pygame.mixer.init
        monkeypatch.setattr(pygame.mixer, "init", self.init)
        monkeypatch.setattr(sound, "time", SimpleNamespace(monotonic=lambda: self.now))

    def init(self, rate, size, channels, _):
        self.opened.append(os.environ.get("ALSA_CARD"))
        if self.refuses:
            raise pygame.error("ALSA: Couldn't open audio device")
        self._init(rate, size, channels, 256)  # a short buffer is quick to close

    def wait(self, speaker, seconds):
        for _ in range(int(seconds)):
            self.now += 1
            speaker.connect()


@pytest.fixture
def mixer(monkeypatch, tmp_path):
    monkeypatch.setattr(sound, "ROOT", tmp_path, raising=False)
    monkeypatch.setattr(os, "environ", {"SDL_VIDEODRIVER": "dummy"})
    yield Mixer(monkeypatch)
    pygame.mixer.quit()


@pytest.mark.parametrize(
    ("cards", "screens", "card"),
    [
        (f"{PI_4} Device", "tv none", "Device"),
        (PI_4, "tv none", "vc4hdmi0"),
        (PI_4, "none tv", "vc4hdmi1"),
        (PI_4, "monitor tv", "vc4hdmi1"),
        (PI_4, "none none", "Headphones"),
        (PI_4, "monitor none", "Headphones"),
        (PI_4, "dvi none", "Headphones"),
        (f"Camera {PI_4}", "tv none", "vc4hdmi0"),
        (f"{PI_4} DAC", "tv none", "DAC"),
        (PI_3, "tv", "vc4hdmi"),
        (PI_5, "none monitor", "vc4hdmi1"),
        ("", "tv", None),
    ],
)
def test_a_cabinet_takes_usb_then_a_screen_with_speakers_then_the_jack(
    mixer, tmp_path, cards, screens, card
):
    plug(tmp_path, cards, screens)
    Speaker(SoundSettings(), picks_card=True).connect()
    assert mixer.opened == [card]


@pytest.mark.parametrize(
    ("wanted", "card"),
    [("HDMI", "vc4hdmi1"), ("c-media", "Device"), ("headphones", "Headphones"), ("tuba", None)],
)
def test_the_card_is_chosen_by_part_of_its_name(mixer, tmp_path, wanted, card):
    plug(tmp_path, f"{PI_4} Device", "none tv")
    speaker = Speaker(SoundSettings())
    speaker.connect()
    speaker.configure(SoundSettings(card=wanted))
    assert (mixer.opened[0], mixer.opened[-1]) == (None, card)
    assert pygame.mixer.get_init()


def test_the_owners_alsa_card_is_obeyed(mixer, tmp_path):
    plug(tmp_path, f"{PI_4} Device")
    os.environ["ALSA_CARD"] = "0"
    Speaker(SoundSettings(), picks_card=True).connect()
    assert mixer.opened == ["0"]


@pytest.mark.parametrize("wanted", [None, "c-media"])
def test_it_follows_a_card_that_comes_late_goes_and_comes_back(mixer, tmp_path, wanted):
    speaker = Speaker(SoundSettings(card=wanted), picks_card=True)
    for usb in ("", "Device", "Device", "", "Device"):
        plug(tmp_path, f"{PI_4} {usb}")
        mixer.wait(speaker, LOOK_SECONDS)
    assert mixer.opened == ["vc4hdmi0", "Device", "vc4hdmi0", "Device"]


def test_a_card_that_will_not_open_is_tried_soon_and_then_seldom(mixer, tmp_path):
    plug(tmp_path, "Device")
    speaker, mixer.refuses = Speaker(SoundSettings(), picks_card=True), True
    mixer.wait(speaker, 3)
    assert len(mixer.opened) == 2
    mixer.wait(speaker, 10 * RETRY_SECONDS)
    assert len(mixer.opened) < 20
    mixer.refuses = False
    mixer.wait(speaker, RETRY_SECONDS)
    assert pygame.mixer.get_init()


@pytest.mark.parametrize(("device", "openings"), [(2, 2), (0, 1)], ids=["ours", "another"])
def test_under_systemd_the_screen_picks_a_card_and_reopens_it_when_sdl_drops_it(
    mixer, make_rig, tmp_path, device, openings
):
    plug(tmp_path, PI_4)
    os.environ["NOTIFY_SOCKET"] = "unused"
    rig = make_rig(size="320x240", game="jacks-or-better").wait(0).wait(0)
    mixer.now += LOOK_SECONDS
    rig.send(pygame.AUDIODEVICEREMOVED, which=device, iscapture=0)
    rig.wait(0).wait(0)
    assert len(mixer.opened) == openings
    assert set(mixer.opened) == {"vc4hdmi0"}
    assert pygame.mixer.get_init()
