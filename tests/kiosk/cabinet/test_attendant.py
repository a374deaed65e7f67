"""The attendant's actions, on a real ledger that is audited after each."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.buttons import Button
from kiosk.cabinet.inputs import (
    BatchDoubtful,
    BatchPaid,
    ClearPay,
    Collect,
    HopperRead,
    Insert,
    Press,
    Refill,
    ResolveHeld,
    ServiceCredit,
)
from kiosk.cabinet.state import Book, Mode
from kiosk.errors import InputError
from kiosk.ledger.audit import audit
from kiosk.ledger.meter_reader import MOST_OWED_LISTED
from tests.rig import FREE_PLAY, Cabinet, query

HOPPER = '[hopper]\nport = "bus"\ncredits_per_coin = 1\nmax_payout = 20\n'
ACTIONS = [ServiceCredit(700), ClearPay(1), ResolveHeld(1, 300, False), Collect(), Refill(5000)]
TWO_PAIR = "Ks Kd 4c 4h 9s  2d"


def coin_book(cabinet):
    return audit(cabinet.data)[Book.COIN]


@pytest.fixture
def cabinet(make_cabinet, tmp_path):
    return make_cabinet(HOPPER, data=tmp_path, game="jacks-or-better")


@pytest.fixture
def held(cabinet):
    """Attendant pay 1, of 30 credits, is owed. Payout 1, of 10, is held and on show."""
    cabinet.insert(30).press("cash_out").insert(10).press("cash_out")
    return cabinet.give(HopperRead(77, 0)).give(BatchDoubtful(1, "It reset."))


def test_a_service_credit_is_booked_apart_from_cash(cabinet):
    meters = coin_book(cabinet.insert(2).give(ServiceCredit(500)))
    assert (meters.total("coin_in"), meters.total("service_in"), meters.credits) == (200, 500, 700)


@pytest.mark.parametrize("action", ACTIONS, ids=repr)
class TestEveryAction:
    def test_it_leaves_an_open_round_alone(self, held, action):
        play = held.insert(1).press("deal", "hold2").state.play
        assert held.give(action).restart().state.play == play
        assert coin_book(held.finish_round()).total("games_played") == 1

    def test_it_does_not_wake_the_game(self, held, action):
        assert held.press("deal").idle().give(action).state.mode is Mode.ATTRACT
        assert held.events == ()

    def test_in_free_play_it_goes_to_the_coin_book(self, held, action):
        before = audit(held.restart(FREE_PLAY).data)
        after = audit(held.give(action).data)
        assert after[Book.COIN] != before[Book.COIN]
        assert (after[Book.FREE].values, held.credits) == (before[Book.FREE].values, 100)


@pytest.mark.parametrize(
    ("action", "complaint"),
    [
        (ServiceCredit(0), "must be more than 0"),
        (ServiceCredit(-100), "must be more than 0"),
        (ServiceCredit(10**30), "at most 10,000,000 credits"),
        (Refill(0), "A refill must be"),
        (ClearPay(2), "No. 2 is not owed"),
        (ResolveHeld(2, 0, True), "No. 2 is not held"),
        (ResolveHeld(1, 1001, True), "from 0 to 10 credits"),
        (ResolveHeld(1, -1, True), "from 0 to 10 credits"),
    ],
)
def test_a_refusal_says_why(held, action, complaint):
    with pytest.raises(InputError, match=complaint):
        held.give(action)


class TestAttendantPays:
    def test_each_is_owed_until_it_is_cleared_once(self, cabinet):
        for credits in (21, 22, 23):
            cabinet.insert(credits).press("cash_out")
        meters = coin_book(cabinet.give(ClearPay(2)).restart())
        assert [(pay.number, pay.amount) for pay in meters.owed] == [(3, 2300), (1, 2100)]
        assert (meters.owed_count, meters.owed_total, meters.total("cash_out")) == (2, 4400, 6600)
        with pytest.raises(InputError, match="may be cleared already"):
            cabinet.give(ClearPay(2))

    def test_never_clearing_them_does_not_swell_the_state(self, cabinet):
        sizes = []
        for _ in range(MOST_OWED_LISTED + 5):
            cabinet.insert(21).press("cash_out")
            [(saved,)] = query(cabinet.data, "SELECT saved FROM state")
            # The checksum covers the ledger's random id, so its digits differ from run to run.
            sizes.append(len(re.sub(r"\d+", "0", saved)))
        assert set(sizes) == {sizes[0]}
        meters = coin_book(cabinet)
        assert (meters.owed_count, len(meters.owed)) == (MOST_OWED_LISTED + 5, MOST_OWED_LISTED)
        assert meters.owed[0].number == MOST_OWED_LISTED + 5

    def test_a_cleared_pay_stops_calling_for_the_attendant(self, cabinet):
        cabinet.insert(30).press("cash_out").give(ClearPay(1))
        assert (cabinet.view.receipt.title, cabinet.view.receipt.amount) == ("Paid", 3000)
        assert cabinet.idle().state.mode is Mode.ATTRACT

    def test_one_left_on_show_by_a_restart_goes_when_cleared(self, cabinet):
        assert cabinet.insert(30).press("cash_out").restart().view.receipt
        assert cabinet.give(ClearPay(1)).view.receipt is None


class TestHeldPayouts:
    @pytest.mark.parametrize(
        ("paid", "to_meter", "credits", "owed"),
        [(400, True, 600, []), (400, False, 0, [600]), (1000, False, 0, []), (0, True, 1000, [])],
    )
    def test_every_credit_ends_in_one_place(self, held, paid, to_meter, credits, owed):
        meters = coin_book(held.give(ResolveHeld(1, paid, to_meter)))
        assert (meters.credits, meters.total("pending"), meters.held_payouts) == (credits, 0, ())
        assert [pay.amount for pay in meters.owed] == [*owed, 3000]
        assert meters.total("cash_out") == 3000 + paid + sum(owed)
        assert "call the attendant" not in held.view.prompt

    def test_one_is_settled_once_even_while_a_later_one_is_paying(self, held):
        held.insert(5).press("cash_out").give(HopperRead(77, 10)).give(ResolveHeld(1, 400, False))
        meters = coin_book(held.give(BatchPaid(2, 5)))
        assert (meters.credits, meters.total("cash_out"), meters.owed[0].amount) == (0, 4500, 600)
        with pytest.raises(InputError, match="may be settled already"):
            held.give(ResolveHeld(1, 400, False))


class TestCollections:
    def test_until_the_first_the_period_is_the_lifetime(self, cabinet):
        meters = coin_book(cabinet.insert(5).press("deal", "draw"))
        assert meters.collected_at is None
        assert meters.since_collection.play == meters.play != ()
        assert meters.since_collection.total("coin_in") == 500

    def test_one_starts_a_new_period(self, cabinet):
        cabinet.insert(20).give(Refill(1000)).give(Collect()).insert(3).give(Refill(250))
        meters = coin_book(cabinet)
        assert meters.collected_at > 0
        assert (meters.total("coin_in"), meters.refilled) == (2300, 1250)
        since = meters.since_collection
        assert (since.total("coin_in"), since.refilled) == (300, 250)

    def test_play_is_totalled_by_rules_and_bet_when_it_is_settled(self, cabinet):
        holds = "hold1", "hold2", "hold3", "hold4", "draw"
        cabinet.insert(20).stack(TWO_PAIR).press("deal", *holds)
        cabinet.stack(TWO_PAIR).press("max_bet").give(Collect()).press(*holds)
        cabinet.restart("[games.jacks-or-better.pays]\ntwo-pair = 3", game="jacks-or-better")
        meters = coin_book(cabinet.stack(TWO_PAIR).press("max_bet", *holds).press("deal"))
        figures = [(p.wager.bet, p.rounds, p.staked, p.won) for p in meters.play]
        assert figures == [(100, 1, 100, 200), (500, 1, 500, 1000), (500, 1, 500, 1500)]
        assert meters.play[1].game != meters.play[2].game == cabinet.view.game
        assert meters.since_collection.play == meters.play[1:]
        assert meters.since_collection.total("games_played") == 2


small = st.integers(1, 4)
anything = st.one_of(
    st.builds(Press, st.sampled_from([Button.DEAL, Button.CASH_OUT, Button.HOLD1])),
    st.builds(Insert, st.sampled_from([500, 3000]), st.just("acceptor")),
    st.builds(HopperRead, small, small),
    st.builds(BatchDoubtful, small, st.just("It reset.")),
    st.builds(ResolveHeld, small, st.sampled_from([0, 100]), st.booleans()),
    st.builds(ClearPay, small),
    st.sampled_from(ACTIONS),
)


@settings(max_examples=25)
@given(st.lists(anything, min_size=40, max_size=60))
def test_any_mixture_of_actions_and_play_balances(inputs):
    with TemporaryDirectory() as folder:
        cabinet = Cabinet(HOPPER, data=Path(folder), game="jacks-or-better")
        for one in inputs:
            try:
                cabinet.give(one)
            except InputError:
                assert isinstance(one, ClearPay | ResolveHeld)
            assert bool(cabinet.view.receipt) or cabinet.state.mode is not Mode.CASH_OUT
        cabinet.close()
        meters = coin_book(cabinet)
    assert meters.balance == cabinet.state.credits
    assert meters.owed_total == sum(pay.amount for pay in meters.owed)
