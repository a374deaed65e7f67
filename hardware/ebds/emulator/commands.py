"""The commands of `kiosk emulate ebds`."""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Self

from hardware.ebds.emulator.device import EmulatedEbdsAcceptor
from hardware.ebds.frames import BillStatus
from hardware.ebds.settings import BILL_TYPES
from hardware.emulator import EmulatedPort, Emulator
from kiosk.errors import InputError, pick, quoted
from kiosk.fields import argument, whole

HELP = """
ebds is a bill acceptor. In place of coin, it takes:
  bill CODE                       a bill goes in
  error NAME                      cassette (it is out), full, failure or cheated
  jam, unjam                      unjam clears the errors too
  lose|damage|delay [N]           the next N replies
  cut|off|on                      its power; cut is off and on again
"""
ERRORS = {
    "cassette": BillStatus.HAS_CASSETTE,
    "full": BillStatus.FULL,
    "failure": BillStatus.FAILURE,
    "cheated": BillStatus.CHEATED,
}
READY_SECONDS = 3.0  # for the last bill to be stacked, as the slot takes one at a time
MOST_REPLIES = 1_000_000


class EbdsEmulator(Emulator):
    commands = ("bill", "error", "jam", "unjam", "lose", "damage", "delay", "cut", "off", "on")
    help = HELP

    def __init__(self, device: EmulatedEbdsAcceptor) -> None:
        self._device = device

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        """It has no flags of its own."""

    @classmethod
    def from_options(cls, options: Namespace) -> Self:
        return cls(EmulatedEbdsAcceptor())

    def open_port(self, link: Path | None) -> EmulatedPort:
        # Not at the top, as Windows cannot import it.
        from hardware.serial_port.emulator_server import EmulatorServer

        return EmulatorServer(self._device, link)

    def obey(self, port: EmulatedPort, command: str, rest: str) -> None:
        device = self._device
        match command:
            case "bill":
                self._insert(argument("a bill's code", whole(1, BILL_TYPES), rest))
            case "error":
                device.fail(ERRORS[pick("error", rest, ERRORS)])
            case "lose" | "damage" | "delay":
                count = argument("the number of replies", whole(0, MOST_REPLIES), rest or "1")
                setattr(device, command, count)
            case _ if rest:
                raise InputError(f"{command} takes nothing, not {quoted(rest)}")
            case "jam":
                device.fail(BillStatus.JAMMED)
            case "unjam":
                device.mend()
            case "cut":
                device.power_cut()
            case "off":
                device.power_off()
            case "on":
                device.power_on()

    def _insert(self, bill: int) -> None:
        deadline = time.monotonic() + READY_SECONDS
        while not self._device.ready and time.monotonic() < deadline:
            time.sleep(0.02)
        if not self._device.insert(bill):
            print(f"kiosk: bill {bill} was refused", file=sys.stderr)
