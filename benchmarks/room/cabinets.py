"""Cabinets with no screen, and the process that holds many of them."""

import io
import resource
import sys
import time
from pathlib import Path
from random import Random

from hardware.signals import Coin, Fault, Mended
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import Collect, OpenGame, Press, Stack
from kiosk.cabinet.step import boot
from kiosk.cards.card import parse_cards
from kiosk.ledger.event_reader import ATTENDANT_PAY, TILT
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.log import COLLECTION, JACKPOT
from kiosk.loop.dispatcher import Dispatcher
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.worker import Job, Worker
from kiosk.service.menu_config import MenuConfig
from kiosk.settings.load import load

CONFIG_NAME, DATA_NAME = "cabinet.toml", "data"
COIN, GAME = Coin("coin acceptor", 5), OpenGame("jacks-or-better")
_ROYAL = Stack(parse_cards("Ts Js Qs Ks As"))
_HELD_AND_DRAWN = [Press(button) for button in (Button.MAX_BET, *HOLDS, Button.DRAW)]
JOBS: dict[str, tuple[Job, ...]] = {
    TILT: (Fault("hopper", "The hopper is jammed."), Mended("hopper")),
    ATTENDANT_PAY: (COIN, Press(Button.CASH_OUT)),
    JACKPOT: (COIN, GAME, _ROYAL, *_HELD_AND_DRAWN),
    COLLECTION: (Collect(None),),
}


class ScreenlessCabinet:
    def __init__(self, folder: Path) -> None:
        config, data = folder / CONFIG_NAME, folder / DATA_NAME
        settings, ledger, self._worker = load(config), Ledger(data), Worker(_crashed)
        peripherals = Peripherals(settings, lambda _: None, mock=True, cautious=False)
        peripherals.open(ledger.bookmarks)
        start, menu_config = boot(settings.setup, ledger.state), MenuConfig(settings, config, data)
        dispatcher = Dispatcher(
            menu_config, ledger, start, Random(1), peripherals, self._worker, lambda _: None
        )
        dispatcher.begin()
        self._worker.start(dispatcher)

    def give(self, *jobs: Job) -> float:
        """The seconds until the last was committed and published."""
        began = time.perf_counter()
        for job in jobs:
            self._worker.submit(job).result()
        return time.perf_counter() - began


_opened: dict[str, ScreenlessCabinet] = {}


def open_all(folders: list[Path]) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    sys.stderr = io.StringIO()  # each tilt is printed
    _opened.update((folder.name, ScreenlessCabinet(folder)) for folder in folders)


def cause(cabinet: str, kind: str) -> float:
    """Makes one event of that kind happen. Returns when that began, on the monotonic clock."""
    began = time.monotonic()
    _opened[cabinet].give(*JOBS[kind])
    return began


def _crashed(error: Exception) -> None:
    raise error
