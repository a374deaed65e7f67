"""The flags and commands of `kiosk emulate cctalk`."""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Self

from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.device import EmulatedDevice
from hardware.cctalk.emulator.hopper import HopperModel
from hardware.cctalk.settings import CHANNELS, LAST_SORTER_PATH, Checksum, DispenseForm
from hardware.emulator import EmulatedPort, Emulator
from kiosk.errors import pick
from kiosk.fields import argument, whole

HELP = """
cctalk is a whole bus. It prints "paid N" after each payout, and also takes:
  coin CODE PATH                  the sorter sends it down that path, and not 1
  bill CODE                       a bill goes in
  error CODE [DEVICE]             an acceptor logs that error
  lose|damage|delay [N [HEADER]]  the next N replies, or those to one header
  empty [N], refill [N]           the hopper then holds N coins
  jam|swap [DEVICE]               coins, bills or hopper (the default)
  unjam|reset|wrap [DEVICE]       all three by default
  cut|off|on [DEVICE]             their power; cut is off and on again
"""
ANY, ANY_KEY = "any", "any-key"
FORMS = {form.value: form for form in DispenseForm} | {ANY_KEY: DispenseForm.KEY, ANY: None}
COIN_SECONDS = 0.1  # a real coin takes time to roll, so a piped list does not overrun the buffer
READ_SECONDS = 0.5  # for the host to read a coin before a flood of events pushes it out
BILL_TIMEOUT_SECONDS = 2.0
MOST = 1_000_000


class CcTalkEmulator(Emulator):
    commands = (
        *("coin", "bill", "error", "lose", "damage", "delay", "empty", "refill"),
        *("reset", "wrap", "jam", "unjam", "swap", "cut", "off", "on"),
    )
    help = HELP

    def __init__(self, bus: EmulatedBus) -> None:
        self._bus = bus

    @staticmethod
    def add_arguments(parser: ArgumentParser) -> None:
        group = parser.add_argument_group("cctalk")
        group.add_argument("--checksum", default=ANY, help="sum, crc or any (the default)")
        group.add_argument(
            "--dispense", default=ANY, help="serial, key, any-key, zeros or any (the default)"
        )
        group.add_argument("--speed", metavar="N", default="7", help="coins paid a second")
        for flag, does in {
            "--no-echo": "the host does not hear its own requests",
            "--count-refusals": "the hopper's counter counts refused payouts too",
            "--bare-ack": "the hopper answers a payout without its counter",
            "--forget-count": "the hopper's count does not survive a power cut",
        }.items():
            group.add_argument(flag, action="store_true", help=does)

    @classmethod
    def from_options(cls, options: Namespace) -> Self:
        checksum = pick("checksum", options.checksum, (*Checksum, ANY))
        form = pick("form", options.dispense, FORMS)
        model = HopperModel(
            dispense=FORMS[form],
            any_key=form == ANY_KEY,
            counts_refusals=options.count_refusals,
            bare_ack=options.bare_ack,
            count_survives=not options.forget_count,
        )
        bus = EmulatedBus(
            model, None if checksum == ANY else Checksum(checksum), not options.no_echo
        )
        bus.hopper.coins_per_second = _number("--speed", options.speed, 1, MOST)
        bus.hopper.on_paid = _announce
        return cls(bus)

    def open_port(self, link: Path | None) -> EmulatedPort:
        # Not at the top, as Windows cannot import it.
        from hardware.serial_port.emulator_server import EmulatorServer

        return EmulatorServer(self._bus, link)

    def obey(self, port: EmulatedPort, command: str, rest: str) -> None:
        bus, rest = self._bus, " ".join(rest.split())
        match command:
            case "coin":
                _insert_coin(bus, rest)
            case "bill":
                _insert_bill(bus, _number("a bill's code", rest, 1, CHANNELS))
            case "error":
                code, _, name = rest.partition(" ")
                acceptors = {"coins": bus.coins, "bills": bus.bills}
                acceptor = acceptors[pick("device", name or "coins", acceptors)]
                acceptor.log(0, _number("an error's code", code, 0, 255))
            case "lose" | "damage" | "delay":
                count, _, header = rest.partition(" ")
                bus.only = _number("a header", header, 1, 255) if header else None
                setattr(bus, command, _number("the number of replies", count or "1", 0, MOST))
            case "empty" | "refill":
                usual = 0 if command == "empty" else MOST
                bus.hopper.refill(_number("the number of coins", rest or str(usual), 0, MOST))
            case _:
                _act_on_devices(bus, command, rest)


def _act_on_devices(bus: EmulatedBus, command: str, name: str) -> None:
    devices: dict[str, EmulatedDevice] = {
        "coins": bus.coins,
        "bills": bus.bills,
        "hopper": bus.hopper,
    }
    usual = ["hopper"] if command in ("jam", "swap") else list(devices)
    if command == "wrap":
        time.sleep(READ_SECONDS)
    for chosen in [pick("device", name, devices)] if name else usual:
        device = devices[chosen]
        actions = {
            "reset": device.reset,
            "wrap": device.near_wrap,
            "jam": device.jam,
            "unjam": device.unjam,
            "swap": device.swap,
            "cut": device.power_cut,
            "off": device.power_off,
            "on": device.power_on,
        }
        actions[command]()


def _insert_coin(bus: EmulatedBus, words: str) -> None:
    code, _, path = words.partition(" ")
    channel = _number("a coin's code", code, 1, CHANNELS)
    if not bus.coins.insert(channel, _number("a sorter path", path or "1", 0, LAST_SORTER_PATH)):
        print(f"kiosk: coin {code} was refused", file=sys.stderr)
    time.sleep(COIN_SECONDS)


def _insert_bill(bus: EmulatedBus, bill: int) -> None:
    deadline = time.monotonic() + BILL_TIMEOUT_SECONDS
    while bus.bills.held and time.monotonic() < deadline:  # the slot takes one at a time
        time.sleep(COIN_SECONDS)
    if not bus.bills.insert(bill):
        print(f"kiosk: bill {bill} was refused", file=sys.stderr)


def _announce(coins: int) -> None:
    print(f"paid {coins}\n", end="", flush=True)


def _number(what: str, written: str, low: int, high: int) -> int:
    return argument(what, whole(low, high), written)
