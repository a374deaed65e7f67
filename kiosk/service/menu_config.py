"""What the menu is given to work with."""

import time
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct, field

from kiosk.settings.model import Settings


class MenuConfig(Struct, frozen=True):
    settings: Settings  # at the start
    config: Path  # which need not exist yet
    data: Path
    with_flags: Callable[[Settings], Settings] = lambda settings: settings
    clock: Callable[[], float] = time.monotonic
    # Each button that is down, and since when on `clock`. The main loop's thread writes it.
    held_buttons: dict[str, float] = field(default_factory=dict)
    end_run: Callable[[], None] = lambda: None
