"""The driver against the emulator, on a simulated clock."""

from itertools import product

import pytest

from benchmarks.bill_line import NAME, BillLine
from hardware.ebds import frames
from hardware.ebds.frames import BillReport, BillStatus
from hardware.signals import Bookmark, Fault, Mended

FIVE, TEN = 550, 1000
DOUBT = "Bill validator may have stacked a bill worth 5.5 credits, which was not credited."
IDLE = BillStatus.IDLING | BillStatus.HAS_CASSETTE
TURNS_A_BILL = 12


def started():
    line = BillLine({1: FIVE, 2: TEN})
    line.run(1)
    return line


@pytest.fixture
def line():
    return started()


def run_until(line, holds):
    for _ in range(200):
        if holds():
            return
        line.run(0.1)
    raise AssertionError("it never happened")


def faults(line):
    return [getattr(s, "text", "mended") for s in line.saved if isinstance(s, Fault | Mended)]


def forge(line, report, times):
    for _ in range(times):
        line.save()
        line.driver.hear(frames.encode_reply(line.driver.say()[2] & 1, report))
    line.save()


@pytest.mark.parametrize("repeats", [True, False])
def test_each_bill_is_credited_once_and_only_when_stacked(line, repeats):
    line.device.repeats = repeats
    for count, code in enumerate((1, 1, 2)):
        assert line.device.insert(code)
        run_until(line, lambda count=count: len(line.credited) > count)
        assert len(line.device.taken) == count + 1
        line.run(1)
    assert line.credited == [FIVE, FIVE, TEN] and not line.losses


def test_only_listed_bills_that_fit_are_let_in(line):
    line.driver.accept_amount(TEN - 1)
    line.run(0.3)
    assert [line.device.insert(code) for code in (3, 2, 1)] == [False, False, True]


def test_a_bill_that_no_longer_fits_goes_back(line):
    line.device.insert(2)
    line.driver.accept_amount(TEN - 1)
    line.run(2)
    assert (line.device.returned, line.saved) == ([2], [])


def test_a_bill_that_cannot_be_written_down_goes_back(line):
    line.disk_works = False
    line.device.insert(1)
    line.run(4)
    line.disk_works = True
    line.run(1)
    assert (line.device.returned, line.credited, line.losses) == ([1], [], [])


def test_a_bill_being_stacked_as_the_disk_fails_is_still_passed_on(line):
    line.device.insert(1)
    line.run(0.3)
    line.disk_works = False
    line.run(10)
    line.disk_works = True
    line.save()
    assert line.device.taken == [1] and line.credited == [FIVE]


def test_while_learning_an_unlisted_bill_is_named_and_not_credited(line):
    learnt = []
    line.driver.learn(learnt.append)
    line.run(0.3)
    assert line.device.insert(5)
    line.run(2)
    assert (learnt, line.device.taken, line.credited, line.losses) == ([5], [5], [], [])


def interrupted(turns, moment, host, device):
    """A bill, then a cut so many polls later: before the reply, before the commit, or after it."""
    line = started()
    line.device.insert(1)
    line.run(turns / 10)
    line.save()
    reply = line.poll()
    if moment != "unheard":
        line.driver.hear(reply)
    if moment == "saved":
        line.save()
    if device:
        line.device.power_cut()
    if host:
        line.restart()
    return line


CUTS = list(product(range(TURNS_A_BILL), ("unheard", "unsaved", "saved")))


@pytest.mark.parametrize("seconds_down", [0, 60])
def test_killing_the_host_at_any_moment_neither_loses_nor_doubles_a_bill(seconds_down):
    credited = 0
    for turns, moment in CUTS:
        line = interrupted(turns, moment, host=True, device=False)
        line.clock.now += seconds_down
        line.run(0.3)
        line.restart()
        line.run(3)
        assert line.credited == [FIVE] * len(line.device.taken), (turns, moment)
        assert not line.losses and len(line.device.taken + line.device.returned) == 1
        credited += len(line.credited)
    assert credited > len(CUTS) / 2


@pytest.mark.parametrize("host", [True, False])
def test_cutting_the_devices_power_at_any_moment_credits_a_bill_or_names_its_amount(host):
    outcomes = set()
    for turns, moment in CUTS:
        line = interrupted(turns, moment, host, device=True)
        line.run(3)
        assert line.device.taken == [1]
        outcomes.add((*line.credited, *line.losses))
    assert outcomes == {(FIVE,), (DOUBT,)}


@pytest.mark.parametrize("mishap", ["lose", "damage", "delay"])
def test_spoilt_replies_at_any_moment_change_nothing(mishap):
    for turns, count in product(range(TURNS_A_BILL), (1, 2, 7)):
        line = started()
        line.device.insert(1)
        line.run(turns / 10)
        setattr(line.device, mishap, count)
        line.run(3)
        assert (line.credited, line.losses) == ([FIVE], []), (turns, count)


def test_one_false_reply_with_a_good_check_is_not_money(line):
    line.device.insert(1)
    line.run(0.2)
    line.driver.accept_amount(0)
    forge(line, BillReport(IDLE | BillStatus.STACKED, 1), times=1)
    line.run(2)
    assert (line.device.returned, line.credited, line.losses) == ([1], [], [])


@pytest.mark.parametrize(
    ("report", "losses"),
    [
        (BillReport(IDLE | BillStatus.STACKED | BillStatus.RETURNED, 1), []),
        (BillReport(IDLE | BillStatus.STACKED, 2), [DOUBT]),
        (BillReport(IDLE | BillStatus.CHEATED), [DOUBT]),
    ],
)
def test_no_other_end_to_a_bill_is_money(line, report, losses):
    line.device.insert(1)
    line.run(0.3)
    forge(line, report, times=5)
    assert (line.credited, line.losses) == ([], losses)


def test_a_bill_stacked_unasked_is_reported_once(line):
    forge(line, BillReport(IDLE | BillStatus.STACKED, 1), times=5)
    assert (line.credited, line.losses) == ([], [DOUBT])


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (BillStatus.JAMMED, "is jammed"),
        (BillStatus.HAS_CASSETTE, "has no stacker"),
        (BillStatus.FULL, "has a full stacker"),
        (BillStatus.FAILURE, "reports a failure"),
        (BillStatus.CHEATED, "has been tampered with"),
    ],
)
def test_a_fault_is_shown_and_refuses_bills_until_it_clears(line, fault, words):
    line.device.fail(fault)
    line.run(1)
    assert not line.device.insert(1)
    line.device.mend()
    line.run(6)
    shown, cleared = faults(line)
    assert words in shown and cleared == "mended" and line.device.insert(1)


def test_silence_is_a_fault_that_clears(line):
    line.device.power_off()
    line.run(3)
    line.device.power_on()
    line.run(1)
    shown, cleared = faults(line)
    assert "is not answering" in shown and cleared == "mended" and line.device.insert(1)


def test_a_long_jam_does_not_wear_the_disk_and_its_bill_is_credited(line):
    line.device.insert(1)
    line.run(0.4)
    line.device.fail(BillStatus.JAMMED)
    line.run(60)
    line.device.mend()
    line.run(1)
    assert line.credited == [FIVE]
    assert sum(isinstance(signal, Bookmark) for signal in line.saved) <= 101


def test_a_bill_that_stays_in_escrow_is_a_fault_and_is_sent_back(line):
    for _ in range(105):
        forge(line, BillReport(BillStatus.ESCROWED | BillStatus.HAS_CASSETTE, 1), times=1)
        line.clock.now += 0.1
    assert "could not move a bill" in faults(line)[-1]
    assert line.driver.say()[4] == frames.ESCROW_MODE | frames.EscrowOrder.RETURN


def test_closing_at_any_moment_finishes_the_bill_and_shuts_the_slot():
    for turns in range(TURNS_A_BILL):
        line = started()
        line.device.insert(1)
        line.run(turns / 10)
        line.driver.closing, line.disk_works = True, False
        while poll := line.driver.say():
            line.driver.hear(line.device.feed(poll))
            line.clock.now += 0.1
        line.clock.now += 1
        assert not line.device.insert(1)
        line.disk_works = True
        line.save()
        assert line.credited == [FIVE] * len(line.device.taken)
        assert len(line.device.taken + line.device.returned) == 1


def test_a_bookmark_that_makes_no_sense_opens_no_bill(line):
    line.bookmarks[NAME] = "1 9 zero"
    line.restart()
    forge(line, BillReport(IDLE | BillStatus.STACKED, 1), times=3)
    assert line.saved == []
