"""For each Pi OS: finds every dependency for arm64, then plays a hand on it under qemu-user."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from kiosk.install import layout
from tools import host
from tools.host import expect

QEMU = "qemu-aarch64-static"
GLIBC = {"bookworm": 36, "trixie": 41}
SCRIPT = """
coin 5
stack Js Jd 2c 7h 9s  Jh 4d Kc
press max_bet hold1 hold2 draw
state
screenshot {picture}
"""
THREE_JACKS = 15


def main() -> None:
    host.need({"mmdebstrap": "mmdebstrap", QEMU: "qemu-user-static"})
    for suite in host.PYTHONS:
        folder = host.work_folder(f"{suite}-arm64")
        system, site = _debian(folder, suite), _wheels(folder, suite)
        sdl = next(site.glob("pygame_ce.libs/libSDL2-2*")).read_bytes()
        expect(b"KMSDRM" in sdl, "the wheel's SDL has KMSDRM")
        picture = folder / "hand.png"
        flags = ("--mock", "--game", "jacks-or-better", "--size", "1280x720", "--script", "-")
        state = json.loads(_kiosk(system, site, *flags, script=SCRIPT.format(picture=picture)))
        expect(state["credits"] == THREE_JACKS, f"{suite} on arm64 plays a hand: see {picture}")
        expect("Rounds replayed: 1." in _kiosk(system, site, "verify"), "its books balance")
        par = json.loads(_kiosk(system, site, "par", "jacks-or-better", "--json"))
        expect(round(par["return"], 6) == 0.995439, "its numpy gives the known return")


def _debian(folder: Path, suite: str) -> Path:
    """Unpacked only, so that nothing foreign has to run on this computer's kernel."""
    system = folder / "system"
    packages = ",".join(("python3", *layout.PACKAGES))
    shutil.rmtree(system, ignore_errors=True)
    flags = ("--quiet", "--variant=extract", "--architectures=arm64", f"--include={packages}")
    host.output("mmdebstrap", *flags, "--skip=check/qemu", suite, system, *host.debian_mirror())
    for name in ("lib", "bin"):
        if not (system / name).exists():
            (system / name).symlink_to(f"usr/{name}")
    print(f"ok: {suite} has every apt package for arm64, but for {', '.join(layout.PI_PACKAGES)}")
    return system


def _wheels(folder: Path, suite: str) -> Path:
    site, clone = folder / "site", folder / "clone"
    for old in (site, clone, folder / "books"):
        shutil.rmtree(old, ignore_errors=True)
    host.export("HEAD", clone)
    platforms = ["2014", *(f"_2_{minor}" for minor in range(17, GLIBC[suite] + 1))]
    said = host.output(
        *(sys.executable, "-m", "pip", "install", "--target", site, "--only-binary=:all:"),
        *(f"--platform=manylinux{platform}_aarch64" for platform in platforms),
        *("--python-version", host.PYTHONS[suite], "--no-compile", clone),
    )
    wheels = next(line for line in said.splitlines() if line.startswith("Successfully installed"))
    print(f"ok: Python {host.PYTHONS[suite]} has a wheel of each:", *wheels.split()[2:])
    return site


def _kiosk(system: Path, site: Path, *arguments: str, script: str = "") -> str:
    python = (str(shutil.which(QEMU)), "-L", str(system), str(system / "usr/bin/python3"))
    places = ("--data", str(site.with_name("books")), "--config", "/dev/null")
    environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": str(site.parent)}
    return subprocess.check_output(
        (*python, "-m", "kiosk", *arguments, *places),
        input=script,
        text=True,
        cwd=site,
        env=environment,
    )


if __name__ == "__main__":
    main()
