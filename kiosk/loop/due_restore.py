"""The restore that the menu has made due, which is done between one run and the next."""

import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from kiosk.loop.watchdog import Watchdog
from kiosk.recovery import stick_restore


def finish(config: Path, data: Path) -> None:
    """Does it while feeding the watchdog, which a large ledger would outlast."""
    watchdog = Watchdog()
    watchdog.ready()
    with ThreadPoolExecutor(1) as other_thread:
        done = other_thread.submit(stick_restore.finish, config, data)
        while wait([done], timeout=1).not_done:
            watchdog.feed(time.monotonic())
    done.result()
