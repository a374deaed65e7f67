"""Joins the real drivers to an emulated bus on a simulated clock, at the pace of 9600 baud."""

from collections.abc import Callable

from hardware.cctalk.bus import Bus
from hardware.cctalk.emulator.bus import EmulatedBus

BYTE_SECONDS = 10 / 9600
TURNAROUND_SECONDS = 0.005


class SimulatedClock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class Simulation:
    def __init__(self, host: Bus, devices: EmulatedBus, clock: SimulatedClock) -> None:
        self.host = host
        self.devices = devices
        self.clock = clock
        # What the line does to the bytes on their way.
        self.outward: Callable[[bytes], bytes] = bytes
        self.inward: Callable[[bytes], bytes] = bytes
        self._heard = b""

    def run(self, seconds: float) -> None:
        end = self.clock.now + seconds
        while self.clock.now < end:
            request, self._heard = self.host.step(self._heard), b""
            if request:
                self._heard = self.inward(self.devices.feed(self.outward(request)))
                sent = len(self._heard) + (0 if self.devices.echo else len(request))
                self.clock.now += TURNAROUND_SECONDS + sent * BYTE_SECONDS
            else:
                self.clock.now = end if self.host.finished else min(end, self.host.due)
        self.devices.advance()
