"""A ledger that has lost its latest commits, and a saved state that has changed."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from kiosk.cabinet.inputs import ClearPay
from kiosk.cabinet.state import Book
from kiosk.ledger import file_checks, revision
from kiosk.ledger.audit import audit
from kiosk.ledger.backups import back_up
from kiosk.ledger.errors import Damaged
from kiosk.ledger.file_names import FILE_NAME, LAST_COMMIT_NAME, LOG_NAME
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.restore import restore, set_aside
from kiosk.ledger.state_reader import meters_in, read_state
from tests.rig import query, tamper

FRAME = 24 + 4096


def flip(path, byte):
    data = bytearray(path.read_bytes())
    data[byte] ^= 1
    path.write_bytes(data)


def tear(folder):
    log = folder / LOG_NAME
    log.write_bytes(log.read_bytes()[:-100])


def as_the_first_release_saves(folder):
    query(folder, "UPDATE state SET saved = json_remove(saved, '$.revision', '$.crc')")


@pytest.fixture
def running(make_cabinet, tmp_path):
    return make_cabinet(data=tmp_path / "running", game="jacks-or-better")


@pytest.fixture
def killed(running, tmp_path):
    """Gives the folder as a kill would leave it now, with the latest commits only in the log."""
    return lambda: shutil.copytree(running.data, tmp_path / "killed")


@pytest.mark.parametrize(
    "byte", [10, 2000, 9 * FRAME, -1], ids=["header", "first", "later", "last"]
)
def test_a_bad_frame_is_damage_and_the_log_is_kept(running, killed, byte):
    running.insert(20).insert(5).press("deal", "hold1")
    flip((folder := killed()) / LOG_NAME, byte)
    before = [(folder / name).read_bytes() for name in (FILE_NAME, LOG_NAME)]
    for opener in (Ledger, audit, meters_in, back_up):
        with pytest.raises(Damaged, match=r"gone backwards.*the machine had 24 credits"):
            opener(folder)
    assert [(folder / name).read_bytes() for name in (FILE_NAME, LOG_NAME)] == before


@pytest.mark.parametrize("lose", [lambda log: log.unlink(), lambda log: log.write_bytes(b"")])
def test_so_is_a_log_that_has_gone(running, killed, lose):
    running.insert(20)
    lose((folder := killed()) / LOG_NAME)
    with pytest.raises(Damaged, match=r"gone backwards.*the machine had 20 credits"):
        Ledger(folder)


def test_so_is_a_backup_that_was_copied_over_the_ledger(make_cabinet, books):
    backup = back_up(books)
    make_cabinet(data=books).finish_round().press("cash_out").close()
    shutil.copy(backup, books / FILE_NAME)
    with pytest.raises(Damaged, match="gone backwards"):
        Ledger(books)


def test_what_is_left_of_it_can_be_restored_like_a_backup(running, killed):
    running.insert(20).insert(5)
    flip((folder := killed()) / LOG_NAME, -1)
    restored = restore(folder, set_aside(folder))
    assert [held.amount for held in restored.held_payouts] == [2000]


def test_a_restore_says_what_the_machine_really_had(running, killed, tmp_path):
    backup = back_up(running.insert(1).data, tmp_path)
    running.insert(20).insert(5)
    flip((folder := killed()) / LOG_NAME, -1)
    restored = restore(folder, backup)
    assert restored.credits_replaced == 2600
    assert (restored.kept / LOG_NAME).stat().st_size > 0
    assert audit(folder)[Book.COIN].total("pending") == 100


class TestATornLastCommit:
    def test_one_that_was_never_shown_is_no_damage(self, make_cabinet, running, killed):
        note = (running.insert(9).data / LAST_COMMIT_NAME).read_bytes()
        running.press("cash_out")
        flip((folder := killed()) / LOG_NAME, -1)
        (folder / LAST_COMMIT_NAME).write_bytes(note)
        assert audit(folder)[Book.COIN].credits == 900
        assert make_cabinet(data=folder).restart().credits == 9
        assert meters_in(folder)[Book.COIN].recent_losses == ()

    def test_one_that_the_card_had_acknowledged_is_reported_once(
        self, make_cabinet, running, killed
    ):
        running.insert(3).insert(4)
        tear(folder := killed())
        assert make_cabinet(data=folder).restart().credits == 3
        [(_, report)] = audit(folder)[Book.COIN].recent_losses
        assert "The machine showed 7 credits, and now has 3 credits." in report

    @pytest.mark.parametrize("cleared", [False, True])
    def test_one_that_paid_out_is_damage(self, running, killed, cleared):
        running.insert(9).press("cash_out")
        if cleared:
            running.give(ClearPay(1))
        tear(folder := killed())
        with pytest.raises(Damaged, match="gone backwards"):
            Ledger(folder)


@pytest.mark.parametrize("harm", [lambda path: path.unlink(), lambda path: flip(path, 40)])
def test_a_lost_note_is_no_damage_and_is_written_again(make_cabinet, books, harm):
    note = (books / LAST_COMMIT_NAME).read_bytes()
    harm(books / LAST_COMMIT_NAME)
    assert audit(books)[Book.COIN].credits == 200
    Ledger(books).close()
    assert (books / LAST_COMMIT_NAME).read_bytes() == note


def test_a_note_that_cannot_be_read_does_not_stop_a_rescue(books, tmp_path):
    (books / LAST_COMMIT_NAME).unlink()
    (books / LAST_COMMIT_NAME).mkdir()
    assert audit(books)[Book.COIN].credits == 200
    assert back_up(books, tmp_path).exists()


def test_the_first_release_may_play_in_between_and_the_guard_returns(make_cabinet, books, tmp_path):
    as_the_first_release_saves(books)
    make_cabinet(data=books).insert(5)
    flip((folder := shutil.copytree(books, tmp_path / "killed")) / LOG_NAME, 100)
    with pytest.raises(Damaged, match="the machine had 7 credits"):
        Ledger(folder)


class TestTheSavedState:
    def test_no_bit_of_it_can_change_unnoticed(self, books):
        with closing(sqlite3.connect(books / FILE_NAME)) as db:
            saved = revision.saved_in(db).encode()
            for place in range(len(saved)):
                changed = bytearray(saved)
                changed[place] ^= 1 << place % 8
                db.execute("UPDATE state SET saved = CAST(? AS TEXT)", (bytes(changed),))
                with pytest.raises((ValueError, sqlite3.OperationalError)):
                    read_state(db)

    def test_a_hold_that_has_moved_is_damage(self, books):
        tamper(books, "UPDATE state SET saved = replace(saved, 'hold2', 'hold3')")
        for opener in (Ledger, audit, back_up):
            with pytest.raises(Damaged, match="does not match its checksum"):
                opener(books)

    def test_so_are_changed_rules_of_its_round_in_a_ledger_of_any_size(self, books, monkeypatch):
        monkeypatch.setattr(file_checks, "MOST_CHECKED_AT_START", 0)
        flip(books / FILE_NAME, (books / FILE_NAME).read_bytes().index(b'"four-deuces":["200') + 16)
        with pytest.raises(Damaged, match="missing from index"):
            Ledger(books)
