"""The hopper's driver against the emulator's own books, on a simulated clock."""

import random

import pytest

from hardware.cctalk import hopper, settlement
from hardware.cctalk.codes import Header
from hardware.cctalk.emulator.hopper import HopperModel
from hardware.cctalk.settings import Checksum, DispenseForm
from hardware.signals import Batch, Doubtful, HopperReady, HopperUnready, Paid, Paying

OUTCOME = Paid | Doubtful
# By (register, bit): each flag that ccTalk 4.7 says must be cleared by a reset, and its message.
LATCHING = {
    **dict.fromkeys([(1, 0), (1, 3), (1, 5), (2, 4)], "is jammed"),
    **dict.fromkeys([(1, 4), (2, 0), (2, 3)], "false signal"),
    (2, 5): "faulty coin sensor",
    (3, 0): "lost power",
    (3, 1): "does not know",
    (3, 2): "is locked by a PIN",
    (3, 3): "Check dispense",
}


def read(rig):
    rig.payer.read()
    return rig.until(HopperReady | HopperUnready)


def pay(rig, coins):
    rig.payer.dispense(rig.batch(coins))
    return rig.until(OUTCOME)


def begin(rig, coins):
    rig.payer.dispense(batch := rig.batch(coins))
    rig.until(Paying)
    return batch


@pytest.mark.parametrize("form", DispenseForm)
@pytest.mark.parametrize("quirks", [True, False])
def test_every_form_pays_and_counts_the_coins_out(make_rig, form, quirks):
    model = HopperModel(form, any_key=quirks, counts_refusals=quirks, bare_ack=quirks)
    rig = make_rig(model, Checksum.CRC if quirks else Checksum.SUM, dispense=form)
    rig.hopper.count = 2**24 - 4
    rig.hopper.near_wrap()
    assert read(rig) == HopperReady(rig.hopper.serial, 2**24 - 4)
    assert [pay(rig, 10), pay(rig, 255)] == [Paid(1, 10), Paid(2, 255)]
    counted = [signal.paid for signal in rig.of(Paying) if signal.number == 1]
    assert counted == sorted(set(counted)) and len(counted) > 2 and counted[-1] == 10
    assert rig.hopper.paid == 265


@pytest.mark.parametrize("counts_refusals", [True, False])
def test_a_refusal_pays_nothing_and_names_the_setting(make_rig, counts_refusals):
    rig = make_rig(HopperModel(DispenseForm.KEY, counts_refusals=counts_refusals))
    assert pay(rig, 5) == Paid(1, 0)
    assert "Check dispense" in rig.run(3).tilts[0]
    assert "Check dispense" in rig.run(20).tilts[0]  # though a reset has cleared the flag


@pytest.mark.parametrize("fault", ["lose", "damage", "delay"])
def test_a_spoilt_reply_never_brings_a_second_order(rig, fault):
    rig.bus.only = Header.DISPENSE
    setattr(rig.bus, fault, 1)
    assert (pay(rig, 3), rig.hopper.orders) == (Paid(1, 3), [3])


def test_an_order_that_never_arrived_is_settled_as_nothing_paid(rig):
    rig.line.outward = lambda wire: b"" if wire[3] == Header.DISPENSE else wire
    assert (pay(rig, 3), rig.hopper.paid) == (Paid(1, 0), 0)


def test_a_batch_is_never_dispensed_twice_nor_after_settling(rig):
    rig.hopper.refill(0)
    first, second = rig.batch(3), rig.batch(4)
    rig.payer.dispense(first)
    rig.payer.dispense(first)
    rig.payer.settle(second)
    rig.payer.dispense(second)
    assert rig.run(20).hopper.orders == [3]


def test_an_empty_hopper_pays_short_and_tilts_until_refilled(rig):
    rig.hopper.refill(4)
    assert pay(rig, 10) == Paid(1, 4)
    assert rig.run(9).tilts == ["Hopper is empty. Refill it."]
    rig.hopper.refill(100)
    assert rig.run(2).tilts == []


def test_without_a_level_sensor_the_next_payout_clears_empty(rig):
    rig.hopper.lacks = {Header.HOPPER_LEVEL}
    rig.hopper.refill(0)
    assert pay(rig, 2) == Paid(1, 0)
    rig.hopper.refill(100)
    assert rig.run(3).tilts and isinstance(read(rig), HopperReady)
    assert (pay(rig, 2), rig.tilts) == (Paid(2, 2), [])


def test_a_jam_pays_short_and_clears_itself(rig):
    begin(rig, 50)
    rig.hopper.jam()
    assert rig.until(OUTCOME) == Paid(1, rig.hopper.paid) != Paid(1, 50)
    assert "jammed" in read(rig).text
    assert "jammed" in rig.run(20).tilts[0]
    rig.hopper.unjam()
    assert rig.run(10).tilts == []
    assert pay(rig, 2) == Paid(2, 2)


@pytest.mark.parametrize(("flag", "words"), LATCHING.items())
def test_each_latched_fault_is_named_and_reset_once_its_batch_is_settled(rig, flag, words):
    begin(rig, 50)
    rig.hopper.set_flag(flag)
    assert rig.until(OUTCOME) == Paid(1, rig.hopper.paid) != Paid(1, 50)
    assert words in rig.tilts[0] and not rig.hopper.heard[Header.RESET]
    assert rig.run(8).tilts == []
    assert (pay(rig, 2), rig.hopper.orders) == (Paid(2, 2), [50, 2])


@pytest.mark.parametrize("flag", LATCHING)
def test_a_latched_hopper_is_reset_before_it_is_called_ready(rig, flag):
    rig.accept(0).hopper.set_flag(flag)
    assert isinstance(read(rig), HopperReady)
    assert pay(rig, 2) == Paid(1, 2)


@pytest.mark.parametrize("flag", [(1, 2), (1, 6), (2, 2), (3, 4), (3, 7)])
def test_a_flag_that_only_informs_brings_no_message_and_no_reset(rig, flag):
    rig.hopper.set_flag(flag)
    assert isinstance(read(rig.run(2)), HopperReady)
    assert (pay(rig, 2), rig.tilts, rig.hopper.heard[Header.RESET]) == (Paid(1, 2), [], 0)


@pytest.mark.parametrize("registers", [1, 2, 3, 4])
def test_it_pays_again_after_a_power_cut_in_a_payout(make_rig, registers):
    rig = make_rig(HopperModel(registers=registers))
    begin(rig, 50)
    rig.hopper.power_cut()
    assert rig.until(OUTCOME) == Doubtful(1, settlement.MAY_HAVE_RESET)
    assert isinstance(read(rig), HopperReady)
    assert (pay(rig, 2), rig.hopper.orders) == (Paid(2, 2), [50, 2])


def test_a_jam_is_not_reset_however_long_its_batch_takes_to_reach_the_books(make_rig):
    rig = make_rig(HopperModel(count_survives=False))
    batch = begin(rig, 50)
    rig.hopper.jam()
    for _ in range(2):  # a full disk delays the question, and then loses the answer
        rig.restart(headroom=0).run(20).payer.settle(batch)
        assert rig.until(OUTCOME) == Paid(1, rig.hopper.paid)
        assert not rig.run(20).hopper.heard[Header.RESET]
    rig.hopper.unjam()
    assert rig.accept(None).run(3).tilts == []


def test_a_silent_hopper_is_unready_within_seconds(rig):
    rig.hopper.power_off()
    asked_at = rig.clock.now
    assert "not answering" in read(rig).text
    assert rig.clock.now - asked_at < 4


@pytest.mark.parametrize(
    ("upset", "text"),
    [
        ("power_off", hopper.WENT_SILENT),
        ("power_cut", settlement.MAY_HAVE_RESET),
        ("reset", settlement.MAY_HAVE_RESET),
        ("swap", settlement.SWAPPED),
    ],
)
@pytest.mark.parametrize("restart", [True, False])
def test_an_upset_payout_is_never_booked_as_paid(make_rig, upset, text, restart):
    rig = make_rig(HopperModel(count_survives=False))
    batch = begin(rig, 50)
    getattr(rig.hopper, upset)()
    if restart:
        rig.restart().payer.settle(batch)
    assert rig.run(15).of(OUTCOME) == [Doubtful(1, text)]
    assert rig.hopper.orders == [50]


def test_a_count_that_survives_settles_a_power_cut(make_rig):
    rig = make_rig(count_survives_power_cut=True)
    begin(rig, 50)
    rig.bus.power_cut()
    assert rig.until(OUTCOME) == Paid(1, rig.hopper.paid) != Paid(1, 50)


def test_a_count_wrongly_said_to_survive_is_out_of_range(make_rig):
    rig = make_rig(HopperModel(count_survives=False), count_survives_power_cut=True)
    rig.hopper.count = 300
    begin(rig, 50)
    rig.hopper.power_cut()
    assert rig.until(OUTCOME) == Doubtful(1, settlement.OUT_OF_RANGE)


@pytest.mark.parametrize(("serial", "count"), [(1, 0), (0, 1)])
def test_nothing_is_dispensed_if_the_hopper_changed_since_it_was_read(rig, serial, count):
    rig.payer.dispense(Batch(1, 5, rig.hopper.serial + serial, count))
    assert isinstance(rig.until(OUTCOME), Doubtful)
    assert rig.hopper.orders == []


def test_a_payout_that_never_ends_is_stopped_and_doubted(rig):
    rig.hopper.coins_per_second = 0.001
    assert (pay(rig, 5), rig.hopper.paying) == (Doubtful(1, hopper.STALLED), False)


def test_closing_stops_a_long_payout_and_settles_it(rig):
    begin(rig, 200)
    rig.host.close()
    assert rig.run(8).of(OUTCOME) == [Paid(1, rig.hopper.paid)] != [Paid(1, 200)]
    assert rig.host.finished


@pytest.mark.parametrize("checksum", Checksum)
def test_through_noise_lateness_and_kills_paid_is_what_fell(make_rig, checksum):
    rig, chance = make_rig(checksum=checksum, echo=False), random.Random(1)
    pay(rig, 1)

    def spoil(wire):
        rig.bus.delay += chance.random() < 0.01
        return bytes(chance.randrange(256) if chance.random() < 0.01 else byte for byte in wire)

    for _ in range(100):
        before, batch = rig.hopper.paid, rig.batch(chance.randint(1, 12))
        rig.line.inward = rig.line.outward = spoil
        rig.payer.dispense(batch)
        if chance.random() < 0.5:
            rig.run(chance.random() * 2).restart().payer.settle(batch)
        outcome = rig.until(OUTCOME)
        rig.run(3)
        assert outcome == Paid(batch.number, rig.hopper.paid - before) or (
            outcome == Doubtful(batch.number, hopper.WENT_SILENT)
        )
    assert len(rig.of(Doubtful)) < 5
