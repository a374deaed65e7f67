"""The cash box and the hopper's level, in new ledgers and old."""

import pytest

from kiosk.cabinet.inputs import (
    BatchDoubtful,
    BatchPaid,
    Collect,
    HopperRead,
    Insert,
    Refill,
    ResolveHeld,
    ServiceCredit,
    SetHopperLevel,
)
from kiosk.errors import InputError
from kiosk.ledger import cash_box
from kiosk.ledger.audit import Discrepancy, audit
from kiosk.ledger.cash_box import CashBox, Denomination
from kiosk.ledger.unsaved_coins import UnsavedCoins
from tests.kiosk.ledger.test_old_ledgers import FIXTURES, load
from tests.rig import FREE_PLAY, box_in, query, tamper

HOPPER = '[hopper]\nport = "bus"\n'
HALF, BILL = Insert(50, "coin acceptor 2"), Insert(500, "bill validator #7 at 40")
SORTED = Insert(100, "coin acceptor", to_hopper=True)
AS_AN_EARLIER_RELEASE = (
    "UPDATE money SET destination = NULL; DELETE FROM meters WHERE meter LIKE '%s of %'"
)


@pytest.fixture
def cabinet(make_cabinet, tmp_path):
    return make_cabinet(HOPPER, data=tmp_path)


def level(cabinet):
    return audit(cabinet.data)["coin"].hopper_level / 100


def paying(cabinet, credits):
    cabinet.give(ServiceCredit(100 * credits)).restart(game="blackjack")
    return cabinet.press("cash_out").give(HopperRead(7, 0))


def test_the_box_holds_only_real_money_that_went_to_it(cabinet, tmp_path):
    cabinet.give(BILL).give(Collect()).insert(9).give(ServiceCredit(300)).give(SORTED)
    cabinet.give(BILL).give(HALF).insert(5, "slot").give(Insert(0, "slot"))
    cabinet.restart(FREE_PLAY).give(HALF)
    listed = Denomination("coin", 50, 2), Denomination("coin", 500, 1), Denomination("bill", 500, 1)
    assert box_in(tmp_path) == CashBox(1100, listed)
    assert (audit(tmp_path)["coin"].cash_box, level(cabinet.give(Collect(1)))) == (1100, 1)
    assert box_in(tmp_path) == CashBox()


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_ledger_in_mid_period_lists_its_coins(make_cabinet, tmp_path, version):
    load(FIXTURES / f"ledger-{version}" / "blackjack.sql", tmp_path)
    assert box_in(tmp_path) == CashBox(1000, (Denomination("coin", 1000, 1),))
    cabinet = make_cabinet(data=tmp_path).insert(10, "acceptor")
    assert box_in(tmp_path) == CashBox(2000, (Denomination("coin", 1000, 2),))
    assert audit(cabinet.give(Collect(1900)).data)["coin"].cash_box == 0
    assert query(tmp_path, "SELECT expected, counted FROM cash_counts") == [(2000, 1900)]


def test_old_coins_past_those_that_are_read_are_still_in_the_total(cabinet, monkeypatch):
    monkeypatch.setattr(cash_box, "MOST_OLD_ROWS", 2)
    cabinet.give(HALF).give(HALF).give(BILL).close()
    tamper(cabinet.data, AS_AN_EARLIER_RELEASE)
    box = box_in(cabinet.restart().give(HALF).data)
    assert (box, box.unlisted) == (CashBox(650, (Denomination("coin", 50, 3),)), 500)
    audit(cabinet.give(Collect(650)).data)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("UPDATE cash_counts SET expected = 500", "collection at log row 1"),
        ("UPDATE cash_counts SET counted = 550", "collection at log row 1"),
        ("UPDATE cash_counts SET coins = '[]'", "collection at log row 1"),
        ("UPDATE cash_counts SET coins = replace(coins, ':1}', ':2}')", "collection at log row 1"),
        ("DELETE FROM cash_counts", "collection at log row 1"),
        ("INSERT INTO cash_counts VALUES (2, 0, 0, '[]')", "log row 2 has a cash count"),
        ("UPDATE meters SET since = 50 WHERE meter = 'coins of 0.5'", "coins of 0.5 meter since"),
        ("UPDATE money SET destination = NULL WHERE amount = 100", "to_hopper meter reads 1"),
        ("UPDATE log SET figure = 0 WHERE id = 2", "hopper_corrected meter reads 8"),
    ],
)
def test_verify_proves_the_counts(cabinet, change, complaint):
    cabinet.give(HALF).give(BILL).give(SORTED).give(Collect(500)).give(SetHopperLevel(900)).close()
    audit(cabinet.data)
    tamper(cabinet.data, change)
    with pytest.raises(Discrepancy, match=complaint):
        audit(cabinet.data)


@pytest.mark.parametrize("action", [Collect, SetHopperLevel])
@pytest.mark.parametrize("amount", [-1, 10**30])
def test_an_impossible_count_is_refused(cabinet, action, amount):
    with pytest.raises(InputError, match="A count must be from 0"):
        cabinet.give(action(amount))


def test_the_level_is_refills_and_sorted_coins_less_coins_paid(cabinet):
    cabinet.give(Refill(5000)).give(SORTED).give(Collect())
    assert level(paying(cabinet, 9).give(BatchPaid(1, 4))) == 47  # the rest was paid by hand
    assert level(cabinet.give(SetHopperLevel(2000)).give(SORTED)) == 21


@pytest.mark.parametrize("coins_in", [Refill(100), SORTED, SetHopperLevel(100)])
def test_coins_that_nobody_recorded_leave_no_debt(cabinet, coins_in):
    paying(cabinet, 30).give(BatchPaid(1, 30))
    assert (level(cabinet), cabinet.ledger.hopper_level()) == (0, None)
    assert level(cabinet.give(coins_in)) == 1


@pytest.mark.parametrize(("paid", "left"), [(4, 0), (9, 41)])
def test_only_a_short_payout_shows_that_it_is_empty(cabinet, paid, left):
    paying(cabinet.give(Refill(5000)), 9).give(BatchPaid(1, paid, ran_empty=True))
    assert level(cabinet) == left


def test_a_held_payout_comes_off_once_when_it_is_settled(cabinet):
    paying(cabinet.give(Refill(5000)), 9)
    with pytest.raises(InputError, match="under way"):
        cabinet.give(SetHopperLevel(4700))
    assert level(cabinet.give(BatchDoubtful(1, "It reset."))) == 50
    with pytest.raises(InputError, match=r"Settle held payout No\. 1 first"):
        cabinet.give(SetHopperLevel(4700))
    assert level(cabinet.give(ResolveHeld(1, 300, to_meter=True))) == 47


def test_an_unsaved_coin_keeps_where_it_went(tmp_path):
    unsaved = UnsavedCoins(tmp_path, 0)
    unsaved.reserve()
    unsaved.add(SORTED)
    unsaved.keep()
    assert UnsavedCoins(tmp_path, 0).waiting == [(1, SORTED)]
