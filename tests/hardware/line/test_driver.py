from contextlib import closing
from random import Random

import pytest

from hardware.line.driver import LineDecoder
from hardware.line.settings import DEFAULT_PATTERN

COINS = {"1": 1, "5": 20}


def credits_for(*reads, apart=0.01, coins=COINS, pattern=DEFAULT_PATTERN):
    with closing(LineDecoder(coins, pattern)) as decoder:
        return [c for at, read in enumerate(reads) for c in decoder.feed(read, 100 + at * apart)]


@pytest.mark.parametrize("end", [b"\r\n", b"\n", b"\r"])
def test_each_line_is_one_coin_whole_or_a_byte_at_a_time(end):
    wire = b"COIN:1" + end + b" COIN:05 " + end
    assert credits_for(wire) == [1, 20]
    assert credits_for(*(bytes([byte]) for byte in wire)) == [1, 20]


def test_a_line_is_no_coin_until_it_ends():
    assert credits_for(b"COIN:1") == []
    assert credits_for(b"COIN:1", b"5\r\n") == []


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"COIN:2",
        b"COIN:50",
        b"IN:5",
        b"TOTAL COIN:5",
        b"COIN:5 rejected",
        b"\xffCOIN:5",
        b"COIN:\x005",
        "COIN:\N{ARABIC-INDIC DIGIT FIVE}".encode(),
        b"[READY] Insert a coin...",
        b" " * 500 + b"COIN:5",
    ],
    ids=lambda line: repr(line[:30]),
)
def test_other_lines_credit_nothing_and_cost_no_later_coin(line):
    assert credits_for(line, b"\r\n", b"COIN:1\r\n") == [1]


def test_the_end_of_an_endless_line_is_no_coin():
    assert credits_for(*[b"x" * 1000] * 100, b"COIN:5\n", b"COIN:1\n") == [1]


def test_random_bytes_credit_nothing():
    assert credits_for(Random(1).randbytes(100_000), b"\nCOIN:1\n") == [1]


@pytest.mark.parametrize(
    "stray", [b"\xff", b"x", b"> ", b"COIN:1", b"x" * 195, b"x" * 500], ids=len
)
def test_a_stray_start_of_a_line_does_not_swallow_a_later_coin(stray):
    assert credits_for(stray, b"COIN:5\r\n", apart=60) == [20]


def test_a_bridge_may_pause_in_the_middle_of_a_line():
    assert credits_for(b"COIN:", b"5", b"\r\n", apart=2) == [20]


def test_the_end_of_a_slow_line_is_not_a_second_coin_or_another_one():
    assert credits_for(b"1", b"5\n", apart=2, pattern=r"(\d+)") == []


@pytest.mark.parametrize(
    ("pattern", "code", "line"),
    [
        (r"COIN:([\d.]+)", "5", b"COIN:5.00"),
        (r"coin:([\d.]+)&total:.*", "0.5", b"coin:0.50&total:2.50"),
        (r"(\d+) Pesos", "10", b"10 Pesos"),
        (r"GOT (\w+)", "Token", b"GOT TOKEN"),
        (r"PULSE", "pulse", b"PULSE"),
        (r"(?P<n>\d)(?<=5)=(?P=n) \w?€", "5", "5=5 €".encode()),
        (r"got{i:(\d+)}", "5", b"got{i:5}"),  # other engines read these braces differently
    ],
)
def test_other_bridges_need_only_a_pattern(pattern, code, line):
    assert credits_for(line + b"\r\n", coins={code: 7}, pattern=pattern) == [7]
