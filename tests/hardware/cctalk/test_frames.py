"""Frames, and finding a reply among other bytes."""

import pytest

from hardware.cctalk.exchange import LONGEST_SECONDS, REPLY_SECONDS, Exchange, Request
from hardware.cctalk.frames import GAP_SECONDS, Frame, decode, encode
from hardware.cctalk.settings import Checksum

POLL = bytes.fromhex("02 00 01 E5 18")
EVENTS = bytes.fromhex("01 0B 02 00 03 00 01 05 00 02 00 00 00 00 00 E7")


def poll():
    return Exchange(Request(2, Checksum.SUM, 229, lengths=(11,)), now=0)


@pytest.mark.parametrize(
    ("wire", "frame"),
    [
        ("02 00 01 FE FF", Frame(2, 1, 254)),
        ("01 00 02 00 FD", Frame(1, 2, 0)),
        ("02 02 01 E7 FF FF 16", Frame(2, 1, 231, b"\xff\xff")),
        ("02 01 01 E4 01 17", Frame(2, 1, 228, b"\x01")),
        ("02 01 01 B8 01 43", Frame(2, 1, 184, b"\x01")),
        ("01 06 02 00 47 42 32 30 30 41 9B", Frame(1, 2, 0, b"GB200A")),
        (POLL.hex(), Frame(2, 1, 229)),
        (EVENTS.hex(), Frame(1, 2, 0, bytes([3, 0, 1, 5, 0, 2, 0, 0, 0, 0, 0]))),
        ("03 01 01 A4 A5 B2", Frame(3, 1, 164, b"\xa5")),
        ("01 00 03 00 FC", Frame(1, 3, 0)),
        ("03 04 01 A7 DF D7 0A 01 90", Frame(3, 1, 167, b"\xdf\xd7\x0a\x01")),
        ("01 01 03 00 01 FA", Frame(1, 3, 0, b"\x01")),
        ("01 00 03 05 F7", Frame(1, 3, 5)),
        ("03 09 01 A7 00 00 00 00 00 00 00 00 05 47", Frame(3, 1, 167, bytes(8) + b"\x05")),
        ("03 00 01 A6 56", Frame(3, 1, 166)),
        ("01 04 03 00 00 00 07 03 EE", Frame(1, 3, 0, bytes([0, 0, 7, 3]))),
        ("03 00 01 A8 54", Frame(3, 1, 168)),
        ("01 03 03 00 2C 01 00 CC", Frame(1, 3, 0, (300).to_bytes(3, "little"))),
        ("28 00 46 01 3F", Frame(40, None, 1)),
        ("01 00 30 00 37", Frame(1, None, 0)),
    ],
)
def test_worked_frames(wire, frame):
    checksum = Checksum.SUM if frame.sender else Checksum.CRC
    assert encode(frame, checksum) == bytes.fromhex(wire)
    assert decode(bytes.fromhex(wire), checksum) == frame


@pytest.mark.parametrize("checksum", Checksum)
def test_no_frame_survives_one_damaged_byte(checksum):
    wire = encode(Frame(1, 2, 0, EVENTS[4:-1]), checksum)
    for index in range(len(wire)):
        for flips in range(1, 256):
            spoilt = wire[:index] + bytes([wire[index] ^ flips]) + wire[index + 1 :]
            assert decode(spoilt, checksum) is None


@pytest.mark.parametrize("before", [b"", POLL, b"\x02\xff" + POLL[2:], b"\x01\xf0\xff" + POLL])
def test_a_reply_is_found_in_pieces_after_any_echo(before):
    exchange = poll()
    *early, last = [exchange.feed(bytes([byte]), 0.01) for byte in before + EVENTS]
    assert not any(early)
    assert last.data == EVENTS[4:-1]


@pytest.mark.parametrize(
    "heard",
    [
        EVENTS + POLL,  # before the echo, so it answers an earlier request
        encode(Frame(1, 40, 0, bytes(11)), Checksum.SUM),
        encode(Frame(1, 2, 0, bytes(3)), Checksum.SUM),
    ],
)
def test_another_requests_reply_is_passed_over(heard):
    assert poll().feed(heard, 0.01) is None


def test_it_gives_up_on_a_quiet_line_or_in_the_end_on_a_babbling_one():
    exchange = poll()
    exchange.feed(b"\xff", REPLY_SECONDS)
    assert exchange.deadline > REPLY_SECONDS + GAP_SECONDS
    exchange.feed(b"\xff", 100)
    assert exchange.deadline == LONGEST_SECONDS


def test_it_waits_out_a_late_reply_but_not_a_damaged_one():
    late, damaged = poll(), poll()
    late.feed(POLL + bytes.fromhex("01 00 02 00 FD"), 0.02)
    damaged.feed(POLL + EVENTS[:-1] + b"\0", 0.02)
    assert 0.02 + GAP_SECONDS < damaged.deadline < late.deadline == REPLY_SECONDS
