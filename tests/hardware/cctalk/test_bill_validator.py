import pytest

from hardware.cctalk.codes import Header, Route
from hardware.signals import Fault, Lost


def test_a_bill_is_money_only_once_it_is_stacked(rig):
    rig.bills.stack_seconds = 3
    assert rig.bills.insert(2)
    assert rig.run(2).credits == []
    assert rig.run(2).credits == [40]


def test_a_bill_that_no_longer_fits_is_returned(rig):
    assert rig.bills.insert(2)
    rig.accept(39)
    assert (rig.credits, rig.bills.returned) == ([], [2])
    assert (rig.bills.accepts(1), rig.bills.accepts(2)) == (True, False)


@pytest.mark.parametrize("fault", ["lose", "damage", "delay"])
def test_a_spoilt_answer_to_stacking_credits_once(rig, fault):
    rig.bus.only = Header.ROUTE_BILL
    setattr(rig.bus, fault, 2)
    assert rig.bills.insert(1)
    assert (rig.run(3).credits, rig.bills.taken) == ([20], [1])


@pytest.mark.parametrize("steps", range(0, 40, 2))
def test_a_kill_at_any_moment_neither_loses_nor_doubles_a_bill(rig, steps):
    assert rig.bills.insert(1)
    rig.run(steps * 0.02).restart(headroom=0).run(2)
    assert rig.credits == [20] * len(rig.bills.taken)
    assert rig.bills.taken + rig.bills.returned == [1]


def test_it_is_enabled_again_after_going_unpolled(rig):
    rig.clock.now += 6
    assert not rig.bills.accepts(1)
    assert rig.run(1).bills.accepts(1)


def test_a_missing_stacker_is_a_tilt_until_it_is_back(rig):
    rig.bills.log(0, 11)
    assert rig.run(0.5).tilts == ["Bill validator has no stacker. Put it back."]
    rig.bills.log(0, 12)
    assert rig.run(0.5).tilts == []


def test_a_bill_that_will_not_stack_is_named_and_returned(rig):
    rig.bills.failing_routes = {Route.STACK}
    assert rig.bills.insert(1)
    assert "could not move a bill" in rig.run(1).tilts[0]
    assert (rig.bills.returned, rig.run(3).tilts) == ([1], [])
    rig.bills.failing_routes = set()
    assert rig.bills.insert(2)
    assert rig.run(2).credits == [40]


def test_a_bill_that_will_not_move_is_one_tilt_until_it_does(rig):
    rig.bills.failing_routes = {Route.STACK, Route.RETURN}
    assert rig.bills.insert(1)
    assert len(rig.run(9).tilts) == len(rig.of(Fault)) == 1
    rig.bills.failing_routes = set()
    assert (rig.run(3).tilts, rig.bills.returned, rig.credits) == ([], [1], [])


def test_a_failed_route_does_not_hide_its_cause(rig):
    assert rig.bills.insert(1)
    rig.bills.jam()
    assert rig.run(3).tilts == ["Bill validator is jammed. Clear the bill path."]
    assert rig.bills.returned == [1]


def test_closing_waits_for_a_bill_on_its_way_to_the_stacker(rig):
    rig.bills.stack_seconds = 2
    assert rig.bills.insert(1)
    rig.run(0.5).host.close()
    assert rig.run(5).credits == [20]


def test_a_stacked_bill_of_unknown_type_is_reported(rig):
    rig.bills.log(0, 21)
    assert "of unknown value" in rig.until(Lost).text
