"""Syncs a folder, so that a change to its list of files lasts through a power cut."""

import os
from pathlib import Path


def sync_folder(folder: Path) -> None:
    """Needed after a file is made, renamed or removed."""
    if os.name == "posix" and os.access(folder, os.R_OK):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
