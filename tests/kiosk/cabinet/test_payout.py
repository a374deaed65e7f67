"""Cashing out through a hopper, on a real ledger. The tests speak for the hopper."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware import devices
from kiosk.buttons import Button
from kiosk.cabinet import coins_in
from kiosk.cabinet.inputs import (
    BatchDoubtful,
    BatchPaid,
    BookmarkMoved,
    HopperRead,
    HopperUnusable,
    Idle,
    Insert,
    Press,
    Start,
)
from kiosk.cabinet.outcome import DispenseBatch, ReadHopper, SettleBatch
from kiosk.cabinet.payout import MOST_BATCH_COINS
from kiosk.cabinet.step import step
from kiosk.errors import InputError
from kiosk.ledger.audit import Discrepancy, audit
from kiosk.money import CREDIT
from tests.rig import Cabinet, query, tamper

HOPPER = '[hopper]\nport = "bus"\ncredits_per_coin = 2\nmax_payout = 1200\n'
FREE = f"[cabinet]\nfree_play = true\n{HOPPER}"
READY = HopperRead(serial=77, count=1000)


@pytest.fixture
def cabinet(make_cabinet, tmp_path):
    return make_cabinet(HOPPER, data=tmp_path)


def books(cabinet):
    """Credits that are on the meter, paid by the hopper, booked for the attendant, and pending."""
    meters = audit(cabinet.data)["coin"]
    by_hand = sum(pay.amount for pay in meters.recent_pays)
    figures = meters.credits, meters.total("cash_out") - by_hand, by_hand, meters.total("pending")
    return tuple(figure / CREDIT for figure in figures)


def orders_after(cabinet, given):
    orders = step(cabinet.setup, cabinet.state, given, cabinet.rng).requests
    cabinet.give(given)
    return orders


def test_a_batch_is_pending_before_it_is_dispensed_and_paid_only_on_the_hoppers_count(cabinet):
    assert orders_after(cabinet.insert(10), Press(Button.CASH_OUT)) == (ReadHopper(),)
    assert books(cabinet) == (10, 0, 0, 0)
    [order] = orders_after(cabinet, READY)
    assert (type(order), order.batch.coins, order.batch.serial) == (DispenseBatch, 5, 77)
    assert books(cabinet) == (0, 0, 0, 10)
    assert (cabinet.shown["mode"], cabinet.shown["lit"]) == ("cash-out", [])
    assert orders_after(cabinet, BatchPaid(1, 5)) == ()
    assert books(cabinet) == (0, 10, 0, 0)
    assert cabinet.view.prompt == "Thank you for playing"
    assert cabinet.idle().shown["mode"] == "attract"


def test_change_smaller_than_a_coin_stays_on_the_meter_and_then_goes_to_the_attendant(cabinet):
    cabinet.insert(7).press("cash_out").give(READY).give(BatchPaid(1, 3))
    assert books(cabinet) == (1, 6, 0, 0)
    assert books(cabinet.press("deal", "cash_out")) == (0, 6, 1, 0)


def test_the_cabinet_and_the_driver_agree_on_the_largest_batch():
    assert MOST_BATCH_COINS == devices.MOST_BATCH_COINS


def test_over_255_coins_go_in_batches(cabinet):
    cabinet.insert(1200).press("cash_out")
    sizes = []
    while cabinet.state.paying:
        [order] = orders_after(cabinet, READY)
        sizes.append(order.batch.coins)
        cabinet.give(BatchPaid(order.batch.number, order.batch.coins))
    assert (sizes, books(cabinet)) == ([255, 255, 90], (0, 1200, 0, 0))


def test_more_than_the_most_goes_wholly_to_the_attendant(cabinet):
    assert orders_after(cabinet.insert(1201), Press(Button.CASH_OUT)) == ()
    assert books(cabinet) == (0, 0, 1201, 0)


@pytest.mark.parametrize("coins", [0, 100])
def test_what_an_empty_or_jammed_hopper_leaves_unpaid_goes_to_the_attendant(cabinet, coins):
    cabinet.insert(601).press("cash_out").give(READY).give(BatchPaid(1, coins))
    assert books(cabinet) == (0, 2 * coins, 601 - 2 * coins, 0)
    assert cabinet.view.prompt == "Please call the attendant"


def test_a_hopper_that_cannot_be_used_leaves_it_all_to_the_attendant(cabinet):
    assert books(cabinet.insert(9).press("cash_out").give(HopperUnusable())) == (0, 0, 9, 0)


def test_a_doubtful_batch_is_held_and_never_booked_as_paid(cabinet):
    cabinet.insert(600).press("cash_out").give(READY).give(BatchDoubtful(1, "It went silent."))
    assert books(cabinet) == (0, 0, 90, 510)
    assert "Payout No. 1 is held: 510 credits" in cabinet.idle().restart().view.receipt.notes
    assert query(cabinet.data, "SELECT text FROM log WHERE kind = 'held'") == [
        ("Payout 1, of 510 credits: It went silent.",)
    ]
    cabinet.insert(4).press("cash_out").give(READY).give(BatchPaid(2, 2))
    assert books(cabinet) == (0, 4, 90, 510)


def test_a_verdict_counts_once_and_only_for_its_own_batch(cabinet):
    cabinet.insert(10).press("cash_out").give(READY).give(READY).give(BatchPaid(2, 5))
    assert books(cabinet) == (0, 0, 0, 10)
    cabinet.give(BatchPaid(1, 5)).give(BatchPaid(1, 5)).give(BatchDoubtful(1, "Late."))
    assert books(cabinet) == (0, 10, 0, 0)


def test_a_restart_asks_what_was_paid_dispenses_nothing_and_returns_the_rest(cabinet):
    cabinet.insert(600).press("cash_out").give(READY).restart()
    assert [type(order) for order in orders_after(cabinet, Start())] == [SettleBatch]
    assert orders_after(cabinet, BatchPaid(1, 30)) == ()
    assert books(cabinet) == (540, 60, 0, 0)


def test_a_restart_before_the_batch_leaves_the_credits_on_the_meter(cabinet):
    cabinet.insert(10).press("cash_out").restart().give(READY)
    assert (cabinet.shown["mode"], books(cabinet)) == ("attract", (10, 0, 0, 0))


def test_an_open_batch_is_settled_in_the_coin_book_even_in_free_play(cabinet):
    cabinet.insert(10).press("cash_out").give(READY).restart(FREE).give(BatchPaid(1, 2))
    assert (cabinet.credits, books(cabinet)) == (100, (6, 4, 0, 0))


def test_a_coin_during_a_payout_is_credited_and_not_paid_out(cabinet):
    cabinet.insert(10).press("cash_out").insert(4).give(READY).insert(2)
    assert coins_in.credit_headroom(cabinet.setup, cabinet.state) == 0
    with pytest.raises(InputError, match="is being paid"):
        cabinet.open("blackjack")
    assert books(cabinet.give(BatchPaid(1, 5))) == (6, 10, 0, 0)


@pytest.mark.parametrize("toml", [HOPPER, FREE])
def test_a_bookmark_is_stored_with_its_credit(cabinet, toml):
    cabinet.restart(toml).give(Insert(CREDIT, "a", "01")).give(BookmarkMoved("b", "02")).give(
        BookmarkMoved("a", "03")
    )
    assert cabinet.restart(HOPPER).state.bookmarks == (("a", "03"), ("b", "02"))


def test_free_play_refuses_money(cabinet):
    assert coins_in.credit_headroom(cabinet.setup, cabinet.state) is None
    assert coins_in.credit_headroom(cabinet.restart(FREE).setup, cabinet.state) == 0


def test_verify_names_a_payout_whose_rows_were_changed(cabinet):
    cabinet.insert(10).press("cash_out").give(READY).give(BatchPaid(1, 5)).close()
    tamper(cabinet.data, "UPDATE money SET number = 2 WHERE meter = 'cash_out'")
    with pytest.raises(Discrepancy, match="money row 4, the rows of payout 2"):
        audit(cabinet.data)


@settings(max_examples=30)
@given(st.lists(st.integers(0, 11), min_size=20, max_size=50))
def test_whatever_the_hopper_says_and_whenever_the_power_fails_no_batch_is_sent_twice(choices):
    with TemporaryDirectory() as folder:
        cabinet, dispensed = Cabinet(HOPPER, data=Path(folder)), []
        for choice in choices:
            batch = cabinet.state.payout and cabinet.state.payout.batch
            number, coins = (batch.number, batch.coins) if batch else (1, 1)
            inputs = [
                *(Insert(5 * CREDIT, "slot"), Insert(600 * CREDIT, "slot"), Idle(), READY, READY),
                *(Press(Button.CASH_OUT), Press(Button.CASH_OUT), HopperUnusable()),
                *(
                    BatchPaid(number, coins),
                    BatchPaid(number, coins // 2),
                    BatchDoubtful(number, "?"),
                ),
            ]
            if choice == len(inputs):
                cabinet.restart()
                continue
            orders = orders_after(cabinet, inputs[choice])
            dispensed += [
                order.batch.number for order in orders if isinstance(order, DispenseBatch)
            ]
        cabinet.close()
        meters = audit(Path(folder))["coin"]
    assert dispensed == list(range(1, len(dispensed) + 1))
    assert meters.balance == meters.credits >= 0
    assert meters.total("pending") == cabinet.state.pending
