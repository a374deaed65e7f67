"""docs/room.md, followed on the installed cabinet, with the broker on its own loopback."""

import json
import re

from kiosk.install import layout
from kiosk.settings.default_paths import INSTALLED_CONFIG
from tools.boot_test.guest import Guest
from tools.boot_test.image import Image
from tools.host import expect

PASSWORD = "open-sesame"
LOGIN = f"-h 127.0.0.1 -u room -P {PASSWORD}"
JOIN = f"""
cp {INSTALLED_CONFIG} /root/config-before
cat >{INSTALLED_CONFIG} <<'END'
[cabinet]
id = "bar-left"
games = ["higher-or-lower"]  # an emulator is slow at the odds, which the doctor works out
[[acceptor]]
protocol = "byte"
port = "/dev/unplugged"
[room]
broker = "127.0.0.1:1883"
username = "room"
password_file = "room-password"
allow = ["lock"]
END
echo {PASSWORD} >{INSTALLED_CONFIG.with_name("room-password")}
chmod 600 {INSTALLED_CONFIG.with_name("room-password")}
mosquitto_sub {LOGIN} -c -i phone -q 1 -t 'card-cabinet/+/events' -E
kiosk install
"""


def run(image: Image) -> None:
    with Guest(image) as guest:
        guest.run(f"until systemctl is-active {layout.UNIT}; do sleep 2; done")
        expect(not _bridge_runs(guest), "with no [room] there is no bridge")
        guest.run(_broker_steps(image))
        guest.run(JOIN)
        _until_the_state_has(guest, '"mode": "(attract|play)"')
        expect(_bridge_runs(guest), "with one, the installer starts it, and it reaches the cabinet")
        expect("is online there" in guest.attempt("kiosk doctor")[1], "the doctor agrees")
        events = guest.attempt(f"mosquitto_sub {LOGIN} -c -i phone -q 1 -t none -W 10")[1]
        expect("/dev/unplugged" in events, "it sends a tilt, from a ledger that it cannot write")
        guest.run(f"mosquitto_pub {LOGIN} -t card-cabinet/bar-left/set/lock -m on")
        _until_the_state_has(guest, '"lock": true')
        expect("locked = true" in guest.run(f"cat {INSTALLED_CONFIG}"), "a command locks it")
        guest.run(f"systemctl stop {layout.UNIT}; systemctl restart {layout.ROOM_UNIT}")
        _until_the_state_has(guest, '"mode": "stopped"')
        [listed] = json.loads(guest.run("kiosk room --list --json"))
        expect("coin_in" in listed and not listed["faults"], "a stopped one still has its meters")
        expect(PASSWORD not in guest.run("journalctl --quiet"), "the journal has no password")
        guest.run(f"cp /root/config-before {INSTALLED_CONFIG}; kiosk install; sync")
        expect(guest.attempt(f"test -L {layout.ROOM_LINK}")[0], "without [room] it is off again")


def _broker_steps(image: Image) -> str:
    """The page's own commands. Mosquitto is there already, and nobody can type the password."""
    steps = re.findall(r"```sh\n(.*?)```", (image.clone / "docs/room.md").read_text(), re.DOTALL)[0]
    steps = re.sub("sudo (apt install .*)?", "", steps)
    return re.sub("(mosquitto_passwd) (.*)", rf"\1 -b \2 {PASSWORD}", steps)


def _bridge_runs(guest: Guest) -> bool:
    return guest.attempt(f"systemctl is-active {layout.ROOM_UNIT}")[0] == 0


def _until_the_state_has(guest: Guest, pattern: str) -> None:
    latest = f"mosquitto_sub {LOGIN} -t card-cabinet/bar-left/state -C 1 -W 5"
    journal = f"journalctl -u {layout.ROOM_UNIT}"
    found = f"{latest} | grep -qE '{pattern}' && exit 0"
    guest.run(f"for try in $(seq 40); do {found}; sleep 2; done; {journal}; exit 1")
