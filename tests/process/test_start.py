"""What the first frame may not wait for."""

import subprocess
import sys

from tests.process.conftest import ENVIRONMENT

LATER = (
    *("numpy", "tomlkit", "hashlib", "babel", "kiosk.service.home", "kiosk.odds"),
    *("serial", "gpiozero", "hardware.cctalk.driver_base", "hardware.emulator"),
    *("kiosk.screen.scenes.scene_loader", "kiosk.screen.scenes.service"),
    "kiosk.screen.widgets.dealing",
    *("hardware.ebds.driver", "hardware.wled", "kiosk.settings.lights", "kiosk.loop.lights"),
)
NOTING_IMPORTS = "import sys, kiosk.cli; kiosk.cli.main(); print(*sys.modules)"


def test_the_first_frame_imports_little_and_is_the_same_from_the_cache(tmp_path):
    (tmp_path / "cabinet.toml").write_text("[screen]\nreduced_motion = true")
    flags = ["--mock", "--size", "480x360", "--config", "cabinet.toml", "--data", "data"]

    def start():
        imported = subprocess.check_output(
            [sys.executable, "-c", NOTING_IMPORTS, *flags, "--script", "-"],
            input="screenshot first.png",
            text=True,
            cwd=tmp_path,
            env=ENVIRONMENT | {"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)},
        ).split()
        assert "pygame" in imported and not set(LATER) & set(imported)
        kept = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.pixels")}
        return kept, (tmp_path / "first.png").read_bytes()

    first = start()
    assert len(first[0]) == 3
    assert start() == first
