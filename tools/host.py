"""What the trials take from the computer that they run on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

CLONE = Path(__file__).parents[1]
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}


def work_folder(name: str) -> Path:
    folder = platformdirs.user_cache_path("card-cabinet-trials") / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def need(packages: dict[str, str]) -> None:
    """The Debian package of each program."""
    missing = {package for program, package in packages.items() if not shutil.which(program)}
    if missing:
        sys.exit(f"First: sudo apt install {' '.join(sorted(missing))}")


def debian_mirror() -> list[str]:
    """DEBIAN_MIRROR, else the one that apt uses here, else none: the tool then picks its own."""
    if named := os.environ.get("DEBIAN_MIRROR"):
        return [named]
    listing = output("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
    return listing.split()[:1]


def export(revision: str, folder: Path) -> str:
    """Unpacks a commit, so that an edit made meanwhile is not half tried. Names it."""
    commit = output("git", "-C", CLONE, "rev-parse", "--short", revision).strip()
    folder.mkdir(parents=True)
    archive = subprocess.check_output(("git", "-C", CLONE, "archive", commit))
    subprocess.run(("tar", "-x", "-C", folder), input=archive, check=True)
    return commit


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def expect(holds: object, claim: str) -> None:
    """Prints the claim, or ends the trial with it."""
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)
