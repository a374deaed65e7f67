"""Frames to bytes and back, under either checksum."""

from binascii import crc_hqx

from msgspec import Struct

from hardware.cctalk.settings import Checksum

OVERHEAD = 5
LONGEST_FRAME = OVERHEAD + 255
# Both sides drop a partial frame after this long without a byte.
GAP_SECONDS = 0.05


class Frame(Struct, frozen=True):
    to: int
    sender: int | None  # a CRC takes its place on the wire
    header: int
    data: bytes = b""


def encode(frame: Frame, checksum: Checksum) -> bytes:
    start, rest = bytes([frame.to, len(frame.data)]), bytes([frame.header]) + frame.data
    if checksum is Checksum.CRC:
        low, high = crc_hqx(start + rest, 0).to_bytes(2, "little")
        return start + bytes([low]) + rest + bytes([high])
    body = start + bytes([frame.sender or 0]) + rest
    return body + bytes([-sum(body) % 256])


def decode(wire: bytes, checksum: Checksum) -> Frame | None:
    """The frame, or None unless these bytes are exactly one sound frame."""
    if len(wire) < OVERHEAD or len(wire) != OVERHEAD + wire[1]:
        return None
    frame = Frame(wire[0], wire[2] if checksum is Checksum.SUM else None, wire[3], wire[4:-1])
    return frame if encode(frame, checksum) == wire else None
