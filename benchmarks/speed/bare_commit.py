"""The least that SQLite can write, with the ledger's pragmas."""

import sqlite3
import time
from pathlib import Path


class BareCommit:
    def __init__(self, folder: Path) -> None:
        self.db = sqlite3.connect(folder / "bare.db", isolation_level=None)
        self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            " CREATE TABLE counter (value); INSERT INTO counter VALUES (0);"
            # A log that is still growing costs more to sync, which would flatter the ledger.
            " CREATE TABLE filler AS SELECT zeroblob(5000000); PRAGMA wal_checkpoint(RESTART)"
        )

    def seconds(self) -> float:
        began = time.perf_counter()
        self.db.execute("UPDATE counter SET value = value + 1")
        return time.perf_counter() - began
