"""Credits each coin that passes a switch."""

import time

from hardware.fault_reporter import Cause
from hardware.signals import Coin, Emit
from hardware.switch.counter import QUIET_SECONDS, CoinCounter, Trouble
from hardware.switch.settings import SwitchSettings
from hardware.switch.watcher import SwitchWatcher
from kiosk.text import tr


class CoinSwitchDriver(SwitchWatcher):
    def __init__(self, name: str, acceptor: SwitchSettings, emit: Emit) -> None:
        self._amount = acceptor.amount
        self._counter = CoinCounter()
        super().__init__(name, acceptor.switch, emit)

    def close(self) -> None:
        super().close()
        self._catch_up(time.monotonic() + QUIET_SECONDS)  # for a coin that has only just passed

    def _changed(self, active: bool, at_rest: bool, at: float) -> None:
        self._counter.change(active, at_rest, at)

    def _catch_up(self, now: float) -> float | None:
        if self._counter.coin_by(now):
            self._emit(Coin.worth(self._name, self._amount))
        self._faults.show(Cause.MECHANISM, _tilt(self._counter.trouble, self._faults.title))
        return self._counter.due


def _tilt(trouble: Trouble | None, device: str) -> str:
    match trouble:
        case Trouble.STUCK:
            return tr("{device} has a stuck switch. Clear the coin path.", device=device)
        case Trouble.CHATTERING:
            return tr("{device} has a chattering switch. Check its wiring.", device=device)
    return ""
