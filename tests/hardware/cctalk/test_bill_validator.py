import pytest

from hardware.cctalk.codes import Header, Route
from hardware.signals import Fault, Lost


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
    bench.run(steps * 0.02).restart(headroom=0).run(2)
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


def test_a_bill_that_will_not_stack_is_named_and_returned(bench):
    bench.bills.failing_routes = {Route.STACK}
    assert bench.bills.insert(1)
    assert "could not move a bill" in bench.run(1).tilts[0]
    assert (bench.bills.returned, bench.run(3).tilts) == ([1], [])
    bench.bills.failing_routes = set()
    assert bench.bills.insert(2)
    assert bench.run(2).credits == [40]


def test_a_bill_that_will_not_move_is_one_tilt_until_it_does(bench):
    bench.bills.failing_routes = {Route.STACK, Route.RETURN}
    assert bench.bills.insert(1)
    assert len(bench.run(9).tilts) == len(bench.of(Fault)) == 1
    bench.bills.failing_routes = set()
    assert (bench.run(3).tilts, bench.bills.returned, bench.credits) == ([], [1], [])


def test_a_failed_route_does_not_hide_its_cause(bench):
    assert bench.bills.insert(1)
    bench.bills.jam()
    assert bench.run(3).tilts == ["Bill validator is jammed. Clear the bill path."]
    assert bench.bills.returned == [1]


def test_closing_waits_for_a_bill_on_its_way_to_the_stacker(bench):
    bench.bills.stack_seconds = 2
    assert bench.bills.insert(1)
    bench.run(0.5).host.close()
    assert bench.run(5).credits == [20]


def test_a_stacked_bill_of_unknown_type_is_reported(bench):
    bench.bills.log(0, 21)
    assert "could not name" in bench.until(Lost).text
