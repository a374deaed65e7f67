"""A disk image with the cabinet on it, put there by the project's own installer in a chroot."""

import os
import shutil
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tools import host
from tools.boot_test.base import fresh_tree

HERE = Path(__file__).parent
SIZE = "3G"
CMDLINE = "console=tty1 root=/dev/vda rootfstype=ext4 fsck.repair=yes rootwait"
AS_ON_A_PI = {
    "boot/firmware/cmdline.txt": CMDLINE + "\n",
    "boot/firmware/config.txt": "dtoverlay=vc4-kms-v3d\n",
    "etc/fstab": "/dev/vda / ext4 defaults,noatime 0 1\n",
    "etc/hostname": "cabinet\n",
    "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf": "[Journal]\nStorage=volatile\n",
}
# An emulator is slow to unpack the drivers for every disk there is.
SMALL_INITRD = {
    "etc/initramfs-tools/conf.d/small": "MODULES=list\nFSTYPE=ext4\n",
    "etc/initramfs-tools/modules": "virtio_pci\nvirtio_blk\next4\ncrc32c_generic\n",
}
ADD_A_BROKER = """
    apt-get install -qq --no-install-recommends mosquitto mosquitto-clients
    systemctl disable mosquitto
"""
# Private namespaces, so that no mount and no process outlives the command.
ENTER = """
    mount -t proc proc "$0/proc"
    mount -t tmpfs tmpfs "$0/run"
    mount --bind "$1" "$0/var/cache/apt/archives"
    shift
    exec chroot "$0" "$@"
"""


@dataclass(frozen=True)
class Image:
    folder: Path

    @property
    def tree(self) -> Path:
        return self.folder / "tree"

    @property
    def disk(self) -> Path:
        return self.folder / "disk.img"

    @property
    def clone(self) -> Path:
        return self.tree / "root/clone"

    @property
    def dumps(self) -> Path:
        return self.folder / "dumps"

    @property
    def usb_sound(self) -> Path:
        return self.folder / "usb-sound.wav"

    @property
    def cmdline(self) -> str:
        return (self.tree / "boot/firmware/cmdline.txt").read_text().strip()


def build(suite: str) -> Image:
    image = Image(host.work_folder(suite))
    subprocess.run(
        ("rm", "-rf", "--one-file-system", image.tree, image.disk, image.dumps), check=True
    )
    image.dumps.mkdir()
    subprocess.run(("cp", "-a", fresh_tree(suite), image.tree), check=True)
    for name, text in (AS_ON_A_PI | SMALL_INITRD).items():
        (image.tree / name).parent.mkdir(exist_ok=True)
        (image.tree / name).write_text(text)
    _in_chroot(image, "update-initramfs", "-u")
    print(f"Installing commit {host.export('HEAD', image.clone)}", flush=True)
    for _ in range(2):  # so that there is a release to roll back to
        _in_chroot(image, "/root/clone/install", "--any-computer")
    _in_chroot(image, "sh", "-ec", ADD_A_BROKER)
    _add_probe(image.tree)
    subprocess.run(("mkfs.ext4", "-q", "-d", image.tree, image.disk, SIZE), check=True)
    return image


def _in_chroot(image: Image, *command: str) -> None:
    packages = image.folder / "packages"
    (packages / "partial").mkdir(parents=True, exist_ok=True)
    namespaces = ("unshare", "--mount", "--pid", "--fork", "--kill-child")
    enter = (*namespaces, "sh", "-ec", ENTER, str(image.tree), str(packages), *command)
    subprocess.run(enter, env=_network_settings(image.tree), check=True)


def _network_settings(tree: Path) -> dict[str, str]:
    """The chroot reaches packages in the way that this computer does."""
    shutil.copy("/etc/resolv.conf", tree / "etc/resolv.conf")
    apt = [f"Acquire::{key}" for key in ("http", "https", "Check-Date", "Check-Valid-Until")]
    (tree / "etc/apt/apt.conf.d/99host").write_text(host.output("apt-config", "dump", *apt))
    passed_on = ("PIP_INDEX_URL", "http_proxy", "https_proxy", "no_proxy")
    environment = {name: os.environ[name] for name in passed_on if name in os.environ}
    if authorities := os.environ.get("PIP_CERT") or ssl.get_default_verify_paths().cafile:
        shutil.copy(authorities, tree / "root/authorities.pem")
        environment["PIP_CERT"] = "/root/authorities.pem"
    return environment | {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}


def _add_probe(tree: Path) -> None:
    """The test's way in, in place of SSH. The cabinet's own files are left as installed."""
    units = tree / "etc/systemd/system"
    shutil.copy(HERE / "probe.service", units)
    shutil.copy(HERE / "probe.sh", tree / "root")
    (units / "multi-user.target.wants/probe.service").symlink_to("../probe.service")
