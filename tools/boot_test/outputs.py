"""Which renderer, video mode and sound card the cabinet takes."""

from pathlib import Path

from kiosk.install import layout
from tools.boot_test import playing, screen_waits
from tools.boot_test.guest import Guest
from tools.boot_test.picture import Picture
from tools.host import expect

WAV_HEADER = 44
PROCESS = f"/proc/$(systemctl show --value --property MainPID {layout.UNIT})"
GLES = "/usr/lib/x86_64-linux-gnu/libGLESv2.so.2"
BUILT_IN, USB = "Intel", "Audio"  # ALSA's names for qemu's two cards
# The console of a Pi 4 on a 4K television.
LARGE_SCREEN, AT_30_HERTZ = (3840, 2160), "video=Virtual-1:3840x2160@30"
MODE = "grep -w mode: /sys/kernel/debug/dri/0/state"


def was_heard(recording: Path) -> bool:
    return any(recording.read_bytes()[WAV_HEADER:])


def try_the_renderers(guest: Guest, hand: Picture) -> None:
    expect(_uses_gles(guest), "it draws with OpenGL ES")
    guest.run(f"systemctl stop {layout.UNIT}; mv {GLES} {GLES}.away")
    screen_waits.until(guest, "stopped", lambda now: now.difference(hand) > 0)
    guest.run(f"systemctl start {layout.UNIT}")
    screen_waits.until_it_shows(guest, "without-gles", hand)
    expect(not _uses_gles(guest), "without OpenGL ES, it draws the same picture")
    guest.run(f"mv {GLES}.away {GLES}")


def replug_a_sound_card(guest: Guest) -> None:
    before = guest.run(f"echo {PROCESS}")
    for how in ("that comes late", "that is plugged in again"):
        guest.image.usb_sound.unlink(missing_ok=True)
        guest.plug_in_sound_card()
        expect(_comes_to_play_on(guest, USB), f"it moves to a USB sound card {how}")
        expect(f"it plays on {USB} (USB)" in guest.run("kiosk doctor"), "kiosk doctor names it")
        for _ in range(2):  # the second lets the card go again
            playing.press(guest, "1", "usb-sound")
        expect(was_heard(guest.image.usb_sound), "that card is given sound")
        guest.pull_out_sound_card()
        expect(_comes_to_play_on(guest, BUILT_IN), "it moves back when that is pulled out")
    expect(guest.run(f"echo {PROCESS}") == before, "all without a restart")


def check_the_mode_of_a_large_screen(guest: Guest) -> None:
    def is_drawn(now: Picture) -> bool:  # a change of mode must not leave it black
        return now.pixels.shape[:2] == (1920, 1080) and (now.pixels > 220).mean() > 0.02

    screen_waits.until(guest, "large-screen", is_drawn)
    mode = guest.run(MODE).strip()
    expect('"1920x1080": 60 ' in mode, f"a 4K screen at 30 Hz is given 1080p at 60 Hz ({mode})")


def _uses_gles(guest: Guest) -> bool:
    return "libGLESv2" in guest.run(f"cat {PROCESS}/maps")


def _comes_to_play_on(guest: Guest, card: str) -> bool:
    device = f"/dev/snd/pcmC$(readlink /proc/asound/{card} | tr -d a-z)D0p"
    has_it_open = f'ls -l {PROCESS}/fd | grep -q "{device}$"'
    wait = f"for _ in $(seq 40); do {has_it_open} && exit 0; sleep 1; done; exit 1"
    return guest.attempt(wait)[0] == 0
