"""The picture as it reaches a real X server through OpenGL ES."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tools.host import CLONE
from tools.xvfb import xvfb


@pytest.mark.skipif(not shutil.which("Xvfb"), reason="it needs: sudo apt install xvfb libgles2")
def test_a_gpu_shows_what_software_would_and_a_failure_falls_back(tmp_path):
    command = [sys.executable, "-m", "tests.kiosk.screen.through_a_gpu", tmp_path / "Xvfb_screen0"]
    gles = {"SDL_FRAMEBUFFER_ACCELERATION": "opengles2", "RIG_VIDEODRIVER": "x11"}
    with xvfb("320x240", "-fbdir", str(tmp_path)) as display:
        environment = os.environ | gles | {"DISPLAY": display}
        output = subprocess.check_output(command, env=environment, cwd=CLONE)
    found = json.loads(output.splitlines()[-1])
    for flying, from_the_bare_picture, from_software in (found["upright"], found["turned"]):
        assert flying > 10 and from_the_bare_picture > 500 and from_software == 0
    assert found["has a gpu after F11"]
    assert found["failed"] == [False, 0]
