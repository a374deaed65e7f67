"""The ways back to a login prompt."""

from kiosk.install import layout
from kiosk.settings.default_paths import INSTALLED_DATA
from tools.boot_test import outputs, sandbox, screen_waits
from tools.boot_test.guest import Guest
from tools.boot_test.image import Image
from tools.host import expect

LOGIN_PROMPT = "timeout 120 sh -c 'until grep -q login: /dev/vcs1; do sleep 2; done'"
LEDGER = f"""python3 -c 'import sqlite3
print(sqlite3.connect("{INSTALLED_DATA}/ledger.db").execute("SELECT * FROM money").fetchall())'
"""
TRACES = f"find / -xdev -name '*{layout.USER}*' -prune -o -path /root -prune -false"


def run(image: Image) -> None:
    with Guest(image, boot_words=f"systemd.mask={layout.UNIT}") as guest:
        expect(guest.attempt(LOGIN_PROMPT)[0] == 0, "a word in cmdline.txt brings back the login")
        screen_waits.until(guest, "rescue", lambda _: True)
        earlier_boot = guest.run("tr -d - </proc/sys/kernel/random/boot_id")
        guest.start(sandbox.menu_jobs("shut-down"))
        expect(guest.how_it_ends() == "guest-shutdown", "the cabinet can shut the computer down")
    with Guest(image, outputs.AT_30_HERTZ, screen=outputs.LARGE_SCREEN) as guest:
        guest.run("systemctl is-system-running --wait")
        outputs.check_the_mode_of_a_large_screen(guest)
        logged = guest.run(f"journalctl --quiet --lines 5 _BOOT_ID={earlier_boot}")
        expect(logged, "the journal outlives a reboot")
        books = guest.run(LEDGER)
        print(guest.run("kiosk uninstall"))
        left = sorted(guest.run(TRACES).split())
        expect(left == ["/etc/card-cabinet", str(INSTALLED_DATA)], f"uninstall leaves only {left}")
        expect(guest.attempt(f"id {layout.USER}")[0], "the user is gone")
        expect(guest.run(LEDGER) == books, "the ledger is as it was")
        guest.start("reboot")
        guest.how_it_ends()
    with Guest(image) as guest:
        expect(guest.attempt(LOGIN_PROMPT)[0] == 0, "it then boots to a login prompt")
