"""The mask, the master inhibit and the bill mode are right, and are seldom written."""

import pytest

from hardware.cctalk.codes import Header
from hardware.signals import Fault

READS, WRITES = {230, 227, 152}, {231, 228, 153}
EACH_MODEL = pytest.mark.parametrize("lacks", [set(), {230}, {227, 152}, READS], ids=str)


def lacking(bench, headers):
    bench.coins.lacks = bench.bills.lacks = headers
    return bench.restart().run(8)


def writes(bench):
    return sum(device.heard[header] for device in (bench.coins, bench.bills) for header in WRITES)


def test_nothing_is_written_while_nothing_differs_even_across_a_restart(bench):
    before = writes(bench)
    assert writes(bench.run(10).restart().insert(1).run(10)) == before


def test_only_the_setting_that_differs_is_written(bench):
    before = writes(bench)
    bench.coins.mask = 0xFFFF
    assert (writes(bench.run(3)), bench.coins.mask) == (before + 1, 0x8003)
    assert (writes(bench.accept(40)), bench.coins.mask) == (before + 2, 0x0003)


@EACH_MODEL
def test_a_reset_at_counter_0_is_made_good(bench, lacks):
    lacking(bench, lacks)
    for device in (bench.coins, bench.bills):
        assert device.counter == 0
        device.deaf_seconds = 0  # so that no silence gives it away
        device.reset()
    assert bench.run(3).insert(2).bills.insert(2)
    assert (bench.accept(5).credits, bench.bills.returned) == ([5], [2])  # from escrow
    assert bench.of(Fault) == []


def test_a_device_that_cannot_be_read_is_left_alone_while_a_reset_would_show(bench):
    assert lacking(bench, READS).insert(1).bills.insert(1)
    before = writes(bench.run(3))
    assert writes(bench.run(10)) == before
    bench.bus.power_cut()
    assert bench.run(3).coins.accepts(1) and bench.bills.accepts(1)


@EACH_MODEL
@pytest.mark.parametrize(("wrong", "channel"), [(0, 1), (0xFFFF, 3)])
def test_one_coin_met_by_a_wrong_mask_puts_it_right(bench, lacks, wrong, channel):
    lacking(bench, lacks).insert(1).run(3).coins.mask = wrong
    bench.coins.insert(channel)
    assert bench.run(1).coins.mask == 0x8003


def test_a_header_that_a_device_lacks_is_soon_not_asked_for(bench):
    asked = []
    lacking(bench, READS).line.outward = lambda wire: asked.append(wire[3]) or wire
    bench.run(5)
    assert Header.COIN_EVENTS in asked and not READS & set(asked)


def test_lost_replies_do_not_end_the_reading_back(bench):
    bench.bus.only, bench.bus.lose = Header.READ_MASK, 20
    before = writes(bench.run(15))
    assert (bench.bus.lose, writes(bench.run(5))) == (0, before)
