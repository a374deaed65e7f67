"""The protocol's numbers."""

from enum import IntEnum, IntFlag

HOST = 1
ENABLE_CODE = 165
COUNT_MODULUS = 1 << 24


class Header(IntEnum):
    ACK = 0
    RESET = 1
    REVISION = 4
    NAK = 5
    BUSY = 6
    BILL_MODE = 153
    ROUTE_BILL = 154
    BILL_SCALE = 156
    BILL_ID = 157
    BILL_EVENTS = 159
    KEY = 160
    STIR_KEY = 161
    TEST_HOPPER = 163
    ENABLE_HOPPER = 164
    HOPPER_STATUS = 166
    DISPENSE = 167
    HOPPER_COUNT = 168
    STOP = 172
    COIN_ID = 184
    HOPPER_LEVEL = 217
    READ_MASTER = 227
    SET_MASTER = 228
    COIN_EVENTS = 229
    READ_MASK = 230
    SET_MASK = 231
    SELF_CHECK = 232
    SERIAL = 242
    PRODUCT = 244
    CATEGORY = 245
    MAKER = 246
    PING = 254


class Route(IntEnum):
    RETURN = 0
    STACK = 1
    HOLD = 255


class BillMode(IntFlag):
    STACKER = 1
    ESCROW = 2


class HopperFlag(IntFlag):
    """The first two bytes of TEST_HOPPER, low byte first."""

    OVERCURRENT = 1 << 0
    TIMED_OUT = 1 << 1
    BLOCKED_IDLE = 1 << 3
    SENSOR_FOOLED = 1 << 4
    BLOCKED_PAYING = 1 << 5
    POWERED_UP = 1 << 6
    DISABLED = 1 << 7
    SINGLE_COIN = 1 << 9
    BAD_MEMORY = 1 << 14
    NEEDS_PIN = 1 << 15
    LATCHED = OVERCURRENT | BLOCKED_IDLE | SENSOR_FOOLED | BLOCKED_PAYING  # until RESET


class HopperLevel(IntFlag):
    LOW = 1 << 0
    HAS_LOW_SENSOR = 1 << 4


def next_counter(counter: int) -> int:
    """An event counter is 0 only after a reset."""
    return counter % 255 + 1
