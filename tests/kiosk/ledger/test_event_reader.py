"""The events that the room is sent."""

import shutil

import pytest

from kiosk.cabinet.inputs import Collect
from kiosk.ledger import database
from kiosk.ledger.event_reader import EventPlace, events_after, still_holds
from kiosk.ledger.history import recent_events
from tests.rig import FREE_PLAY

EVERY_HOLD = [f"hold{n}" for n in range(1, 6)]


def royal(cabinet):
    return cabinet.stack("Ts Js Qs Ks As").press("max_bet", *EVERY_HOLD, "draw")


def events(folder, most):
    found, place = [], EventPlace()
    with database.reading(folder) as db:
        while batch := events_after(db, place, most):
            found, place = found + batch, batch[-1].place
    return found


@pytest.mark.parametrize("most", [1, 2, 100])
def test_they_come_in_the_order_of_the_log_however_many_are_read_at_once(
    make_cabinet, tmp_path, most
):
    cabinet = make_cabinet(game="jacks-or-better", data=tmp_path)
    cabinet.ledger.log("fault", "hopper", "Hopper is empty")
    cabinet.ledger.log("mended", "hopper", "Hopper is empty")
    royal(cabinet.insert(5)).press("cash_out").insert(2).press("cash_out").give(Collect(700))
    cabinet.ledger.log("lost", "coin acceptor", "A coin was lost")
    cabinet.insert(1).press("cash_out")
    found = events(tmp_path, most)
    assert [(event.kind, event.amount) for event in found] == [
        ("tilt", None),
        ("jackpot", 400_000),
        ("attendant_pay", 400_000),
        ("attendant_pay", 200),
        ("collection", 700),
        ("tilt", None),
        ("attendant_pay", 100),
    ]
    logged = [row.text for row in recent_events(tmp_path, 99) if row.kind not in ("coin", "mended")]
    assert [event.text for event in found] == logged[::-1]
    assert found[1].text == "Jackpot of 4000 credits on Jacks or Better"
    sequence = [event.place.sequence for event in found]
    assert sequence == sorted(set(sequence))
    assert len({event.place.key for event in found}) == len(found)


def test_a_jackpot_in_free_play_has_no_amount_and_four_of_a_kind_is_none(make_cabinet, tmp_path):
    cabinet = make_cabinet(FREE_PLAY, game="jacks-or-better", data=tmp_path)
    royal(cabinet).stack("9s 9d 9c 9h 2c").press("max_bet", *EVERY_HOLD, "draw")
    assert [(event.kind, event.amount) for event in events(tmp_path, 9)] == [("jackpot", None)]


def test_a_place_that_a_restore_has_taken_away_is_known(make_cabinet, books, tmp_path, monkeypatch):
    shutil.copytree(books, older := tmp_path / "older")
    for folder, now in ((books, 1_800_000_000), (older, 1_800_000_999)):
        monkeypatch.setattr("time.time", lambda now=now: now)
        make_cabinet(data=folder).ledger.log("fault", "hopper", "Hopper is empty")
    pay, tilt = (event.place for event in events(books, 9))
    with database.reading(older) as db:
        assert [still_holds(db, place) for place in (EventPlace(), pay, tilt)] == [
            True,
            True,
            False,
        ]
