"""What the menu is given to work with."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from kiosk.cabinet.inputs import Input
from kiosk.settings.model import Settings


class MenuConfig(Struct, frozen=True):
    settings: Settings  # at the start
    config: Path  # which need not exist yet
    data: Path
    with_flags: Callable[[Settings], Settings] = lambda settings: settings
    clock: Callable[[], float] = time.monotonic


class Recorder(Protocol):
    @property
    def paying(self) -> bool: ...

    def book(self, given: Input) -> None: ...

    def log(self, kind: str, source: str, text: str = "") -> bool: ...
