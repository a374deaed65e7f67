"""What happened before a start, kept in the data folder until the cabinet has logged it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from shutil import rmtree

from msgspec import Struct

from kiosk.recovery import synced_files
from kiosk.settings.default_paths import NOTICES_NAME
from kiosk.text import Text, code_of


class StartNotice(Struct, frozen=True):
    source: str  # for the log. A later notice from one source replaces the earlier
    lines: tuple[str, ...]
    good: bool


def leave(data: Path, source: str, lines: Iterable[str], good: bool) -> None:
    content = json.dumps([[code_of(line) for line in lines if line], good])
    synced_files.write(data / NOTICES_NAME / source, content.encode())


def waiting(data: Path) -> list[StartNotice]:
    found = []
    for path in sorted((data / NOTICES_NAME).glob("[!.]*")):
        with suppress(OSError, ValueError, LookupError, TypeError):
            lines, good = json.loads(path.read_bytes())
            found.append(StartNotice(path.name, tuple(map(Text, lines)), bool(good)))
    return found


def clear(data: Path) -> None:
    rmtree(data / NOTICES_NAME, ignore_errors=True)
