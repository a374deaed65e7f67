import sqlite3

import pytest
from msgspec.structs import replace

from kiosk.cabinet.outcome import Outcome
from kiosk.cabinet.state import Book
from kiosk.ledger.audit import audit
from kiosk.ledger.errors import CommitFailed
from tests.rig import EVERY_GAME, query

FULL_HOUSE = "Ks Kd Kc 4h 9s  4d"


@pytest.mark.parametrize("game", EVERY_GAME)
def test_pulling_the_plug_changes_no_card(make_cabinet, tmp_path, game):
    steady = make_cabinet(game=game).insert(50).press("deal")
    make_cabinet(game=game, data=tmp_path).insert(50).press("deal").close()
    reopened = make_cabinet(data=tmp_path, seed=99)
    assert reopened.state.play == steady.state.play
    assert reopened.finish_round().shown == steady.finish_round().shown


def test_holds_and_credits_come_back(make_cabinet, tmp_path):
    cabinet = make_cabinet(data=tmp_path).insert(9).press("max_bet", "hold2", "hold5")
    cabinet.restart()
    assert (cabinet.shown["hands"][0]["held"], cabinet.credits) == ([2, 5], 4)


def test_each_movement_of_money_and_each_settled_round_has_a_row(books):
    assert query(books, "SELECT meter, amount, balance, source, number FROM money") == [
        ("coin_in", 2000, 2000, "mock", None),
        ("wagered", 500, 1500, "jacks-or-better", 1),
        ("won", 4500, 6000, "jacks-or-better", 1),
        ("wagered", 500, 5500, "jacks-or-better", 2),
        ("cash_out", 5500, 0, "attendant", 1),
        ("coin_in", 300, 300, "coin acceptor", None),
        ("wagered", 100, 200, "deuces-wild", 3),
    ]
    assert query(books, "SELECT number, cards, moves, staked, won, stacked FROM rounds") == [
        (1, "Ks Kd Kc 4h 9s 4d", "hold1 hold2 hold3 hold4 draw", 500, 4500, 1),
        (2, "2c 3c 4c 5c 6c 2d 4h 7s 9d Jc", "draw", 500, 0, 1),
    ]


def test_a_rule_set_is_stored_once(make_cabinet, books):
    make_cabinet(data=books).finish_round().open("jacks-or-better").press("deal")
    assert query(books, "SELECT game FROM rules ORDER BY id") == [
        ("jacks-or-better",),
        ("deuces-wild",),
    ]


@pytest.mark.parametrize("table", ["money", "rounds", "rules"])
@pytest.mark.parametrize("change", ["UPDATE {} SET id = id + 100", "DELETE FROM {}"])
def test_history_is_append_only(books, table, change):
    with pytest.raises(sqlite3.IntegrityError, match=f"{table} is append-only"):
        query(books, change.format(table))


def test_credits_cannot_change_without_an_entry(make_cabinet, books):
    ledger = make_cabinet(data=books).ledger
    with pytest.raises(CommitFailed, match="without a matching entry"):
        ledger.commit(Outcome(replace(ledger.state, credits=900)))
    assert ledger.state.credits == audit(books)[Book.COIN].credits == 200


def test_a_commit_that_fails_at_its_last_step_leaves_nothing_behind(make_cabinet, tmp_path):
    cabinet = make_cabinet(data=tmp_path).insert(5)
    query(tmp_path, "CREATE TRIGGER jam BEFORE UPDATE ON state BEGIN SELECT RAISE(FAIL, 'x'); END")
    with pytest.raises(CommitFailed):
        cabinet.press("deal")
    assert (
        audit(tmp_path)[Book.COIN].total("wagered"),
        query(tmp_path, "SELECT * FROM rules"),
    ) == (0, [])
    query(tmp_path, "DROP TRIGGER jam")
    cabinet.press("deal", "draw")
    assert audit(tmp_path)[Book.COIN].total("games_played") == 1


@pytest.mark.parametrize(
    ("toml", "next_game"),
    [
        ("[games.jacks-or-better.pays]\nfull-house = 5", "jacks-or-better"),
        ('[cabinet]\ngames = ["bonus-poker"]', "bonus-poker"),
    ],
    ids=["changed", "removed"],
)
class TestAConfigEditedDuringARound:
    @pytest.fixture
    def cabinet(self, make_cabinet, tmp_path, toml, next_game):
        cabinet = make_cabinet(data=tmp_path).insert(1).stack(FULL_HOUSE).press("deal", "hold1")
        return cabinet.restart(toml).press("hold2", "hold3", "hold4", "draw")

    def test_the_round_finishes_under_its_own_rules(self, cabinet):
        assert (cabinet.shown["game"], cabinet.shown["win"]) == ("jacks-or-better", 9)
        assert audit(cabinet.data)[Book.COIN].credits == 900

    def test_the_next_is_dealt_under_the_new_ones(self, cabinet, next_game):
        assert "The game has changed" in cabinet.view.prompt
        assert cabinet.press("deal").view.game == cabinet.setup.games[next_game]

    def test_help_gives_the_new_ones(self, cabinet, next_game):
        assert cabinet.choose("Help").view.game == cabinet.setup.games[next_game]

    def test_the_next_player_sees_the_new_ones(self, cabinet, next_game):
        assert cabinet.idle().insert(1).view.game == cabinet.setup.games[next_game]

    def test_so_does_the_next_run(self, cabinet, next_game):
        assert cabinet.restart().view.game == cabinet.setup.games[next_game]
