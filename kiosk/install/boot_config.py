"""Takes in a cabinet.toml that was left on the boot partition. systemd runs it as root, at boot.

Root touches only the boot partition and its own folder. The config's folder is the cabinet's, so
the checking and the swap are left to `kiosk.cli.take_config`, which runs as the cabinet's user.
"""

import hashlib
import json
import subprocess
import sys
from pathlib import Path

from kiosk.disk import sync_folder
from kiosk.errors import inert
from kiosk.install import layout
from kiosk.install.file_changes import FileChanges
from kiosk.settings.default_paths import INSTALLED_CONFIG, INSTALLED_DATA, saved_configs

BOOT = Path("/boot/firmware")
RESULT = BOOT / "cabinet-result.txt"
TAKEN, PREVIOUS = BOOT / "cabinet-taken.toml", BOOT / "cabinet-previous.toml"
# Of a config that is taken in and not yet renamed, as on a partition that is read-only.
DIGEST = layout.HOME / "boot-config-taken"
TIMEOUT_SECONDS = 120


def take(tree: FileChanges, user: str | None) -> None:
    found = saved_configs(tree.at(BOOT))
    if not found:
        return
    with found[0].open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest().encode()
    lines: list[str] = []
    if tree.read(DIGEST) != digest:
        taken, lines, previous = _ask(tree, user, found)
        if not taken:
            advice = "Mend it here, and start the cabinet again. It is tried at each start."
            _report(tree, [f"NOT TAKEN IN: {found[0].name}. Nothing was changed.", *lines, advice])
            return
        tree.put(DIGEST, digest)
        if previous is not None:
            tree.put(PREVIOUS, previous)
            lines.append(f"The config that it replaced is {PREVIOUS.name}.")
    renamed = f"It is now named {TAKEN.name}, so that it is taken in only once."
    _report(tree, [f"TAKEN IN: {found[0].name}.", renamed, *lines])
    found[0].replace(tree.at(TAKEN))
    sync_folder(tree.at(BOOT))
    tree.put(DIGEST, None)


def _ask(
    tree: FileChanges, user: str | None, found: list[Path]
) -> tuple[bool, list[str], bytes | None]:
    """Whether it was taken in, what there is to say of it, and any config that it replaced."""
    places = tree.at(INSTALLED_CONFIG), tree.at(INSTALLED_DATA), *found
    try:
        answer = subprocess.run(
            (sys.executable, "-I", "-m", "kiosk.cli.take_config", *places),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            timeout=TIMEOUT_SECONDS,
            user=user,
            group=user,
            extra_groups=[] if user else None,
            check=True,
        )
        taken, lines, previous = json.loads(answer.stdout)
    except (OSError, subprocess.SubprocessError, ValueError) as error:
        return False, [f"It could not be checked ({error}). The Pi's journal has the cause."], None
    return taken, lines, None if previous is None else bytes.fromhex(previous)


def _report(tree: FileChanges, lines: list[str]) -> None:
    print(*lines, sep="\n")
    tree.put(RESULT, "".join(f"{inert(line)}\r\n" for line in lines).encode("utf-8-sig"))


if __name__ == "__main__":
    try:
        take(FileChanges(Path("/")), layout.USER)
    except OSError as error:
        sys.exit(f"cannot use {error.filename}: {error.strerror}. Is it full, or read-only?")
