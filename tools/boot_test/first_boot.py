"""From power-on to a hand played, and what must then not go wrong."""

import os
import subprocess
import sys
import time
from pathlib import Path

from kiosk.install import layout
from kiosk.settings.default_paths import INSTALLED_CONFIG
from tools.boot_test import outputs, playing, sandbox, screen_waits
from tools.boot_test.guest import HEIGHT, WIDTH, Guest
from tools.boot_test.image import Image
from tools.boot_test.picture import Picture
from tools.host import expect

HERE = Path(__file__).parent
MOVING_SHARE = 0.2  # of the attract screen: its lights, its stars and its panel
WAYS_OUT = (
    *("ctrl+alt+f3", "alt+right", "alt+sysrq+k", "alt+sysrq+b", "alt+f4", "esc", "q", "f11"),
    *("ctrl+c", "ctrl+z", "ctrl+backslash", *["ctrl+alt+delete"] * 9),
)
RUN = f"systemctl show --value --property InvocationID {layout.UNIT}"
SPOIL_THE_UNIT = f"""
    unit=$(echo {layout.CURRENT}/lib/*/site-packages/kiosk/systemd/{layout.UNIT})
    cp $unit /run/good
    sed -i 's/--fullscreen/--no-such-flag/' $unit
    kiosk install || status=$?
    cp /run/good $unit
    cmp /run/good {layout.UNITS / layout.UNIT} && echo "status $status"
"""


def run(image: Image) -> None:
    sound = image.folder / "sound.wav"
    with Guest(image, sound=sound) as guest:
        _reach_attract_mode(guest)
        _take_coins(guest)
        hand = _play_a_hand(guest)
        expect(outputs.was_heard(sound), "the sound card is given sound")
        outputs.replug_a_sound_card(guest)
        outputs.try_the_renderers(guest, hand)
        _try_to_get_out(guest, hand)
        _freeze(guest, hand)
        _fail_to_upgrade(guest, hand)
        sandbox.try_the_service_menus_jobs(guest, image.folder)
        guest.start(sandbox.menu_jobs("restart"))
        expect(guest.how_it_ends() == "guest-reset", "the cabinet can restart the computer")


def _reach_attract_mode(guest: Guest) -> None:
    drawn_here = _attract_screen(guest.image, guest.run(f"cat {INSTALLED_CONFIG}"))
    screen_waits.until(guest, "attract", lambda now: now.difference(drawn_here) < MOVING_SHARE)
    process = outputs.PROCESS
    expect(guest.run(f"stat -c %U {process}") == layout.USER, "attract mode is up, and not as root")
    expect("/dev/dri/card" in guest.run(f"ls -l {process}/fd"), "it draws through KMSDRM")
    expect(not guest.run("systemctl --failed --quiet --no-legend"), "no unit has failed")


def _attract_screen(image: Image, settings: str) -> Picture:
    """As the same commit draws it on this computer."""
    dump, config = image.folder / "expected.png", image.folder / "expected.toml"
    config.write_text(settings.partition("[[acceptor]]")[0])  # the port is the guest's, not ours
    flags = ("--config", config, "--data", image.tree / "tmp/books", "--size", f"{WIDTH}x{HEIGHT}")
    subprocess.run(
        (sys.executable, "-m", "kiosk", *flags, "--script", "-"),
        input=f"screenshot {dump}".encode(),
        cwd=image.clone,
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        check=True,
    )
    return Picture.load(dump)


def _take_coins(guest: Guest) -> None:
    config = (HERE / "coins.toml").read_text()
    guest.run(f"rm {INSTALLED_CONFIG}; umask 77; cat >{INSTALLED_CONFIG} <<'END'\n{config}END")
    guest.run(f"systemctl restart {layout.UNIT}")
    drawn_here = _attract_screen(guest.image, config)
    screen_waits.until(guest, "insert-coin", lambda now: now.difference(drawn_here) < MOVING_SHARE)
    print("ok: it starts on a config that sudo left for root alone")


def _play_a_hand(guest: Guest) -> Picture:
    playing.insert_coin(guest, "hand-1-coin")
    playing.next_deal(guest, "hand-2-deal")
    playing.press(guest, "1", "hand-3-hold")
    guest.press("spc")
    time.sleep(2 * screen_waits.STILL_SECONDS)
    screen_waits.until(guest, "hand-4-draw", lambda _: True)
    books = playing.meters(guest)
    expect((books["coin_in"], books["wagered"]) == (playing.COIN, 1), "a coin and keys play a hand")
    expect("Rounds replayed: 1." in guest.run("kiosk verify"), "the hand replays")
    return playing.next_deal(guest, "hand-5-next")


def _try_to_get_out(guest: Guest, hand: Picture) -> None:
    run, books = guest.run(RUN), playing.meters(guest)
    guest.press(*WAYS_OUT, "i")
    playing.press(guest, "f2", "service-key")
    screen_waits.until_it_shows(guest, "after-the-keys", hand)
    expect(
        (guest.run(RUN), playing.meters(guest)) == (run, books), "no key ends it or gives credit"
    )
    status, report = guest.attempt("kiosk doctor")
    print(report)
    expect(status == 0 and guest.run(RUN) == run, "kiosk doctor finds no fault, beside the cabinet")
    guest.run(f"systemctl stop {layout.UNIT}")
    guest.press(*WAYS_OUT)
    time.sleep(screen_waits.STILL_SECONDS)
    expect(guest.attempt("pgrep getty")[0] == 1, "nor is there a login prompt while it is down")
    guest.run(f"systemctl start {layout.UNIT}")
    screen_waits.until_it_shows(guest, "started-again", hand)


def _freeze(guest: Guest, hand: Picture) -> None:
    frozen = guest.run(RUN)
    guest.run(f"systemctl kill --signal STOP {layout.UNIT}")
    screen_waits.until(guest, "killed", lambda now: now.difference(hand) > 0)
    screen_waits.until_it_shows(guest, "after-the-freeze", hand)
    journal = guest.run(f"journalctl -u {layout.UNIT}")
    restarted = "Watchdog timeout" in journal and guest.run(RUN) != frozen
    expect(restarted, "a frozen cabinet is restarted by the watchdog, into the same hand")


def _fail_to_upgrade(guest: Guest, hand: Picture) -> None:
    expect(guest.run(SPOIL_THE_UNIT).endswith("status 2"), "an install that cannot start is undone")
    screen_waits.until_it_shows(guest, "after-the-failed-install", hand)
    guest.run(f"rm {layout.SYSUSERS}")
    mended = guest.run(f"kiosk install; test -e {layout.SYSUSERS}")
    expect("is running" in mended, "one that can start replaces the running cabinet")
