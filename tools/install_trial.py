"""Really installs, upgrades and uninstalls in a temporary root, and has systemd check the units.

The install is from the clone, and the upgrades are from a wheel and from a git URL.
The last upgrade is rolled back.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from kiosk.install import layout, quiet_boot
from kiosk.install.file_changes import FileChanges
from kiosk.settings.default_paths import INSTALLED_CONFIG, INSTALLED_DATA
from tools import host
from tools.host import expect

BOOT_FILES = {
    quiet_boot.CMDLINE: b"console=serial0,115200 console=tty1 root=PARTUUID=1-02 rootwait\n",
    quiet_boot.FIRMWARE_CONFIG: b"dtoverlay=vc4-kms-v3d\n[pi5]\ndtoverlay=nospi10\n",
}
MY_CONFIG = b'# mine\n[cabinet]\ngames = ["jacks-or-better"]\n[[acceptor]]\nprotocol = "trial"\n'
PLUGIN = """
[project]
name = "trial-plugin"
version = "1.0"
dependencies = ["card-cabinet"]
entry-points."card_cabinet.acceptors".trial = "trial_plugin:TrialAcceptor"
"""
PLUGIN_CODE = """
from dataclasses import dataclass
from kiosk.plugin import AcceptorSettings, AcceptorDriver

@dataclass(frozen=True)
class TrialAcceptor(AcceptorSettings):
    protocol = "trial"
    read = classmethod(lambda cls, fields: cls())
    open = lambda self, context: AcceptorDriver()
"""
BARE_PYTHON = Path(sys.base_prefix, "bin", "python{}.{}".format(*sys.version_info))
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def main() -> None:
    host.need({"systemd-analyze": "systemd", "git": "git"})
    with tempfile.TemporaryDirectory() as scratch:
        tree = FileChanges(Path(scratch, "root"))
        tree.root.mkdir()
        for path, content in BOOT_FILES.items():
            tree.put(path, content)
        _install(tree)
        _verify_units(tree, Path(scratch))
        _add_plugin(tree, Path(scratch, "plugin"))
        tree.put(INSTALLED_CONFIG, MY_CONFIG)
        dealt = _play(tree, "coin 5\npress deal\nstate")
        expect(dealt["in_round"], "the installed release draws and deals")

        from_the_clone = _code(tree)
        for origin, command in _commands_from_pip(Path(scratch)).items():
            before = tree.read(layout.CURRENT)
            host.output(command, "install", "--root", tree.root)
            releases = list(tree.at(layout.RELEASES).iterdir())
            replaced = tree.read(layout.CURRENT) != before and len(releases) == 2
            expect(replaced, f"an upgrade replaces it, from {origin} that is gone")
            expect(_code(tree) == from_the_clone, "it has the same files as from the clone")
            expect(_play(tree, "state") == dealt, "the same hand and the plug-in are there")

        host.output(
            _python(tree), "-I", "-m", "kiosk", "install", "--roll-back", "--root", tree.root
        )
        back = tree.read(layout.CURRENT) == before and _play(tree, "state") == dealt
        expect(back, "rolled back, the release before plays the same hand")

        ledger = _files(tree.at(INSTALLED_DATA))
        host.output(_python(tree), "-I", "-m", "kiosk", "uninstall", "--root", tree.root)
        kept = {**BOOT_FILES, INSTALLED_CONFIG: MY_CONFIG}
        left = {tree.at(path): content for path, content in kept.items()} | ledger
        expect(_files(tree.root) == left, "uninstall leaves only the ledger and the config")


def _install(tree: FileChanges) -> None:
    """By the README's command, on a Python that has none of the project's packages."""
    host.output("env", f"PYTHON={BARE_PYTHON}", host.CLONE / "install", "--root", tree.root)


def _add_plugin(tree: FileChanges, folder: Path) -> None:
    """As the manual says, from a folder that is then gone. The config cannot load without it."""
    folder.mkdir()
    (folder / "pyproject.toml").write_text(PLUGIN)
    (folder / "trial_plugin.py").write_text(PLUGIN_CODE)
    host.output(tree.at(layout.CURRENT) / "bin/pip", "install", "--quiet", folder)
    shutil.rmtree(folder)


def _commands_from_pip(scratch: Path) -> dict[str, Path]:
    """The `kiosk` command from each origin. It can install without its dependencies."""
    origins = scratch / "origins"
    repository = origins / "repository"
    shutil.copytree(host.CLONE, repository, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    git = ("git", "-C", repository, "-c", "user.name=trial", "-c", "user.email=trial@localhost")
    for words in (("init", "--quiet"), ("add", "."), ("commit", "--no-gpg-sign", "-m", "Trial")):
        host.output(*git, *words)
    host.output(*PIP, "wheel", "--no-deps", "--wheel-dir", origins, repository)
    addresses = {"a wheel": str(*origins.glob("*.whl")), "a git URL": f"git+{repository.as_uri()}"}
    commands = {}
    for number, (origin, address) in enumerate(addresses.items()):
        venv = scratch / f"venv-{number}"
        host.output(BARE_PYTHON, "-m", "venv", "--without-pip", venv)
        host.output(*PIP, "--python", venv / "bin/python", "install", "--no-deps", address)
        commands[origin] = venv / "bin/kiosk"
    shutil.rmtree(origins)
    return commands


def _code(tree: FileChanges) -> dict[Path, bytes]:
    [packages] = tree.at(layout.CURRENT).glob("lib/*/site-packages")
    files = _files(packages / "kiosk") | _files(packages / "hardware")
    return {path: content for path, content in files.items() if path.suffix != ".pyc"}


def _verify_units(tree: FileChanges, scratch: Path) -> None:
    """systemd looks for each program, so the copies that it checks point into the tree."""
    copies = []
    for unit in tree.at(layout.UNITS).glob(f"{layout.USER}*"):
        copies.append(scratch / unit.name)
        copies[-1].write_text(unit.read_text().replace("ExecStart=/", f"ExecStart={tree.root}/"))
    # Without this flag, a misspelt key is reported but passes.
    verify = subprocess.run(("systemd-analyze", "verify", "--recursive-errors=no", *copies))
    expect(copies and not verify.returncode, f"systemd-analyze verify passes {len(copies)} units")


def _play(tree: FileChanges, script: str) -> dict[str, object]:
    places = ("--config", tree.at(INSTALLED_CONFIG), "--data", tree.at(INSTALLED_DATA))
    command = (_python(tree), "-I", "-m", "kiosk", "--mock", "--game", "jacks-or-better", *places)
    unseen = ("env", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy")
    state = subprocess.check_output((*unseen, *command, "--script", "-"), input=script.encode())
    return dict(json.loads(state))


def _python(tree: FileChanges) -> Path:
    return tree.at(layout.CURRENT) / "bin/python"


def _files(folder: Path) -> dict[Path, bytes]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path: b"" if path.is_symlink() else path.read_bytes() for path in found}


if __name__ == "__main__":
    main()
