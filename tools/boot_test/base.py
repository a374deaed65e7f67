"""A Debian tree that stands in for a fresh Raspberry Pi OS Lite card."""

import subprocess
from pathlib import Path

from tools import host

# What Lite has and the installer counts on. It has no Mesa, ALSA or venv: the installer adds them.
PACKAGES = (
    *("linux-image-amd64", "systemd-sysv", "udev", "dbus", "kmod", "login", "procps"),
    *("e2fsprogs", "python3", "ca-certificates"),
)


def fresh_tree(suite: str) -> Path:
    """Built once, and never changed."""
    tree = host.work_folder(suite) / "base"
    if not tree.exists():
        partial = tree.with_suffix(".partial")
        subprocess.run(("rm", "-rf", "--one-file-system", partial), check=True)
        flags = ("--variant=minbase", "--arch=amd64", f"--include={','.join(PACKAGES)}")
        command = ("debootstrap", *flags, suite, str(partial), *host.debian_mirror())
        subprocess.run(("unshare", "--mount", *command), check=True)
        partial.rename(tree)
    return tree
