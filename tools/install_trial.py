"""Really installs, upgrades and uninstalls in a temporary root, and has systemd check the units."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from kiosk.install import layout, quiet_boot
from kiosk.install.tree import Tree
from kiosk.settings.places import INSTALLED_CONFIG, INSTALLED_DATA
from tools import host
from tools.host import expect

BOOT_FILES = {
    quiet_boot.CMDLINE: b"console=serial0,115200 console=tty1 root=PARTUUID=1-02 rootwait\n",
    quiet_boot.FIRMWARE_CONFIG: b"dtoverlay=vc4-kms-v3d\n[pi5]\ndtoverlay=nospi10\n",
}
MY_CONFIG = b'# mine\n[cabinet]\ngames = ["jacks-or-better"]\n'


def main() -> None:
    host.need({"systemd-analyze": "systemd"})
    with tempfile.TemporaryDirectory() as scratch:
        tree = Tree(Path(scratch, "root"))
        tree.root.mkdir()
        for path, content in BOOT_FILES.items():
            tree.put(path, content)
        _install(tree)
        _verify_units(tree, Path(scratch))
        tree.put(INSTALLED_CONFIG, MY_CONFIG)
        dealt = _play(tree, "coin 5\npress deal\nstate")
        expect(dealt["in_round"], "the installed release draws and deals")

        first = tree.read(layout.CURRENT)
        _install(tree)
        releases = list(tree.at(layout.RELEASES).iterdir())
        expect(tree.read(layout.CURRENT) != first and len(releases) == 1, "an upgrade replaces it")
        expect(_play(tree, "state") == dealt, "the same hand is there")

        ledger = _files(tree.at(INSTALLED_DATA))
        host.output(_python(tree), "-I", "-m", "kiosk", "uninstall", "--root", tree.root)
        kept = {**BOOT_FILES, INSTALLED_CONFIG: MY_CONFIG}
        left = {tree.at(path): content for path, content in kept.items()} | ledger
        expect(_files(tree.root) == left, "uninstall leaves only the ledger and the config")


def _install(tree: Tree) -> None:
    """By the README's command, on a Python that has none of the project's packages."""
    python = Path(sys.base_prefix, "bin", "python{}.{}".format(*sys.version_info))
    host.output("env", f"PYTHON={python}", host.CLONE / "install", "--root", tree.root)


def _verify_units(tree: Tree, scratch: Path) -> None:
    """systemd looks for each program, so the copies that it checks point into the tree."""
    copies = []
    for unit in tree.at(layout.UNITS).glob(f"{layout.USER}*"):
        copies.append(scratch / unit.name)
        copies[-1].write_text(unit.read_text().replace("ExecStart=/", f"ExecStart={tree.root}/"))
    # Without this flag, a misspelt key is reported but passes.
    verify = subprocess.run(("systemd-analyze", "verify", "--recursive-errors=no", *copies))
    expect(copies and not verify.returncode, f"systemd-analyze verify passes {len(copies)} units")


def _play(tree: Tree, script: str) -> dict[str, object]:
    places = ("--config", tree.at(INSTALLED_CONFIG), "--data", tree.at(INSTALLED_DATA))
    command = (_python(tree), "-I", "-m", "kiosk", "--mock", "--game", "jacks-or-better", *places)
    unseen = ("env", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy")
    state = subprocess.check_output((*unseen, *command, "--script", "-"), input=script.encode())
    return dict(json.loads(state))


def _python(tree: Tree) -> Path:
    return tree.at(layout.CURRENT) / "bin/python"


def _files(folder: Path) -> dict[Path, bytes]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path: b"" if path.is_symlink() else path.read_bytes() for path in found}


if __name__ == "__main__":
    main()
