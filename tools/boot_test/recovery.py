"""What mends a cabinet with no SSH: a config on the boot partition, and a roll-back."""

from kiosk.install import boot_config, layout
from kiosk.settings.default_paths import INSTALLED_CONFIG
from tools.boot_test import sandbox
from tools.boot_test.guest import Guest
from tools.boot_test.image import Image
from tools.host import expect

BOOTED = "systemctl is-system-running --wait"
COMMENT = "# From the boot partition"
LEAVE_A_CONFIG = f"(echo '{COMMENT}'; cat {INSTALLED_CONFIG}) >{boot_config.BOOT}/Cabinet.toml.txt"


def run(image: Image) -> None:
    with Guest(image) as guest:
        guest.run(f"{BOOTED}; {LEAVE_A_CONFIG}")
        guest.start("reboot")
        guest.how_it_ends()
    with Guest(image) as guest:
        guest.run(BOOTED)
        print(guest.run(f"cat {boot_config.RESULT}"))
        taken = guest.run(f"head -1 {INSTALLED_CONFIG}; stat -c %U {INSTALLED_CONFIG}")
        expect(taken == f"{COMMENT}\n{layout.USER}", "a config on the boot partition is taken in")
        previous = guest.run(f"readlink {layout.PREVIOUS}")
        print(guest.run(sandbox.menu_jobs("roll-back")), end="")
        now = guest.run(f"readlink {layout.CURRENT}; systemctl is-active {layout.UNIT}")
        expect(now == f"{previous}\nactive", "the cabinet can roll itself back")
