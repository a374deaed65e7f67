"""The lock that keeps a second cabinet, or a restore, out of a data folder."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from kiosk.ledger import folder_changes
from kiosk.ledger.errors import LedgerError, explained
from kiosk.ledger.file_names import LOCK_NAME
from kiosk.text import tr


class Lock:
    """A lock that is held until it is closed or the process dies. It is SQLite's, so portable."""

    def __init__(self, folder: Path, to_restore: bool = False) -> None:
        self._path = folder / LOCK_NAME
        with explained(self._path):
            folder.mkdir(parents=True, exist_ok=True)
            holder = self._take()
        if holder is None and to_restore:
            raise LedgerError(
                f"a cabinet is running on the data folder {folder}. Stop it first;"
                " on an installed one, with `sudo systemctl stop card-cabinet`."
            )
        if holder is None:
            raise LedgerError(
                tr(
                    "another cabinet is already running on the data folder {folder}."
                    " Stop it, or give this one a folder of its own with --data.",
                    folder=str(folder),
                )
            )
        self._holder = holder

    def still_held(self) -> bool:
        """Whether it is held. If its file was removed, it tries to lock a new one."""
        if folder_changes.identity(self._path) == self._locked:
            return True
        if holder := self._take():
            self._holder.close()
            self._holder = holder
        return holder is not None

    def close(self) -> None:
        self._holder.close()

    def _take(self) -> sqlite3.Connection | None:
        with suppress(FileNotFoundError):
            if self._path.stat().st_size and not self._path.is_symlink():
                os.truncate(self._path, 0)  # SQLite would take what is in it for a damaged database
        holder = sqlite3.connect(self._path, timeout=0, check_same_thread=False)
        try:
            folder_changes.hand_over(self._path, self._path.parent)
            holder.execute("PRAGMA journal_mode = OFF")
            holder.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            holder.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise OSError(error) from None
            return None
        self._locked = folder_changes.identity(self._path)
        return holder
