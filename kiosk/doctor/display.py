"""The screen."""

import ctypes
import os
import sys
from collections.abc import Iterator

from kiosk.doctor.checked_system import CheckedSystem, ask
from kiosk.doctor.finding import REBOOT, Finding, fault, ok, warning

DRIVER = "SDL_VIDEODRIVER"
LIBRARIES = {
    "libdrm.so.2": "libdrm2",
    "libgbm.so.1": "libgbm1",
    "libEGL.so.1": "libegl1",
    "libGLESv2.so.2": "libgles2",
    "libGL.so.1": "libgl1",
}
MESA = "libgl1-mesa-dri"
TURN_ON_KMS = "printf '\\n[all]\\ndtoverlay=vc4-kms-v3d\\n' | sudo tee -a /boot/firmware/config.txt"
FORCE_HDMI = "sudo sed -i '1s/$/ video=HDMI-A-1:1280x720@60D/' /boot/firmware/cmdline.txt"


def check(system: CheckedSystem) -> Iterator[Finding]:
    on_desktop = bool({"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys())
    chosen = "kmsdrm" if system.installed else os.environ.get(DRIVER, "").lower()
    if not chosen and system.on_pi and not on_desktop:
        chosen = "kmsdrm"
    if chosen != "kmsdrm":
        yield _probe(chosen)
    elif faults := [*_libraries(), *_screens(system)]:
        yield from faults
    elif system.running or (system.installed and system.unit("ActiveState") == "activating"):
        yield ok("a screen is connected, and is left to the running cabinet")
    else:
        yield _probe(chosen)


def _libraries() -> Iterator[Finding]:
    if missing := {name: package for name, package in LIBRARIES.items() if not _loads(name)}:
        mend = f"sudo apt install {' '.join(missing.values())} {MESA}"
        yield fault(f"SDL cannot draw without {', '.join(missing)}", mend)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _screens(system: CheckedSystem) -> Iterator[Finding]:
    sockets = system.read_all("/sys/class/drm/card*-*/status")
    if not sockets:
        yield fault("the kernel has no display driver", f"{TURN_ON_KMS} && {REBOOT}")
    elif "connected" not in sockets.values():
        text = "no screen is connected. Plug one in; if one is, force the first HDMI socket on"
        yield fault(text, f"{FORCE_HDMI} && {REBOOT}")


def _probe(chosen: str) -> Finding:
    environment = {"PYGAME_HIDE_SUPPORT_PROMPT": "1"} | ({DRIVER: chosen} if chosen else {})
    probe = ask(sys.executable, "-m", "kiosk.screen.video_driver_check", **environment)
    driver = probe.stdout.strip()
    if probe.returncode:
        cause = (probe.stderr.strip().splitlines() or ["it crashed"])[-1]
        if chosen != "kmsdrm":
            return fault(f"SDL cannot open a screen: {cause}", f"unset {DRIVER}")
        if "EGL" in cause or "gbm" in cause.lower():
            return fault(f"SDL cannot draw: {cause}", f"sudo apt install libegl1 {MESA}")
        text = f"SDL cannot have the screen ({cause}). A desktop may hold it"
        return fault(text, f"sudo systemctl set-default multi-user.target && {REBOOT}")
    if driver == "dummy" and chosen:
        return warning(f"{DRIVER} is dummy, which shows nothing", f"unset {DRIVER}")
    if driver in ("offscreen", "dummy"):
        mend = f"unset {DRIVER}" if chosen else "run it from a desktop, or use: kiosk terminal"
        return fault(f"SDL has only its {driver} driver, which shows nothing", mend)
    return ok(f"SDL draws with {driver}")
