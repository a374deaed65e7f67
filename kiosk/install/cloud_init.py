"""The file that turns cloud-init off. It would run at every boot, and print on the screen."""

from collections.abc import Collection
from pathlib import Path

from kiosk.install.file_changes import Content, FileChanges

SWITCH = Path("/etc/cloud/cloud-init.disabled")
OURS = b"# Card Cabinet turned cloud-init off. kiosk uninstall turns it on again.\n"
INSTANCES = Path("/var/lib/cloud/instances")


def files(tree: FileChanges, recorded: Collection[str]) -> dict[Path, Content]:
    """None before its first run has ended, since that one sets up the user, SSH and the network."""
    has_run = tree.at(SWITCH).parent.is_dir() and any(tree.at(INSTANCES).glob("*/boot-finished"))
    owners_own = tree.read(SWITCH) not in (None, OURS) and str(SWITCH) not in recorded
    return {SWITCH: OURS} if has_run and not owners_own else {}
