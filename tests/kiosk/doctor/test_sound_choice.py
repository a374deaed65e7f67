import subprocess
import sys

import pytest
from msgspec.structs import replace

from kiosk.doctor import checked_system, sound
from kiosk.doctor.finding import Verdict
from kiosk.settings.load import load
from kiosk.settings.model import SoundSettings
from tests.sound_rig import PI_4, PI_5, plug

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has ALSA")


@pytest.fixture
def examine(tmp_path, monkeypatch):
    monkeypatch.delenv("ALSA_CARD", raising=False)

    def examine(cards, screens, wanted=None, cabinet=True, environment=""):
        systemd_says = subprocess.CompletedProcess((), 0, environment)
        monkeypatch.setattr(checked_system, "ask", lambda *_: systemd_says)
        plug(tmp_path, cards, screens)
        settings = replace(load(None), sound=SoundSettings(card=wanted))
        [finding] = sound.check(
            checked_system.CheckedSystem(settings, tmp_path, tmp_path, cabinet, cabinet, tmp_path)
        )
        return finding

    return examine


@pytest.mark.parametrize(
    ("cards", "screens", "wanted", "verdict", "said"),
    [
        (f"{PI_4} Device", "tv none", None, Verdict.OK, "it plays on Device (USB)"),
        (PI_4, "none tv", None, Verdict.OK, "it plays on vc4hdmi1 (HDMI)"),
        (PI_4, "dvi none", None, Verdict.OK, "it plays on Headphones"),
        (PI_5, "monitor none", None, Verdict.OK, "does not say that it has speakers"),
        (PI_4, "tv none", "head", Verdict.OK, "it plays on Headphones"),
        (PI_4, "tv none", "vc4hdmi1", Verdict.WARNING, "with no screen on it"),
        (PI_4, "tv none", "tuba", Verdict.WARNING, "called tuba, so it plays on vc4hdmi0"),
        ("Camera", "tv none", None, Verdict.WARNING, "no sound card"),
    ],
)
def test_it_names_the_card_that_the_cabinet_takes(examine, cards, screens, wanted, verdict, said):
    finding = examine(cards, screens, wanted)
    assert finding.verdict is verdict
    assert said in finding.text


def test_it_knows_when_the_cabinet_does_not_choose(examine):
    assert "left to the system" in examine(PI_4, "tv none", cabinet=False).text
    unit = "SDL_AUDIODRIVER=alsa ALSA_CARD=Headphones"
    assert "it plays on Headphones" in examine(PI_4, "tv none", environment=unit).text
