import pytest

from hardware.cctalk.codes import Header
from hardware.signals import Lost


def test_a_bill_is_money_only_once_it_is_stacked(bench):
    bench.bills.stack_seconds = 3
    assert bench.bills.insert(2)
    assert bench.run(2).credits == []
    assert bench.run(2).credits == [40]


def test_a_bill_that_no_longer_fits_is_returned(bench):
    assert bench.bills.insert(2)
    bench.accept(39)
    assert (bench.credits, bench.bills.returned) == ([], [2])
    assert (bench.bills.accepts(1), bench.bills.accepts(2)) == (True, False)


@pytest.mark.parametrize("fault", ["lose", "damage", "delay"])
def test_a_spoilt_answer_to_stacking_credits_once(bench, fault):
    bench.bus.only = Header.ROUTE_BILL
    setattr(bench.bus, fault, 2)
    assert bench.bills.insert(1)
    assert (bench.run(3).credits, bench.bills.taken) == ([20], [1])


@pytest.mark.parametrize("steps", range(0, 40, 2))
def test_a_kill_at_any_moment_neither_loses_nor_doubles_a_bill(bench, steps):
    assert bench.bills.insert(1)
    bench.run(steps * 0.02).restart(room=0).run(2)
    assert bench.credits == [20] * len(bench.bills.taken)
    assert bench.bills.taken + bench.bills.returned == [1]


def test_it_is_enabled_again_after_going_unpolled(bench):
    bench.clock.now += 6
    assert not bench.bills.accepts(1)
    assert bench.run(1).bills.accepts(1)


def test_a_missing_stacker_is_a_tilt_until_it_is_back(bench):
    bench.bills.log(0, 11)
    assert bench.run(0.5).tilts == ["Bill validator has no stacker. Put it back."]
    bench.bills.log(0, 12)
    assert bench.run(0.5).tilts == []


def test_closing_waits_for_a_bill_on_its_way_to_the_stacker(bench):
    bench.bills.stack_seconds = 2
    assert bench.bills.insert(1)
    bench.run(0.5).host.close()
    assert bench.run(5).credits == [20]


def test_a_stacked_bill_of_unknown_type_is_reported(bench):
    bench.bills.log(0, 21)
    assert "could not name" in bench.until(Lost).text
