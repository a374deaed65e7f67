"""The hopper's level, with the real drivers on an emulated bus."""

import pytest

from hardware.cctalk.emulator.commands import CcTalkEmulator
from hardware.signals import Coin
from kiosk.ledger.audit import audit
from kiosk.loop.recorded_cabinet import HOPPER_LOW
from tests.rig import query


@pytest.fixture
def operator(make_operator, coin_bus):
    toml = coin_bus[1].replace("2 = 5 }", "2 = 2, 3 = 0.5 }\nhopper_path = 4")
    return make_operator(toml + "warn_below = 10\n")


def counted_ten(operator):
    operator.go("Pays and cash", "Hopper level").key("Step", "More 10", "Record")
    assert operator.rows["Hopper level"] == ("10 coins",)
    return operator.press("service")


def test_the_sorters_path_says_where_a_coin_went(operator, coin_bus):
    operator.until(lambda: coin_bus[0].coins.accepts(2))
    for words in ("2  4", "3"):
        CcTalkEmulator(coin_bus[0]).obey(None, "coin", words)
    meters = audit(operator.until(lambda: operator.view.credits == 250).data)["coin"]
    assert (meters.hopper_level, meters.cash_box) == (200, 50)
    assert operator.view.faults == ()  # nobody has said what it held before


def test_a_low_hopper_is_shown_and_logged_once_and_stops_nothing(operator, coin_bus):
    bus, logged = coin_bus[0], "SELECT kind FROM log WHERE source = 'hopper level'"
    assert counted_ten(operator).view.faults == ()
    operator.insert(2).press("cash_out").until(lambda: operator.view.faults)
    assert operator.restart().view.faults == (HOPPER_LOW,)
    operator.until(lambda: bus.coins.accepts(1)).insert(2).press("cash_out")
    operator.until(lambda: operator.meters.hopper_level == 1600)
    assert operator.insert(1).press("deal").view.in_round
    assert query(operator.data, logged) == [("fault",)]
    operator.go("Pays and cash", "Hopper refill").key("More 1", "More 1", "Record")
    assert (operator.view.faults, query(operator.data, logged)) == ((), [("fault",), ("mended",)])


def test_a_test_leaves_the_level_and_running_empty_ends_it(operator, coin_bus):
    coin_bus[0].hopper.refill(2)
    counted_ten(operator).go("Tests", "Hopper").key("Pay 1").until(lambda: operator.keys)
    assert operator.meters.hopper_level == 2000
    operator.press("service").insert(6).press("cash_out").until(lambda: operator.meters.owed)
    assert audit(operator.data)["coin"].hopper_level == 0


def test_a_coin_that_reaches_the_hopper_during_a_count_is_not_lost(operator):
    operator.go("Pays and cash", "Hopper level").key("More 1")
    operator.give(Coin("coin acceptor", 2, to_hopper=True)).key("Record")
    assert "just come in" in operator.page.message
    assert operator.key("More 1", "Record").meters.hopper_level == 400
