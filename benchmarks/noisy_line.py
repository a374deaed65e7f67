"""Puts money through a line that damages bytes, and checks each piece against the credits.

python -m benchmarks.noisy_line [--coins N] [--damage SHARE] [--rate N] [--checksum sum|crc]
python -m benchmarks.noisy_line --protocol ebds [--coins N] [--damage SHARE] [--kills SHARE]
"""

import argparse
import random
import sys
from dataclasses import dataclass

from benchmarks.bill_line import BillLine
from hardware.cctalk.bus import Bus
from hardware.cctalk.coin_acceptor import CoinAcceptorDriver
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.simulation import SimulatedClock, Simulation
from hardware.cctalk.events import BUFFERED, READING_LENGTH, EventBuffer
from hardware.cctalk.frames import OVERHEAD, decode
from hardware.cctalk.settings import CHANNELS, Checksum, CoinAcceptorSettings
from hardware.ebds import frames
from hardware.ebds.settings import BILL_TYPES
from hardware.serial_port.settings import Port
from hardware.signals import Bookmark, Coin, Lost, Signal
from kiosk.money import CREDIT, credits_phrase


@dataclass
class Tally:
    taken: int = 0
    credited: int = 0
    reported_lost: int = 0  # coins in overruns that were reported, or bills reported by amount
    overruns: int = 0
    wrong: int = 0  # credited twice, at another value, or never put in
    unreported: int = 0
    damaged_bytes: int = 0
    false_readings: int = 0  # damaged, yet with a good checksum
    kills: int = 0
    false_alarms: int = 0  # reports of a loss, where there was none


class NoisyTrial:
    def __init__(self, damage: float, seed: int, data_bits: int = 8) -> None:
        self.tally = Tally()
        self._damage = damage
        self._random = random.Random(seed)
        self._most = (1 << data_bits) - 1

    def _spoil(self, data: bytes) -> bytes:
        spoilt = bytearray(data)
        for index in range(len(data)):
            if self._random.random() < self._damage:
                spoilt[index] ^= self._random.randint(1, self._most)
                self.tally.damaged_bytes += 1
        return bytes(spoilt)


class Trial(NoisyTrial):
    """For ccTalk. Follows every event by its number since the start, which never wraps."""

    def __init__(self, damage: float, checksum: Checksum, seed: int) -> None:
        super().__init__(damage, seed)
        self._checksum = checksum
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

    def _spoil_reply(self, data: bytes) -> bytes:
        spoilt, length = self._spoil(data), OVERHEAD + READING_LENGTH
        if spoilt[-length:] != data[-length:] and len(data) > length:
            self.tally.false_readings += decode(spoilt[-length:], self._checksum) is not None
        return spoilt


class BillTrial(NoisyTrial):
    """For EBDS. Each bill is offered as soon as the slot is ready, which settles the last one."""

    def __init__(self, damage: float, kills: float, seed: int) -> None:
        super().__init__(damage, seed, data_bits=7)
        self._kills = kills
        self._line = BillLine({code: code * CREDIT for code in range(1, BILL_TYPES + 1)})
        self._line.outward, self._line.inward = self._spoil, self._spoil_reply

    def run(self, bills: int) -> Tally:
        line = self._line
        while len(line.device.taken) < bills:
            code = 1 if self._random.random() < 0.7 else self._random.randint(1, BILL_TYPES)
            before = len(line.device.taken)
            line.saved.clear()
            line.device.insert(code)
            self._turn()
            while not line.device.ready or line.unsaved or _is_open(line):
                self._turn()
            self._judge(code * CREDIT, taken=len(line.device.taken) > before)
        return self.tally

    def _turn(self) -> None:
        line = self._line
        line.save()
        line.driver.hear(line.poll())
        if self._random.random() < self._kills:
            self.tally.kills += 1
            line.clock.now += self._random.uniform(0, 3)
            line.restart()

    def _judge(self, amount: int, taken: bool) -> None:
        tally, credited, losses = self.tally, self._line.credited, self._line.losses
        tally.taken += taken
        if credited:
            right = taken and credited == [amount]
            tally.credited += right
            tally.wrong += not right
        elif taken:
            reported = any(f"worth {credits_phrase(amount)}" in text for text in losses)
            tally.reported_lost += reported
            tally.unreported += not reported
        tally.false_alarms += bool(losses) and bool(credited or not taken)

    def _spoil_reply(self, data: bytes) -> bytes:
        if (spoilt := self._spoil(data)) != data:
            finder = frames.FrameFinder(frames.REPLY_KIND, frames.REPLY_LENGTH)
            self.tally.false_readings += len(finder.feed(spoilt))
        return spoilt


def _is_open(line: BillLine) -> bool:
    return any(bookmark.split()[1] != "0" for bookmark in line.bookmarks.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--protocol", choices=("cctalk", "ebds"), default="cctalk")
    parser.add_argument("--kills", type=float, default=0, help="ebds: the host's, for each poll")
    parser.add_argument("--coins", type=int, default=100_000)
    parser.add_argument("--damage", type=float, default=0.01)
    parser.add_argument("--rate", type=float, default=2, help="coins a second, on average")
    parser.add_argument("--checksum", type=Checksum, default=Checksum.SUM)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.protocol == "ebds":
        tally = BillTrial(options.damage, options.kills, options.seed).run(options.coins)
    else:
        trial = Trial(options.damage, options.checksum, options.seed)
        tally = trial.run(options.coins, options.rate)
    print(tally)
    return 1 if tally.wrong or tally.unreported else 0


if __name__ == "__main__":
    sys.exit(main())
