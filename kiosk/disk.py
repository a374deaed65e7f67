"""Makes a change to a folder last through a power cut."""

import os
from pathlib import Path


def sync_folder(folder: Path) -> None:
    """Flushes its list of files, as is needed after one is made, renamed or removed."""
    if os.name == "posix" and os.access(folder, os.R_OK):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
