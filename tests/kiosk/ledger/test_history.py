import sqlite3
import time
from functools import partial
from itertools import count

import pytest

from benchmarks.ledger_size import lengthen, play_a_sample, start_up
from kiosk.cabinet.inputs import BatchPaid, ClearPay, Collect, HopperRead, Refill, ServiceCredit
from kiosk.cabinet.state import Book
from kiosk.engine.table import Beat
from kiosk.ledger import file_checks
from kiosk.ledger.audit import audit
from kiosk.ledger.entry_writer import EntryWriter
from kiosk.ledger.errors import Damaged
from kiosk.ledger.history import recent_events, recent_rounds
from kiosk.ledger.state_reader import meters_in
from tests.rig import EVERY_GAME, FREE_PLAY, HOME_MADE, HOME_MADE_GAMES, box_in, tamper


def test_settled_rounds_come_newest_first(books):
    rounds = recent_rounds(books, 100)
    assert [(r.number, r.book, r.play.round.won, r.stacked) for r in rounds] == [
        (2, Book.COIN, 0, True),
        (1, Book.COIN, 4500, True),
    ]
    assert recent_rounds(books, 1) == rounds[:1]
    assert recent_rounds(books, -1) == recent_events(books, -1) == []


def credits_around(folder):
    return [(r.credits_before, r.credits_after) for r in recent_rounds(folder, 99)]


def test_each_round_has_the_credits_that_the_player_saw(make_cabinet, tmp_path):
    cabinet, seen = make_cabinet(data=tmp_path).insert(300), []
    for turn, game in enumerate(EVERY_GAME[-8:]):
        cabinet.restart(FREE_PLAY if turn % 3 == 2 else "").open(game)
        before = cabinet.state.credits
        if cabinet.press("deal").state.open_play and turn % 2:
            cabinet.insert(7)
        seen.insert(0, (before, cabinet.finish_round().state.credits))
        cabinet.insert(1)
    assert credits_around(tmp_path) == seen
    assert recent_rounds(tmp_path, 1) == recent_rounds(tmp_path, 2)[:1]
    audit(tmp_path)


def test_the_clock_places_a_coin_in_an_old_round_that_was_lost(make_cabinet, tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", count(2_000_000_000).__next__)
    monkeypatch.setattr(EntryWriter, "_mark_end", lambda *_: None)  # as in earlier releases
    cabinet = make_cabinet(data=tmp_path, game="jacks-or-better").insert(9)
    cabinet.stack("2c 3c 4c 5c 6c  2d 4h 7s 9d Jc").press("deal").insert(5).press("draw").insert(30)
    assert credits_around(tmp_path) == [(900, 1300)]


def test_the_deal_carries_the_holds_and_the_draw_follows(books):
    dealt, drawn = recent_rounds(books, 2)[1].steps
    assert (dealt.move, dealt.table.hands[0].held) == ("deal", {0, 1, 2, 3})
    fifth = [str(step.table.hands[0].cards[4].card) for step in (dealt, drawn)]
    assert (drawn.move, fifth, drawn.table.hands[0].won) == ("draw", ["9s", "4d"], 4500)


def test_every_table_recalled_is_one_that_the_player_saw(make_cabinet, tmp_path):
    cabinet = make_cabinet(HOME_MADE, data=tmp_path).insert(900)
    seen = []
    give = cabinet.give

    def watching(given):
        give(given)
        seen.extend(event.table for event in cabinet.events if isinstance(event, Beat))
        seen.append(cabinet.view.table)
        return cabinet

    cabinet.give = watching
    for game in (*EVERY_GAME, *HOME_MADE_GAMES) * 2:
        seen.clear()
        cabinet.open(game).press("deal").finish_round()
        [recalled] = recent_rounds(tmp_path, 1)
        assert recalled.steps[-1].table == cabinet.view.table
        assert [step.move for step in recalled.steps if step.table not in seen] == []


def test_a_round_that_cannot_be_replayed_is_named(books):
    tamper(books, "UPDATE rounds SET cards = 'Zz' WHERE id = 1")
    with pytest.raises(Damaged, match="round 1 cannot be replayed"):
        recent_rounds(books, 5)


def test_events_keep_their_order_while_the_clock_runs_backwards(
    make_cabinet, tmp_path, monkeypatch
):
    monkeypatch.setattr(time, "time", count(2_000_000_000, -100).__next__)
    cabinet = make_cabinet('[hopper]\nport = "bus"\nmax_payout = 10\n', data=tmp_path)
    cabinet.ledger.log("start", "cabinet")
    cabinet.insert(5, "the slot").press("cash_out").give(HopperRead(7, 0)).give(BatchPaid(1, 5))
    cabinet.ledger.log("fault", "hopper", "The hopper is empty.")
    cabinet.give(Refill(20000)).give(ServiceCredit(1200)).press("deal", "cash_out").give(
        ClearPay(1)
    )
    cabinet.give(Collect()).ledger.log("setting", "volume", "Volume set to 40")
    cabinet.restart(FREE_PLAY).press("deal", "deal", "draw", "cash_out")
    events = recent_events(tmp_path, 50)
    assert [(event.kind, event.text) for event in reversed(events)] == [
        ("start", "The cabinet started"),
        ("coin", "5 credits in, from the slot"),
        ("payout", "Payout 1: 5 credits paid by the hopper"),
        ("fault", "The hopper is empty."),
        ("unrecorded", "The hopper has paid 5 credits more than its level"),
        ("refill", "Hopper refilled with 200 credits"),
        ("service", "Service credit of 12 credits"),
        ("pay", "Attendant pay No. 1 booked: 12 credits"),
        ("cleared", "Attendant pay No. 1 cleared: 12 credits"),
        ("collection", "Collection: 5 credits of coin in this period"),
        ("setting", "Volume set to 40"),
    ]
    assert recent_events(tmp_path, 4) == events[:4]


def test_reading_does_no_more_work_on_a_long_ledger(tmp_path, monkeypatch):
    """Counted in the steps of SQLite's virtual machine, which no other load can sway."""
    monkeypatch.setattr(file_checks, "MOST_CHECKED_AT_START", 0)
    play_a_sample(tmp_path / "evening", 50)
    for name, copies in (("short", 110), ("long", 400)):
        lengthen(tmp_path / "evening", tmp_path / name, copies)
    connect, ticks = sqlite3.connect, []

    def counted(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_progress_handler(lambda: ticks.append(1), 1)
        return db

    def work(read, name):
        ticks.clear()
        read(tmp_path / name)
        return len(ticks)

    monkeypatch.setattr(sqlite3, "connect", counted)
    latest = (partial(read, count=9) for read in (recent_rounds, recent_events))
    for read in (start_up, meters_in, box_in, *latest):
        assert work(read, "long") == work(read, "short") > 0


def test_the_benchmarks_long_ledgers_are_sound(tmp_path):
    play_a_sample(tmp_path / "evening", 50)
    lengthen(tmp_path / "evening", tmp_path / "long", 3)
    assert audit(tmp_path / "long")[Book.COIN].total("games_played") == 150
