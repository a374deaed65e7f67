"""Translates between the coin devices' signals and the cabinet's inputs and requests."""

import sys
from collections.abc import Iterable
from typing import Protocol

from hardware import signals
from kiosk.cabinet.messages import (
    BatchDoubtful,
    BatchPaid,
    Dispense,
    HopperRead,
    HopperRequest,
    HopperUnusable,
    Input,
    Insert,
    Mark,
    ReadHopper,
    Settle,
)
from kiosk.cabinet.state import Batch
from kiosk.money import CREDIT, credits_phrase

# What a device has already done, and so must reach the ledger however late.
Deed = signals.Coin | signals.Bookmark | signals.Paid | signals.Doubtful
Answer = signals.HopperReady | signals.HopperUnready


class CoinDoor(Protocol):
    """No call waits for a device."""

    def accept(self, room: int | None) -> None: ...

    def read_hopper(self) -> None: ...

    def dispense(self, batch: signals.Batch) -> None: ...

    def settle(self, batch: signals.Batch) -> None: ...


def as_input(signal: Deed | Answer) -> Input:
    match signal:
        case signals.Coin(device, credits, bookmark):
            return Insert(credits * CREDIT, device, bookmark)
        case signals.Bookmark(device, bookmark):
            return Mark(device, bookmark)
        case signals.HopperReady(serial, count):
            return HopperRead(serial, count)
        case signals.HopperUnready():
            return HopperUnusable()
        case signals.Paid(number, coins):
            return BatchPaid(number, coins)
        case signals.Doubtful(number, text):
            return BatchDoubtful(number, text)


def carry_out(request: HopperRequest, door: CoinDoor) -> None:
    match request:
        case ReadHopper():
            door.read_hopper()
        case Dispense(batch):
            door.dispense(_for_the_driver(batch))
        case Settle(batch):
            door.settle(_for_the_driver(batch))


def _for_the_driver(batch: Batch) -> signals.Batch:
    return signals.Batch(batch.number, batch.coins, batch.serial, batch.count)


def unsaved(jobs: Iterable[object]) -> int:
    """The money among these, less any with a bookmark, which the next start finds again."""
    inputs = (as_input(job) if isinstance(job, Deed) else job for job in jobs)
    return sum(coin.amount for coin in inputs if isinstance(coin, Insert) and not coin.bookmark)


def report_unsaved(jobs: Iterable[object]) -> None:
    if owed := unsaved(jobs):
        lost = f"{credits_phrase(owed)} went in but could not be saved"
        print(f"kiosk: {lost}; pay the player by hand.", file=sys.stderr)
