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
    (3, 2): "wants a PIN",
    (3, 3): "Check dispense",
}


def read(bench):
    bench.payer.read()
    return bench.until(HopperReady | HopperUnready)


def pay(bench, coins):
    bench.payer.dispense(bench.batch(coins))
    return bench.until(OUTCOME)


def begin(bench, coins):
    bench.payer.dispense(batch := bench.batch(coins))
    bench.until(Paying)
    return batch


@pytest.mark.parametrize("form", DispenseForm)
@pytest.mark.parametrize("quirks", [True, False])
def test_every_form_pays_and_counts_the_coins_out(make_bench, form, quirks):
    model = HopperModel(form, any_key=quirks, counts_refusals=quirks, bare_ack=quirks)
    bench = make_bench(model, Checksum.CRC if quirks else Checksum.SUM, dispense=form)
    bench.hopper.count = 2**24 - 4
    bench.hopper.near_wrap()
    assert read(bench) == HopperReady(bench.hopper.serial, 2**24 - 4)
    assert [pay(bench, 10), pay(bench, 255)] == [Paid(1, 10), Paid(2, 255)]
    counted = [signal.paid for signal in bench.of(Paying) if signal.number == 1]
    assert counted == sorted(set(counted)) and len(counted) > 2 and counted[-1] == 10
    assert bench.hopper.paid == 265


@pytest.mark.parametrize("counts_refusals", [True, False])
def test_a_refusal_pays_nothing_and_names_the_setting(make_bench, counts_refusals):
    bench = make_bench(HopperModel(DispenseForm.KEY, counts_refusals=counts_refusals))
    assert pay(bench, 5) == Paid(1, 0)
    assert "Check dispense" in bench.run(3).tilts[0]
    assert "Check dispense" in bench.run(20).tilts[0]  # though a reset has cleared the flag


@pytest.mark.parametrize("fault", ["lose", "damage", "delay"])
def test_a_spoilt_reply_never_brings_a_second_order(bench, fault):
    bench.bus.only = Header.DISPENSE
    setattr(bench.bus, fault, 1)
    assert (pay(bench, 3), bench.hopper.orders) == (Paid(1, 3), [3])


def test_an_order_that_never_arrived_is_settled_as_nothing_paid(bench):
    bench.line.outward = lambda wire: b"" if wire[3] == Header.DISPENSE else wire
    assert (pay(bench, 3), bench.hopper.paid) == (Paid(1, 0), 0)


def test_a_batch_is_never_dispensed_twice_nor_after_settling(bench):
    bench.hopper.refill(0)
    first, second = bench.batch(3), bench.batch(4)
    bench.payer.dispense(first)
    bench.payer.dispense(first)
    bench.payer.settle(second)
    bench.payer.dispense(second)
    assert bench.run(20).hopper.orders == [3]


def test_an_empty_hopper_pays_short_and_tilts_until_refilled(bench):
    bench.hopper.refill(4)
    assert pay(bench, 10) == Paid(1, 4)
    assert bench.run(9).tilts == ["Hopper is empty. Refill it."]
    bench.hopper.refill(100)
    assert bench.run(2).tilts == []


def test_without_a_level_sensor_the_next_payout_clears_empty(bench):
    bench.hopper.lacks = {Header.HOPPER_LEVEL}
    bench.hopper.refill(0)
    assert pay(bench, 2) == Paid(1, 0)
    bench.hopper.refill(100)
    assert bench.run(3).tilts and isinstance(read(bench), HopperReady)
    assert (pay(bench, 2), bench.tilts) == (Paid(2, 2), [])


def test_a_jam_pays_short_and_clears_itself(bench):
    begin(bench, 50)
    bench.hopper.jam()
    assert bench.until(OUTCOME) == Paid(1, bench.hopper.paid) != Paid(1, 50)
    assert "jammed" in read(bench).text
    assert "jammed" in bench.run(20).tilts[0]
    bench.hopper.unjam()
    assert bench.run(10).tilts == []
    assert pay(bench, 2) == Paid(2, 2)


@pytest.mark.parametrize(("flag", "words"), LATCHING.items())
def test_each_latched_fault_is_named_and_reset_once_its_batch_is_settled(bench, flag, words):
    begin(bench, 50)
    bench.hopper.set_flag(flag)
    assert bench.until(OUTCOME) == Paid(1, bench.hopper.paid) != Paid(1, 50)
    assert words in bench.tilts[0] and not bench.hopper.heard[Header.RESET]
    assert bench.run(8).tilts == []
    assert (pay(bench, 2), bench.hopper.orders) == (Paid(2, 2), [50, 2])


@pytest.mark.parametrize("flag", LATCHING)
def test_a_latched_hopper_is_reset_before_it_is_called_ready(bench, flag):
    bench.accept(0).hopper.set_flag(flag)
    assert isinstance(read(bench), HopperReady)
    assert pay(bench, 2) == Paid(1, 2)


@pytest.mark.parametrize("flag", [(1, 2), (1, 6), (2, 2), (3, 4), (3, 7)])
def test_a_flag_that_only_informs_brings_no_message_and_no_reset(bench, flag):
    bench.hopper.set_flag(flag)
    assert isinstance(read(bench.run(2)), HopperReady)
    assert (pay(bench, 2), bench.tilts, bench.hopper.heard[Header.RESET]) == (Paid(1, 2), [], 0)


@pytest.mark.parametrize("registers", [1, 2, 3, 4])
def test_it_pays_again_after_a_power_cut_in_a_payout(make_bench, registers):
    bench = make_bench(HopperModel(registers=registers))
    begin(bench, 50)
    bench.hopper.power_cut()
    assert bench.until(OUTCOME) == Doubtful(1, settlement.MAY_HAVE_RESET)
    assert isinstance(read(bench), HopperReady)
    assert (pay(bench, 2), bench.hopper.orders) == (Paid(2, 2), [50, 2])


def test_a_jam_is_not_reset_however_long_its_batch_takes_to_reach_the_books(make_bench):
    bench = make_bench(HopperModel(count_survives=False))
    batch = begin(bench, 50)
    bench.hopper.jam()
    for _ in range(2):  # a full disk delays the question, and then loses the answer
        bench.restart(headroom=0).run(20).payer.settle(batch)
        assert bench.until(OUTCOME) == Paid(1, bench.hopper.paid)
        assert not bench.run(20).hopper.heard[Header.RESET]
    bench.hopper.unjam()
    assert bench.accept(None).run(3).tilts == []


def test_a_silent_hopper_is_unready_within_seconds(bench):
    bench.hopper.power_off()
    asked_at = bench.clock.now
    assert "not answering" in read(bench).text
    assert bench.clock.now - asked_at < 4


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
def test_an_upset_payout_is_never_booked_as_paid(make_bench, upset, text, restart):
    bench = make_bench(HopperModel(count_survives=False))
    batch = begin(bench, 50)
    getattr(bench.hopper, upset)()
    if restart:
        bench.restart().payer.settle(batch)
    assert bench.run(15).of(OUTCOME) == [Doubtful(1, text)]
    assert bench.hopper.orders == [50]


def test_a_count_that_survives_settles_a_power_cut(make_bench):
    bench = make_bench(count_survives_power_cut=True)
    begin(bench, 50)
    bench.bus.power_cut()
    assert bench.until(OUTCOME) == Paid(1, bench.hopper.paid) != Paid(1, 50)


def test_a_count_wrongly_said_to_survive_is_out_of_range(make_bench):
    bench = make_bench(HopperModel(count_survives=False), count_survives_power_cut=True)
    bench.hopper.count = 300
    begin(bench, 50)
    bench.hopper.power_cut()
    assert bench.until(OUTCOME) == Doubtful(1, settlement.OUT_OF_RANGE)


@pytest.mark.parametrize(("serial", "count"), [(1, 0), (0, 1)])
def test_nothing_is_dispensed_if_the_hopper_changed_since_it_was_read(bench, serial, count):
    bench.payer.dispense(Batch(1, 5, bench.hopper.serial + serial, count))
    assert isinstance(bench.until(OUTCOME), Doubtful)
    assert bench.hopper.orders == []


def test_a_payout_that_never_ends_is_stopped_and_doubted(bench):
    bench.hopper.coins_per_second = 0.001
    assert (pay(bench, 5), bench.hopper.paying) == (Doubtful(1, hopper.STALLED), False)


def test_closing_stops_a_long_payout_and_settles_it(bench):
    begin(bench, 200)
    bench.host.close()
    assert bench.run(8).of(OUTCOME) == [Paid(1, bench.hopper.paid)] != [Paid(1, 200)]
    assert bench.host.finished


@pytest.mark.parametrize("checksum", Checksum)
def test_through_noise_lateness_and_kills_paid_is_what_fell(make_bench, checksum):
    bench, chance = make_bench(checksum=checksum, echo=False), random.Random(1)
    pay(bench, 1)

    def spoil(wire):
        bench.bus.delay += chance.random() < 0.01
        return bytes(chance.randrange(256) if chance.random() < 0.01 else byte for byte in wire)

    for _ in range(100):
        before, batch = bench.hopper.paid, bench.batch(chance.randint(1, 12))
        bench.line.inward = bench.line.outward = spoil
        bench.payer.dispense(batch)
        if chance.random() < 0.5:
            bench.run(chance.random() * 2).restart().payer.settle(batch)
        outcome = bench.until(OUTCOME)
        bench.run(3)
        assert outcome == Paid(batch.number, bench.hopper.paid - before) or (
            outcome == Doubtful(batch.number, hopper.WENT_SILENT)
        )
    assert len(bench.of(Doubtful)) < 5
