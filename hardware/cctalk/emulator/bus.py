"""The wire between emulated devices and a host, with no I/O."""

import time
from collections.abc import Callable

from hardware.cctalk.codes import HOST, Header
from hardware.cctalk.emulator.acceptors import EmulatedBillValidator, EmulatedCoinAcceptor
from hardware.cctalk.emulator.device import EmulatedDevice
from hardware.cctalk.emulator.hopper import EmulatedHopper, HopperModel
from hardware.cctalk.frames import GAP_SECONDS, OVERHEAD, Frame, decode, encode
from hardware.cctalk.settings import Checksum


class EmulatedBus:
    """One of each device, at the usual addresses. With no `checksum` it answers in kind."""

    def __init__(
        self,
        model: HopperModel | None = None,
        checksum: Checksum | None = None,
        echo: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.coins = EmulatedCoinAcceptor(clock=clock)
        self.bills = EmulatedBillValidator(clock=clock)
        self.hopper = EmulatedHopper(clock=clock, model=model)
        self.devices: list[EmulatedDevice] = [self.coins, self.bills, self.hopper]
        self.echo = echo
        # So many of the next replies; to the header `only`, if that is set.
        self.lose = self.damage = self.delay = 0
        self.only: int | None = None
        self._checksums = [checksum] if checksum else list(Checksum)
        self._clock = clock
        self._partial = self._late = b""
        self._heard_at = 0.0
        self._damaged = 0

    def feed(self, data: bytes) -> bytes:
        """What the host hears after sending this."""
        if not data:
            return b""
        if self._clock() - self._heard_at > GAP_SECONDS:
            self._partial = b""
        self._heard_at = self._clock()
        self._partial += data
        heard = data if self.echo else b""
        while len(self._partial) > 1 and len(self._partial) >= (end := OVERHEAD + self._partial[1]):
            request, self._partial = self._partial[:end], self._partial[end:]
            late, self._late = self._late, b""
            heard += late + self._reply_to(request)
        return heard

    def advance(self) -> None:
        for device in self.devices:
            device.advance()

    def power_cut(self) -> None:
        for device in self.devices:
            device.power_cut()

    def _reply_to(self, wire: bytes) -> bytes:
        for checksum in self._checksums:
            if request := decode(wire, checksum):
                break
        else:
            return b""
        device = next((device for device in self.devices if device.address == request.to), None)
        answer = device.answer(request.header, request.data) if device else None
        if answer is None:
            return b""
        header, data = (Header.ACK, answer) if isinstance(answer, bytes) else (answer, b"")
        reply = encode(Frame(request.sender or HOST, request.to, header, data), checksum)
        return self._spoil(reply) if self.only in (None, request.header) else reply

    def _spoil(self, reply: bytes) -> bytes:
        if self.lose:
            self.lose -= 1
            return b""
        if self.delay:  # until the next request, whose reply it will pass for
            self.delay -= 1
            self._late = reply
            return b""
        if self.damage:  # each byte in turn, starting with the length
            self.damage -= 1
            self._damaged += 1
            spoilt = bytearray(reply)
            spoilt[self._damaged % len(reply)] ^= 0xA4
            return bytes(spoilt)
        return reply
