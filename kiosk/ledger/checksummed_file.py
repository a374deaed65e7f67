"""Small files beside the database: lines of JSON with checksums, overwritten in place.

Each keeps its size, so writing it needs no room on the disk.
"""

import json
import os
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kiosk.disk import sync_folder
from kiosk.ledger import folder_changes

Record = dict[str, Any]
BLANK = b"\0"
_FLAGS = os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)


class RecordFile:
    def __init__(self, path: Path, size: int) -> None:
        self.path = path
        self._size = size

    def read(self) -> list[Record | None]:
        """Its lines, with None for a damaged one. A missing file has none."""
        try:
            with self.path.open("rb") as file:
                lines = file.read(self._size).split(b"\n")
        except FileNotFoundError:
            return []
        # One flipped bit in the blank part is not a line.
        return [_parse(line.strip(BLANK)) for line in lines if len(line) - line.count(BLANK) > 1]

    def write(self, records: Iterable[Record], sync: bool = True) -> None:
        """Replaces every line. Raises OSError, also if they do not fit."""
        texts = (json.dumps(record).encode() for record in records)
        data = b"".join(b"%08x %b\n" % (zlib.crc32(text), text) for text in texts)
        if len(data) > self._size:
            raise OSError(f"{self.path} is full")
        with open(self.path, "r+b", opener=_creating) as file:
            file.write(data.ljust(self._size, BLANK))
            if sync:
                file.flush()
                os.fsync(file)

    def reserve(self) -> None:
        """Makes the file, blank, unless it has its room already."""
        if not self.path.exists() or self.path.stat().st_size < self._size:
            self.write(filter(None, self.read()))
            folder_changes.hand_over(self.path, self.path.parent)
            sync_folder(self.path.parent)


def _creating(path: str, flags: int) -> int:
    return os.open(path, flags | _FLAGS, 0o644)


def _parse(line: bytes) -> Record | None:
    checksum, _, text = line.partition(b" ")
    return json.loads(text) if checksum == b"%08x" % zlib.crc32(text) else None
