import pytest

from hardware.cctalk.bill_validator import BillValidatorDriver
from hardware.cctalk.bus import Bus
from hardware.cctalk.coin_acceptor import CoinAcceptorDriver
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.simulation import SimulatedClock, Simulation
from hardware.cctalk.hopper import HopperDriver
from hardware.cctalk.settings import (
    BillValidatorSettings,
    Checksum,
    CoinAcceptorSettings,
    Hopper,
)
from hardware.serial_port.settings import Port
from hardware.signals import Batch, Bookmark, Coin, Fault, Mended
from tests.hardware.conftest import checked

PORT = Port("simulated", 9600)


class BusRig:
    """All three drivers and all three emulated devices, on one wire and a simulated clock."""

    def __init__(self, model=None, checksum=Checksum.SUM, echo=True, **hopper):
        self.clock = SimulatedClock()
        self.bus = EmulatedBus(model, checksum, echo, self.clock)
        self.coins, self.bills, self.hopper = self.bus.coins, self.bus.bills, self.bus.hopper
        self.checksum = checksum
        self.hopper_settings = Hopper(PORT, checksum=checksum, **hopper)
        self.signals = []
        self.batches = 0
        self.restart()

    def restart(self, headroom=None):
        """As after a kill: the new drivers get only what had been emitted."""
        marks = {s.device: s.bookmark for s in self.of(Coin | Bookmark)}
        coins = CoinAcceptorSettings(PORT, {1: 100, 2: 500, 16: 5000}, checksum=self.checksum)
        bills = BillValidatorSettings(PORT, {1: 2000, 2: 4000}, checksum=self.checksum)
        ends = self.signals.append, self.clock
        self.acceptors = [
            CoinAcceptorDriver("coin acceptor", coins, marks, *ends),
            BillValidatorDriver("bill validator", bills, marks, *ends),
        ]
        self.payer = HopperDriver(self.hopper_settings, *ends)
        self.host = Bus([*self.acceptors, self.payer], self.clock)
        self.line = Simulation(self.host, self.bus, self.clock)
        return self.accept(headroom)

    def accept(self, headroom):
        for acceptor in self.acceptors:
            acceptor.accept_amount(headroom and headroom * 100)
        self.payer.allow_reset(headroom != 0)
        return self.run(1)

    def run(self, seconds):
        self.line.run(seconds)
        return self

    def insert(self, *channels):
        """Faster than any poll."""
        for channel in channels:
            assert self.coins.insert(channel)
        return self

    def of(self, kind):
        return [checked(signal) for signal in self.signals if isinstance(signal, kind)]

    def until(self, kind):
        before = len(self.of(kind))
        for _ in range(6000):
            if len(self.run(0.02).of(kind)) > before:
                return self.of(kind)[-1]
        raise AssertionError("it never happened")

    def batch(self, coins):
        self.batches += 1
        return Batch(self.batches, coins, self.hopper.serial, self.hopper.count)

    @property
    def credits(self):
        return [coin.credits for coin in self.of(Coin)]

    @property
    def tilts(self):
        latest = {signal.device: signal for signal in self.of(Fault | Mended)}
        return [signal.text for signal in latest.values() if isinstance(signal, Fault)]


@pytest.fixture
def make_rig():
    return BusRig


@pytest.fixture
def rig():
    return BusRig()
