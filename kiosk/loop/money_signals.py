"""Translates between the coin devices' signals and the cabinet's inputs and requests."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from hardware import signals
from kiosk.cabinet.inputs import (
    BatchDoubtful,
    BatchPaid,
    BookmarkMoved,
    HopperRead,
    HopperUnusable,
    Input,
    Insert,
)
from kiosk.cabinet.outcome import DispenseBatch, HopperRequest, Noted, ReadHopper, SettleBatch
from kiosk.cabinet.state import PendingBatch
from kiosk.ledger.log import LOST
from kiosk.ledger.unsaved_coins import DeviceInput

# What a device has already done, and so must reach the ledger however late.
MoneySignal = signals.Coin | signals.Bookmark | signals.Paid | signals.Doubtful
HopperStatus = signals.HopperReady | signals.HopperUnready


class HopperControl(Protocol):
    """The hopper's commands. No call waits for the device."""

    def read_hopper(self) -> None: ...

    def dispense(self, batch: signals.Batch) -> None: ...

    def settle(self, batch: signals.Batch) -> None: ...


def as_input(signal: MoneySignal | HopperStatus) -> Input:
    match signal:
        case signals.Coin():
            return Insert(signal.amount, signal.device, signal.bookmark, signal.to_hopper)
        case signals.Bookmark(device, bookmark):
            return BookmarkMoved(device, bookmark)
        case signals.HopperReady(serial, count):
            return HopperRead(serial, count)
        case signals.HopperUnready():
            return HopperUnusable()
        case signals.Paid(number, coins):
            return BatchPaid(number, coins)
        case signals.Doubtful(number, text):
            return BatchDoubtful(number, text)


def device_inputs(jobs: Iterable[object]) -> Iterator[DeviceInput]:
    """The inputs among these jobs that the ledger must hold, however late."""
    for job in jobs:
        given = as_input(job) if isinstance(job, MoneySignal) else job
        if isinstance(given, signals.Lost):
            yield Noted(LOST, given.device, given.text)
        elif isinstance(given, DeviceInput):
            yield given


def carry_out(request: HopperRequest, hopper: HopperControl) -> None:
    match request:
        case ReadHopper():
            hopper.read_hopper()
        case DispenseBatch(batch):
            hopper.dispense(_for_the_driver(batch))
        case SettleBatch(batch):
            hopper.settle(_for_the_driver(batch))


def _for_the_driver(batch: PendingBatch) -> signals.Batch:
    return signals.Batch(batch.number, batch.coins, batch.serial, batch.count)
