"""An emulated hopper."""

import random
import time
from collections.abc import Callable

from msgspec import Struct

from hardware.cctalk.codes import COUNT_MODULUS, ENABLE_CODE, Header, HopperLevel, next_counter
from hardware.cctalk.emulator.device import ACK, Answer, EmulatedDevice
from hardware.cctalk.settings import HOPPER_ADDRESS, DispenseForm

# Flags are (register, bit), from ccTalk 4.7, part 2, section 3.90. They are not taken from the
# driver's list, so that a mistake in either one shows.
Flag = tuple[int, int]
OVERCURRENT, TIMED_OUT, BLOCKED_IDLE, POWERED_UP, DISABLED = (1, 0), (1, 1), (1, 3), (1, 6), (1, 7)
CUT_PAYING, WRONG_KEY = (3, 0), (3, 3)
NEED_A_RESET = {
    *((1, bit) for bit in (0, 3, 4, 5)),
    *((2, bit) for bit in (0, 3, 4, 5)),
    *((3, bit) for bit in (0, 1, 2, 3)),
}


class HopperModel(Struct, frozen=True):
    """The ways in which makes differ."""

    dispense: DispenseForm | None = None  # None obeys every form
    any_key: bool = False  # as SCH2-NOENCRYPT: any 8 bytes will do, once the key has been read
    counts_refusals: bool = False
    bare_ack: bool = False
    count_survives: bool = True
    registers: int = 3  # of flags: SCH1 has one, SCH2 two and SCH3 three


class EmulatedHopper(EmulatedDevice):
    CATEGORY = b"Payout"

    def __init__(
        self,
        address: int = HOPPER_ADDRESS,
        clock: Callable[[], float] = time.monotonic,
        model: HopperModel | None = None,
        coins_per_second: float = 7.0,
    ) -> None:
        self.model = model or HopperModel()
        self.coins_per_second = coins_per_second
        self.give_up_seconds = 1.0  # how long it runs empty
        self.on_paid: Callable[[int], None] = lambda coins: None  # as each payout ends
        self.paid = 0  # coins that really fell, whatever became of its count
        self.orders: list[int] = []  # the coins asked for by every payout command that it heard
        self.stock = 1_000_000
        self.count = 0
        self._remaining = self._last_paid = self._last_unpaid = 0
        self._moved_at = 0.0
        self._keys = random.Random(address)
        super().__init__(address, clock)
        self._flags.add(POWERED_UP)

    @property
    def paying(self) -> bool:
        with self.lock:
            self.advance()
            return bool(self._remaining)

    def jam(self) -> None:
        """A coin sticks in the exit, and stays through any reset until `unjam`."""
        with self.lock:
            self.advance()
            self.jammed = True
            self.set_flag(OVERCURRENT if self._remaining else BLOCKED_IDLE)

    def set_flag(self, flag: Flag) -> None:
        """Sets it until a reset, if this model has that register. A fault stops any payout."""
        with self.lock:
            self.advance()
            if flag[0] <= self.model.registers:
                self._flags.add(flag)
                if flag in NEED_A_RESET:
                    self._stop()

    def refill(self, coins: int) -> None:
        """Leaves so many coins in it."""
        with self.lock:
            self.advance()
            self.stock = coins

    def power_off(self) -> None:
        with self.lock:
            if not self.powered:
                return
            was_paying = self.paying
            super().power_off()
            self._flags.add(POWERED_UP)
            if was_paying:
                self.set_flag(CUT_PAYING)
            else:
                self._last_unpaid = 0
            if not self.model.count_survives:
                self.count = self._last_paid = self._last_unpaid = 0

    def advance(self) -> None:
        with self.lock:
            now, interval = self._clock(), 1 / self.coins_per_second
            while self._remaining and self.stock and now >= self._moved_at + interval:
                self._moved_at += interval
                self.stock -= 1
                self.paid += 1
                self.count = (self.count + 1) % COUNT_MODULUS
                self._last_paid += 1
                self._remaining -= 1
                if not self._remaining:
                    self.on_paid(self._last_paid)
            if self._remaining and not self.stock and now >= self._moved_at + self.give_up_seconds:
                self._flags.add(TIMED_OUT)
                self._stop()

    def _stop(self) -> None:
        if self._remaining:
            self._last_unpaid, self._remaining = self._remaining, 0
            if self._last_paid:
                self.on_paid(self._last_paid)

    def _forget(self) -> None:
        self._stop()
        self.counter = 0
        self._key: bytes | None = None
        self._flags = {DISABLED, BLOCKED_IDLE} if self.jammed else {DISABLED}

    def _answer(self, header: int, data: bytes) -> Answer:
        match header, len(data):
            case Header.ENABLE_HOPPER, 1:
                self._flags.add(DISABLED)
                if data[0] == ENABLE_CODE:
                    self._flags.remove(DISABLED)
                return ACK
            case Header.KEY, 0:
                self._key = self._keys.randbytes(8)
                return self._key
            case Header.STIR_KEY, 8:
                return ACK
            case Header.DISPENSE, length if length:
                return self._dispense(data[:-1], data[-1])
            case Header.HOPPER_STATUS, 0:
                return bytes([self.counter, self._remaining, self._last_paid, self._last_unpaid])
            case Header.HOPPER_COUNT, 0:
                return self.count.to_bytes(3, "little")
            case Header.TEST_HOPPER, 0:
                bits = sum(1 << 8 * (register - 1) + bit for register, bit in self._flags)
                return bits.to_bytes(self.model.registers, "little")
            case Header.HOPPER_LEVEL, 0:
                return bytes([HopperLevel.HAS_LOW_SENSOR | (0 if self.stock else HopperLevel.LOW)])
            case Header.STOP, 0:
                unpaid = self._remaining
                self._stop()
                return bytes([unpaid])
        return None

    def _dispense(self, password: bytes, coins: int) -> Answer:
        self.orders.append(coins)
        barred = self._remaining or self._flags & {DISABLED, *NEED_A_RESET}
        obeyed = self._opens(password) and not barred
        if not obeyed and not barred:
            self.set_flag(WRONG_KEY)
        self._key = None
        if obeyed or self.model.counts_refusals:
            self.counter = next_counter(self.counter)
        if not obeyed:
            return Header.NAK
        self._flags.discard(TIMED_OUT)
        self._remaining, self._last_paid, self._last_unpaid = coins, 0, 0
        self._moved_at = self._clock()
        return ACK if self.model.bare_ack else bytes([self.counter])

    def _opens(self, password: bytes) -> bool:
        any_key = self.model.any_key and self._key is not None and len(password) == 8
        fits = {
            DispenseForm.SERIAL: password == self.serial.to_bytes(3, "little"),
            DispenseForm.KEY: password == self._key or any_key,
            DispenseForm.ZEROS: password == bytes(8),
        }
        return fits[self.model.dispense] if self.model.dispense else any(fits.values())
