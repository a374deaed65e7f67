"""Puts coins through a ccTalk line that damages bytes, and checks each against the credits.

python -m benchmarks.noisy_line [--coins N] [--damage SHARE] [--rate N] [--checksum sum|crc]
"""

import argparse
import random
import sys
from dataclasses import dataclass

from hardware.cctalk.bus import Bus
from hardware.cctalk.coin_acceptor import CoinAcceptorDriver
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.simulation import SimulatedClock, Simulation
from hardware.cctalk.events import BUFFERED, READING_LENGTH, EventBuffer
from hardware.cctalk.frames import OVERHEAD, decode
from hardware.cctalk.settings import CHANNELS, Checksum, CoinAcceptorSettings
from hardware.serial_port.settings import Port
from hardware.signals import Bookmark, Coin, Lost, Signal


@dataclass
class Tally:
    taken: int = 0
    credited: int = 0
    reported_lost: int = 0  # coins, in overruns that were reported
    overruns: int = 0
    wrong: int = 0  # credited twice, at another value, or never put in
    unreported: int = 0
    damaged_bytes: int = 0
    false_readings: int = 0  # damaged, yet with a good checksum


class Trial:
    """Follows every event by its number since the start, which never wraps."""

    def __init__(self, damage: float, checksum: Checksum, seed: int) -> None:
        self.tally = Tally()
        self._damage = damage
        self._checksum = checksum
        self._random = random.Random(seed)
        self._events: list[int] = []  # each one's channel, or 0 for a refusal
        self._credited: set[int] = set()
        self._excused: set[int] = set()
        self._place = 0
        self._overran = False
        clock = SimulatedClock()
        self._bus = EmulatedBus(checksum=checksum, clock=clock)
        coins = {channel: channel for channel in range(1, CHANNELS + 1)}
        settings = CoinAcceptorSettings(Port("simulated", 9600), coins, checksum=checksum)
        driver = CoinAcceptorDriver("coin acceptor", settings, {}, self._hear, clock)
        driver.accept_amount(None)
        self._line = Simulation(Bus([driver], clock), self._bus, clock)
        self._line.outward, self._line.inward = self._spoil, self._spoil_reply

    def run(self, coins: int, rate: float) -> Tally:
        self._line.run(10)
        while len(self._bus.coins.taken) < coins:
            # Mostly one kind, as runs of equal events are the hardest to tell apart.
            channel = 1 if self._random.random() < 0.7 else self._random.randint(1, CHANNELS)
            self._events.append(channel * self._bus.coins.insert(channel))
            self._line.run(self._random.expovariate(rate))
        self._line.run(10)
        taken = {number for number, channel in enumerate(self._events, 1) if channel}
        self.tally.taken, self.tally.credited = len(taken), len(self._credited)
        self.tally.reported_lost = len(taken & self._excused - self._credited)
        self.tally.unreported = len(taken - self._credited - self._excused)
        return self.tally

    def _hear(self, signal: Signal) -> None:
        if isinstance(signal, Lost):
            self._overran = True
        elif isinstance(signal, Coin | Bookmark):
            reading = EventBuffer.from_bookmark(signal.bookmark)
            assert reading
            number = len(self._events) - (len(self._events) - reading.counter) % 255
            # A report excuses nothing unless the buffer really had overrun.
            if self._overran and len(self._events) - self._place > BUFFERED:
                self.tally.overruns += 1
                self._excused.update(range(self._place + 1, number + 1))
            self._place, self._overran = number, False
            if isinstance(signal, Coin):
                real = number > 0 and self._events[number - 1] == signal.amount
                self.tally.wrong += not real or number in self._credited
                self._credited.add(number)

    def _spoil(self, data: bytes) -> bytes:
        spoilt = bytearray(data)
        for index in range(len(data)):
            if self._random.random() < self._damage:
                spoilt[index] ^= self._random.randint(1, 255)
                self.tally.damaged_bytes += 1
        return bytes(spoilt)

    def _spoil_reply(self, data: bytes) -> bytes:
        spoilt, length = self._spoil(data), OVERHEAD + READING_LENGTH
        if spoilt[-length:] != data[-length:] and len(data) > length:
            self.tally.false_readings += decode(spoilt[-length:], self._checksum) is not None
        return spoilt


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--coins", type=int, default=100_000)
    parser.add_argument("--damage", type=float, default=0.01)
    parser.add_argument("--rate", type=float, default=2, help="coins a second, on average")
    parser.add_argument("--checksum", type=Checksum, default=Checksum.SUM)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    tally = Trial(options.damage, options.checksum, options.seed).run(options.coins, options.rate)
    print(tally)
    return 1 if tally.wrong or tally.unreported else 0


if __name__ == "__main__":
    sys.exit(main())
