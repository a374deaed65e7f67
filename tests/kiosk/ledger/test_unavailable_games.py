"""The ledger outlives a kind of game that is removed, or whose rules change."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass

import pytest

from kiosk.cabinet.inputs import ResolveHeld
from kiosk.cabinet.state import Book
from kiosk.cli import main
from kiosk.ledger import revision
from kiosk.ledger.audit import audit
from kiosk.ledger.file_names import FILE_NAME
from kiosk.plugin import whole
from tests.jackpot_game import TABLE, Jackpot, JackpotRound
from tests.rig import FREE_PLAY, query, tamper
from tests.service_rig import Operator


@dataclass(frozen=True)
class WithTighterLimits(Jackpot):
    @classmethod
    def read(cls, name, title, fields):
        return cls(name, title, fields.get("rate", whole(0, 10), 0))


@dataclass(frozen=True)
class WithDearerHands(Jackpot):
    def cost(self, bet):
        return 2 * bet


@pytest.fixture
def cabinet(install, make_cabinet, tmp_path):
    """20 credits in, a round of 5 won, and one of 5 open."""
    install(Jackpot)
    cabinet = make_cabinet(TABLE, game="jackpot", data=tmp_path).insert(20).press("max_bet")
    cabinet.stack("2h").press("deal").choose("Turn").stack("3h").press("deal").close()
    return cabinet


@pytest.fixture
def run(capsys, tmp_path):
    def command(*words):
        assert main([*words, "--data", str(tmp_path)]) == 0
        return capsys.readouterr().out

    return command


@pytest.mark.parametrize(
    ("kinds", "reason"),
    [
        ((), 'the kind of game "jackpot" is not installed'),
        ((WithTighterLimits,), "its rules are now refused (rate:"),
    ],
)
def test_every_command_reads_the_books_and_changes_nothing(
    cabinet, install, run, tmp_path, kinds, reason
):
    meters, stored = json.loads(run("meters", "--json")), query(tmp_path, "SELECT * FROM state")
    assert meters["progressives"] == {"jackpot": 0.12}
    install(*kinds)
    # The open round will be void, so its share of the pool is gone with its stake.
    assert json.loads(run("meters", "--json")) == meters | {"progressives": {"jackpot": 0.06}}
    assert "Rounds replayed: 0." in (verdict := run("verify"))
    assert f"Rounds of jackpot added up but not replayed: 2, as {reason}" in verdict
    assert reason in (recall := run("recall"))
    assert ("Bet 5, staked 5, won 10" in recall, "2h" in recall) == (True, False)
    assert json.loads(run("recall", "--json"))[0]["replayed"] is False
    run("backup")
    assert query(tmp_path, "SELECT * FROM state") == stored
    install(Jackpot)
    assert cabinet.restart().choose("Turn").credits == 30


@pytest.mark.parametrize("kinds", [(), (WithTighterLimits,), (WithDearerHands,)])
def test_the_open_round_is_voided_once_and_its_stake_held(cabinet, install, run, kinds):
    install(*kinds)
    assert "The last round is void" in cabinet.restart("").ledger.report
    assert (cabinet.restart().credits, cabinet.state.open_play, cabinet.ledger.report) == (
        20,
        None,
        "",
    )
    [held] = json.loads(run("meters", "--json"))["held"]
    assert (held["amount"], "The stake of round 2, of Jackpot" in held["reason"]) == (5, True)
    install(Jackpot)
    assert cabinet.restart().give(ResolveHeld(1, 100, to_meter=True)).credits == 24
    assert "The books balance. Rounds replayed: 1." in (verdict := run("verify"))
    assert "not replayed: 1, as the cabinet voided them" in verdict


def test_the_menu_does_not_say_that_a_missing_game_was_never_played(install, tmp_path):
    install(Jackpot)
    with closing(Operator(tmp_path, TABLE)) as operator:
        operator.insert(5).stack("2h", "jackpot").press("deal", "hold1").config.write_text("")
        install()
        page = operator.restart().go("Meters", "Returns, since collection").page
        assert page.text == ("The odds of the games that were played are not known.",)


def test_a_state_that_saved_no_stake_has_it_from_the_meters(cabinet, install, tmp_path):
    """As format 1 did not."""
    query(tmp_path, "UPDATE state SET saved = json_remove(saved, '$.play.money', '$.play.hands')")
    with closing(sqlite3.connect(tmp_path / FILE_NAME, isolation_level=None)) as db:
        revision.renew_checksum(db)
    install()
    assert [held.amount for held in cabinet.restart("").state.held_payouts] == [500]
    assert audit(tmp_path)[Book.COIN].credits == 2000


def test_a_settled_round_that_new_rules_would_reopen_is_not_paid_again(cabinet, monkeypatch):
    cabinet.restart().choose("Turn").close()
    monkeypatch.setattr(JackpotRound, "won", None)
    state = cabinet.restart().state
    assert (state.play, state.credits, state.held_payouts) == (None, 3000, ())


def test_both_books_are_cleared_and_free_credits_just_go_back(cabinet, install, tmp_path):
    assert cabinet.restart(FREE_PLAY + TABLE, game="jackpot").press("deal").credits == 99
    install()
    state = cabinet.restart(FREE_PLAY).state
    assert (state.credits, state.play, state.held_payouts) == (10000, None, ())
    assert (state.shelved.play, audit(tmp_path)[Book.COIN].total("pending")) == (None, 500)


def test_a_backup_with_such_a_round_restores(cabinet, install, run, tmp_path):
    run("backup", str(tmp_path / "copy.db"))
    install()
    run("restore", str(tmp_path / "copy.db"))
    assert [held.amount for held in audit(tmp_path)[Book.COIN].held_payouts] == [500, 2000]


def test_wrong_money_in_such_a_round_is_still_found(cabinet, install, tmp_path, capsys):
    install()
    tamper(tmp_path, "UPDATE rounds SET won = 2000")
    assert main(["verify", "--data", str(tmp_path)]) == 1
    assert "round 1 of jackpot staked 5 and won 20" in capsys.readouterr().out
