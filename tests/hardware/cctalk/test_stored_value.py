"""The mask, the master inhibit and the bill mode are right, and are seldom written."""

import pytest

from hardware.cctalk.codes import Header
from hardware.signals import Fault

READS, WRITES = {230, 227, 152}, {231, 228, 153}
EACH_MODEL = pytest.mark.parametrize("lacks", [set(), {230}, {227, 152}, READS], ids=str)


def lacking(rig, headers):
    rig.coins.lacks = rig.bills.lacks = headers
    return rig.restart().run(8)


def writes(rig):
    return sum(device.heard[header] for device in (rig.coins, rig.bills) for header in WRITES)


def test_nothing_is_written_while_nothing_differs_even_across_a_restart(rig):
    before = writes(rig)
    assert writes(rig.run(10).restart().insert(1).run(10)) == before


def test_only_the_setting_that_differs_is_written(rig):
    before = writes(rig)
    rig.coins.mask = 0xFFFF
    assert (writes(rig.run(3)), rig.coins.mask) == (before + 1, 0x8003)
    assert (writes(rig.accept(40)), rig.coins.mask) == (before + 2, 0x0003)


@EACH_MODEL
def test_a_reset_at_counter_0_is_made_good(rig, lacks):
    lacking(rig, lacks)
    for device in (rig.coins, rig.bills):
        assert device.counter == 0
        device.deaf_seconds = 0  # so that no silence gives it away
        device.reset()
    assert rig.run(3).insert(2).bills.insert(2)
    assert (rig.accept(5).credits, rig.bills.returned) == ([5], [2])  # from escrow
    assert rig.of(Fault) == []


def test_a_device_that_cannot_be_read_is_left_alone_while_a_reset_would_show(rig):
    assert lacking(rig, READS).insert(1).bills.insert(1)
    before = writes(rig.run(3))
    assert writes(rig.run(10)) == before
    rig.bus.power_cut()
    assert rig.run(3).coins.accepts(1) and rig.bills.accepts(1)


@EACH_MODEL
@pytest.mark.parametrize(("wrong", "channel"), [(0, 1), (0xFFFF, 3)])
def test_one_coin_met_by_a_wrong_mask_puts_it_right(rig, lacks, wrong, channel):
    lacking(rig, lacks).insert(1).run(3).coins.mask = wrong
    rig.coins.insert(channel)
    assert rig.run(1).coins.mask == 0x8003


def test_a_header_that_a_device_lacks_is_soon_not_asked_for(rig):
    asked = []
    lacking(rig, READS).line.outward = lambda wire: asked.append(wire[3]) or wire
    rig.run(5)
    assert Header.COIN_EVENTS in asked and not READS & set(asked)


def test_lost_replies_do_not_end_the_reading_back(rig):
    rig.bus.only, rig.bus.lose = Header.READ_MASK, 20
    before = writes(rig.run(15))
    assert (rig.bus.lose, writes(rig.run(5))) == (0, before)
