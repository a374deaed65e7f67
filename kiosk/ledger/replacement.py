"""Swapping one ledger for another. The caller holds the folder's lock.

The swap is decided by one rename, to the incoming name. Whoever next takes the lock finishes it.
"""

import os
import time
from pathlib import Path

from kiosk.ledger import folder_changes
from kiosk.ledger.dates import stamp
from kiosk.ledger.errors import explained
from kiosk.ledger.file_names import FILE_NAME, INCOMING_NAME, LEDGER_FILES

ASIDE = "set-aside"
GATHERING_NAME = ASIDE + ".part"


def swap_in(folder: Path, whole: Path) -> Path | None:
    """Puts `whole` in the ledger's place. Returns the folder that keeps the old files, if any."""
    with explained(folder / FILE_NAME):
        folder_changes.hand_over(whole, folder)
        folder_changes.rename(whole, folder / INCOMING_NAME)
    return finish(folder)


def finish(folder: Path) -> Path | None:
    if not os.path.lexists(folder / INCOMING_NAME):
        return None
    gathering, kept = folder / GATHERING_NAME, None
    with explained(folder / FILE_NAME):
        for name in LEDGER_FILES:
            if os.path.lexists(folder / name):
                folder_changes.rename(folder / name, folder_changes.make_folder(gathering) / name)
        if gathering.exists():
            kept = folder_changes.unused(folder, f"{ASIDE}-{stamp(time.time())}")
            folder_changes.rename(gathering, kept)
        folder_changes.rename(folder / INCOMING_NAME, folder / FILE_NAME)
    return kept


def times_replaced(folder: Path) -> int:
    return len(list(folder.glob(ASIDE + "-*")))
