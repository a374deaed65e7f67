from random import Random

import pytest

from hardware.byte.driver import ByteDecoder, encode
from hardware.byte.settings import ByteFraming

COINS = {1: 1, 5: 20}


def credits_for(frame, *reads, apart=0.01):
    decoder = ByteDecoder(COINS, frame)
    return [
        credits
        for turn, read in enumerate(reads)
        for credits in decoder.feed(bytes.fromhex(read), 100 + turn * apart)
    ]


@pytest.mark.parametrize(
    ("frame", "wire"),
    [
        (ByteFraming.PLAIN, "01 05"),
        (ByteFraming.HEADER, "AA 01 AA 05"),
        (ByteFraming.CHECKED, "AA 01 AB AA 05 AF"),
    ],
)
def test_coins_are_credited_whole_or_a_byte_at_a_time(frame, wire):
    assert credits_for(frame, wire) == [1, 20]
    assert credits_for(frame, *wire.split()) == [1, 20]
    assert encode(1, frame) + encode(5, frame) == bytes.fromhex(wire)


@pytest.mark.parametrize(
    ("frame", "noise"),
    [
        (ByteFraming.PLAIN, "00 FF 02 AA"),
        (ByteFraming.HEADER, "01 05 FF AA 02 AA"),
        (ByteFraming.CHECKED, "01 AB AA 05 AB AA 02 A8 AA 01"),
    ],
)
def test_noise_credits_nothing_and_costs_no_later_coin(frame, noise):
    assert credits_for(frame, noise) == []
    assert credits_for(frame, noise, encode(5, frame).hex()) == [20]


def test_a_stray_header_does_not_join_a_much_later_stray_code():
    assert credits_for(ByteFraming.HEADER, "AA", "05", apart=60) == []


def test_the_end_of_one_frame_is_not_the_start_of_another():
    assert ByteDecoder({0xAA: 3, 1: 1}, ByteFraming.HEADER).feed(b"\xaa\xaa\x01", 100) == [3]


def test_random_bytes_fool_the_plain_frame_but_not_the_checked_one():
    noise = Random(1).randbytes(20_000).hex()
    assert credits_for(ByteFraming.PLAIN, noise) != []
    assert credits_for(ByteFraming.CHECKED, noise) == []
