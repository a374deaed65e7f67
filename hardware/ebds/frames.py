"""The poll and its reply: STX, length, kind and ack bit, data, ETX, and an XOR check."""

from enum import IntEnum, IntFlag
from functools import reduce
from operator import xor

from msgspec import Struct

STX, ETX = 2, 3
POLL_KIND, REPLY_KIND = 0x10, 0x20
POLL_LENGTH, REPLY_LENGTH = 8, 11
ESCROW_MODE = 0x10
BILL_SHIFT = 19  # of the bill's type, in the status bytes


class EscrowOrder(IntEnum):
    HOLD = 0
    STACK = 0x20
    RETURN = 0x40


class BillStatus(IntFlag):
    """A reply's first three data bytes, low byte first."""

    IDLING = 1 << 0
    ACCEPTING = 1 << 1
    ESCROWED = 1 << 2
    STACKING = 1 << 3
    STACKED = 1 << 4
    RETURNING = 1 << 5
    RETURNED = 1 << 6
    CHEATED = 1 << 8
    REJECTED = 1 << 9
    JAMMED = 1 << 10
    FULL = 1 << 11
    HAS_CASSETTE = 1 << 12
    POWER_UP = 1 << 16
    INVALID_COMMAND = 1 << 17
    FAILURE = 1 << 18


class BillReport(Struct, frozen=True):
    """What a reply says."""

    status: BillStatus
    bill: int = 0  # the type of the one in escrow or just stacked; 0 if it is unknown

    @property
    def escrowed(self) -> bool:
        return BillStatus.ESCROWED in self.status

    @property
    def returned(self) -> bool:
        return BillStatus.RETURNED in self.status

    @property
    def stacked(self) -> bool:
        """A bill that is said to be both stacked and returned is not money."""
        return BillStatus.STACKED in self.status and not self.returned


class FrameFinder:
    """Finds the sound frames of one kind among noise, however the bytes are split."""

    def __init__(self, kind: int, length: int) -> None:
        self._kind = kind
        self._length = length
        self._rest = b""

    def feed(self, data: bytes) -> list[tuple[int, bytes]]:
        """The ack bit and the data of each frame that these bytes complete."""
        found, heard, start = [], self._rest + data, 0
        while len(frame := heard[start : start + self._length]) == self._length:
            ack, body = frame[2] & 1, frame[3:-2]
            if frame[0] == STX and frame == _frame(self._kind, ack, body):
                found.append((ack, body))
                start += self._length
            else:
                start += 1
        self._rest = heard[start:]
        return found


def encode_poll(ack: int, mask: int, order: EscrowOrder) -> bytes:
    """Bit 0 of the mask lets in bills of type 1."""
    return _frame(POLL_KIND, ack, bytes([mask, ESCROW_MODE | order, 0]))


def encode_reply(ack: int, report: BillReport) -> bytes:
    status = (report.status.value | report.bill << BILL_SHIFT).to_bytes(3, "little")
    return _frame(REPLY_KIND, ack, status + bytes([0, 1, 1]))  # reserved, model and revision


def read_report(data: bytes) -> BillReport:
    bill, flags = divmod(int.from_bytes(data[:3], "little"), 1 << BILL_SHIFT)
    return BillReport(BillStatus(flags & _KNOWN), bill & 7)


def _frame(kind: int, ack: int, data: bytes) -> bytes:
    checked = bytes([len(data) + 5, kind | ack, *data])
    return bytes([STX, *checked, ETX, reduce(xor, checked)])


_KNOWN = sum(BillStatus)
