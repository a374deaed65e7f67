import math

import pytest

from hardware.signals import Coin
from kiosk.ledger.audit import audit
from kiosk.money import CREDIT
from tests.rig import query

DOLLARS = '[cabinet]\ncurrency = "$"\ncredit_value = "0.25"\n'


def test_an_attendant_pay_waits_until_it_is_cleared(make_operator):
    operator = make_operator(DOLLARS).insert(10).press("cash_out").restart().go()
    assert operator.rows["Pays and cash"] == ("1 waiting",)
    operator.go("Pays and cash", "Attendant pay No. 1")
    assert operator.page.text[0] == "Hand the player 10 credits ($2.50)."
    operator.press("hold5", "deal")  # a double tap
    assert operator.meters.owed
    operator.key("Paid", "Back")
    assert (operator.rows["Pays and cash"], audit(operator.data)["coin"].owed) == (("",), ())


def test_service_credits_are_booked_apart_from_cash(operator):
    operator.go("Pays and cash", "Service credits").key("More 1", "Step", "More 10", "Add")
    meters = audit(operator.data)["coin"]
    assert (meters.credits, meters.total("service_in"), meters.total("coin_in")) == (1100, 1100, 0)


def test_a_collection_starts_the_period_again(make_operator):
    operator = make_operator(DOLLARS).insert(8).go("Pays and cash", "Collection").key("Collect")
    operator.press("service").insert(2).go("Meters", "Totals")
    assert operator.rows["Coin in"] == ("2 ($0.50)", "10 ($2.50)")


def test_a_collection_lists_the_box_and_keeps_the_difference(make_operator):
    operator = make_operator(DOLLARS).insert(4).insert(4).give(Coin("bill validator", 20))
    operator.go("Pays and cash", "Collection")
    assert operator.page.text[0] == "The cash box should hold 28 credits ($7.00)."
    assert operator.rows == {"Coins of $1.00": ("2", "$2.00"), "Bills of $5.00": ("1", "$5.00")}
    assert operator.key("Count", "Less 1").page.figure.text == "$6.00"
    assert operator.key("Next").page.text[2] == "The box is short by 4 credits ($1.00)."
    operator.key("Collect").go("Collection").key("Collect").go("Past collections")
    assert [row.cells[1:] for row in operator.page.rows] == [
        ("$0.00", "Not counted", ""),
        ("$7.00", "$6.00", "-$1.00"),
    ]
    assert (operator.untranslated(), audit(operator.data)["coin"].cash_box) == (set(), 0)


@pytest.mark.parametrize(
    ("value", "step", "over"),
    [("0.3", "0.01", "$0.01"), ("0.0333", "0.01", "$0.01"), ("5", "0.1", "$0.10")],
)
def test_the_smallest_difference_in_money_is_kept(make_operator, value, step, over):
    operator = make_operator(DOLLARS.replace("0.25", value)).insert(7)
    operator.go("Pays and cash", "Collection").key("Count", "Next")
    assert operator.page.text[2] == "The count is right."
    operator.key("Change", "Step", "Step", "Step", f"More {step}", "Next", "Collect")
    assert operator.go("Past collections").page.rows[0].cells[3] == f"+{over}"


def test_every_kind_of_coin_can_be_paged_to(operator):
    operator.give(*(Coin("coin acceptor", value) for value in range(1, 10)))
    operator.go("Pays and cash", "Collection").key("Next")
    assert operator.rows == {"Coins of 9 credits": ("1", "9")}


def test_a_coin_that_arrives_during_a_collection_is_shown_before_it_is_recorded(operator):
    operator.insert(5).go("Pays and cash", "Collection").insert(2).key("Collect")
    assert operator.page.text[0] == "The cash box should hold 7 credits."
    operator.key("Count", "Next").insert(1).key("Collect").press("hold4")
    assert operator.meters.collected_at is None
    assert operator.key("Count").page.figure.text == "7 credits"
    operator.key("More 1", "Next", "Collect")
    assert query(operator.data, "SELECT expected, counted FROM cash_counts") == [(800, 800)]


def test_a_refill_is_counted_in_coins(make_operator, coin_bus):
    operator = make_operator(coin_bus[1]).go("Pays and cash", "Hopper refill")
    assert operator.key("Step", "More 10", "Record").meters.refilled == 20 * CREDIT


@pytest.mark.parametrize(("answer", "credits", "owed"), [("To meter", 17, 0), ("By hand", 0, 17)])
def test_a_held_payout_is_settled_from_a_count(make_operator, coin_bus, answer, credits, owed):
    bus, toml = coin_bus
    bus.hopper.coins_per_second = 0.001
    operator = make_operator(toml).insert(20).press("cash_out").until(lambda: bus.hopper.paying)
    bus.power_cut()
    operator.until(lambda: operator.view.lit).go("Pays and cash", "Held payout No. 1")
    operator.key("More 1", "More 1", "More 1", "Next", answer)
    assert operator.untranslated() == set()
    meters = audit(operator.data)["coin"]
    assert (meters.credits, meters.owed_total) == (credits * CREDIT, owed * CREDIT)
    assert (meters.held_payouts, meters.total("pending")) == ((), 0)


def test_returns_are_set_against_the_odds_of_the_bets_that_were_made(operator):
    operator.insert(20).stack("Ks Kd Kc 4h 9s  2d 7c").press("max_bet", "hold1", "hold2", "hold3")
    operator.press("draw").stack("2c 3c 4c 5c 6c  2d 4h 7s 9d Jc").press("deal", "draw")
    [band] = operator.go("Meters", "Returns, lifetime").page.figure.spreads
    assert (band.label, band.actual, band.low) == ("Jacks or Better", 1.5, 0)
    assert band.exact == pytest.approx(0.995439, abs=1e-6)
    assert band.high == pytest.approx(0.995439 + 1.96 * math.sqrt(19.51468 / 2), abs=1e-4)
    operator.key("Back").go("By game, lifetime")
    assert operator.rows == {"Jacks or Better": ("2", "10", "15", "-5")}
