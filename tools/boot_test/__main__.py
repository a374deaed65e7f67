"""Installs the last commit on Debian, boots it in qemu, and watches it from outside. Needs root."""

import argparse
import os
import sys

from tools import host
from tools.boot_test import first_boot, image, login_prompt, power_cuts, recovery, room


def main() -> None:
    parser = argparse.ArgumentParser(prog="make boot-test", description=__doc__)
    parser.add_argument("--suite", choices=host.PYTHONS, default="bookworm")
    parser.add_argument("--cuts", type=int, default=20, help="how many power cuts")
    parser.add_argument("--only-room", action="store_true", help="only join an MQTT broker")
    options = parser.parse_args()
    if os.geteuid():
        sys.exit("debootstrap and chroot need root: sudo make boot-test")
    host.need(
        {"debootstrap": "debootstrap", "qemu-system-x86_64": "qemu-system-x86", "mtype": "mtools"}
    )
    built = image.build(options.suite)
    print(f"The screen dumps go to {built.dumps}", flush=True)
    if options.only_room:
        room.run(built)
        return
    first_boot.run(built)
    room.run(built)
    if options.cuts > 0:
        power_cuts.run(built, options.cuts)
    recovery.run(built)
    login_prompt.run(built)
    print("Everything held.")


if __name__ == "__main__":
    main()
