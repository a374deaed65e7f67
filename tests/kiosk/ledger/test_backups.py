import os
import shutil
import sqlite3
import sys
import tempfile
import threading
import traceback
from collections import namedtuple
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from kiosk.cabinet.inputs import ClearPay, Collect, HopperRead, Insert, ResolveHeld
from kiosk.cabinet.state import Book, Mode
from kiosk.cli import main
from kiosk.ledger import backup_file, backups
from kiosk.ledger.audit import audit
from kiosk.ledger.backup_search import last_good
from kiosk.ledger.backups import DAILIES_KEPT, back_up, daily
from kiosk.ledger.errors import Damaged, LedgerError
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.history import recent_events, recent_rounds
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.restore import restore, set_aside
from tests.rig import FREE_PLAY, Cabinet, query, tamper

DAY = 86_400
NOON = 1_800_014_400
CUT = 9
HOPPER = '[hopper]\nport = "bus"\n'
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def kept(folder):
    return sorted(path.name for path in (folder / "backups").iterdir())


def spoil(path):
    """A page in the middle, so that the file still opens."""
    with closing(sqlite3.connect(path)) as db:
        [page] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'rules'").fetchone()
    with path.open("r+b") as file:
        file.seek(page * 4096)
        file.write(b"\xff" * 4096)


def in_a_child(work):
    """Its exit status."""
    if not (child := os.fork()):
        try:
            work()
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def cut_short(work, after):
    """Dies with no tidying up, just before one of its changes to a folder. False if it finished."""
    changes = count()

    def hook(event, _):
        if event in ("os.rename", "os.mkdir", "os.remove", "os.rmdir") and next(changes) == after:
            os._exit(CUT)

    status = in_a_child(lambda: (sys.addaudithook(hook), work()))
    assert status in (0, CUT)
    return status == CUT


class TestBackingUp:
    def test_it_is_one_file_with_the_latest_commit_of_a_running_cabinet(
        self, make_cabinet, books, tmp_path
    ):
        make_cabinet(data=books).insert(40)
        (tmp_path / "stick").mkdir()
        made = back_up(books, tmp_path / "stick" / FILE_NAME)
        assert audit(made.parent) == audit(books)
        assert list(made.parent.iterdir()) == [made]

    def test_each_is_whole_while_coins_pour_in(self, make_cabinet, books, tmp_path):
        cabinet, done = make_cabinet(data=books), threading.Event()
        feeder = threading.Thread(target=lambda: [cabinet.insert(1) for _ in iter(done.is_set, 1)])
        feeder.start()
        try:
            made = [back_up(books, tmp_path) for _ in range(5)]
        finally:
            done.set()
            feeder.join()
        assert len({backup_file.checked(path).path for path in made}) == 5
        assert audit(books)[Book.COIN].credits == cabinet.state.credits > 200

    @pytest.mark.parametrize(
        ("target", "complaint"),
        [
            ("notes.txt", "exists already"),
            ("books/ledger.db", "exists already"),
            ("books/ledger.db.incoming", "the ledger's own"),
            ("stick/copy.db", "there is no folder"),
            ("notes.txt/copy.db", "there is no folder"),
            ("x" * 300, "cannot write to"),
        ],
        ids=lambda value: value[:24],
    )
    def test_it_overwrites_nothing(self, books, tmp_path, target, complaint):
        (tmp_path / "notes.txt").write_text("mine")
        with pytest.raises(LedgerError, match=complaint):
            back_up(books, tmp_path / target)
        assert (tmp_path / "notes.txt").read_text() == "mine"
        assert audit(books)[Book.COIN].credits == 200

    @pytest.mark.parametrize(
        "harm",
        [
            lambda folder: spoil(folder / FILE_NAME),
            lambda folder: tamper(folder, "UPDATE money SET amount = 1 WHERE id = 1"),
            lambda folder: tamper(folder, "DELETE FROM rounds WHERE id = 1"),
        ],
    )
    def test_a_damaged_ledger_is_not_copied(self, books, tmp_path, harm):
        harm(books)
        with pytest.raises(Damaged, match=r"books.ledger\.db is damaged.*kiosk restore"):
            back_up(books, tmp_path)
        assert list(tmp_path.iterdir()) == [books]

    @forks
    def test_a_cut_leaves_no_half_made_backup(self, books):
        for moment in count():
            if not cut_short(lambda: daily(books, NOON), moment):
                break
            assert last_good(books) is None or len(kept(books)) == 1
        assert (moment > 1, len(kept(books)), last_good(books).made_at) == (True, 1, NOON)


class TestDaily:
    @pytest.fixture
    def cabinet(self, make_cabinet, books):
        return make_cabinet(data=books)

    def test_there_is_one_a_day_and_only_if_the_books_changed(self, cabinet, books):
        assert daily(books, NOON).name.startswith("00001-daily-2027-01-1")
        cabinet.insert(1)
        assert daily(books, NOON + 60) is None
        assert daily(books, NOON + DAY)
        cabinet.restart().ledger.log("start", "cabinet")
        assert daily(books, NOON + 2 * DAY) is None
        cabinet.give(Collect())
        assert daily(books, NOON + 2 * DAY)

    def test_an_unused_cabinet_has_none(self, make_cabinet, tmp_path):
        assert daily(tmp_path / "new", NOON) is None
        make_cabinet(data=tmp_path / "new")
        assert daily(tmp_path / "new", NOON) is None

    def test_the_latest_made_are_kept_whatever_the_clock_says(self, cabinet, books):
        by_hand = back_up(books)
        days = [NOON + 9000 * DAY, *range(NOON, NOON + DAILIES_KEPT * DAY, DAY), 5]
        made = [daily(cabinet.insert(1).data, now) for now in days]
        assert kept(books) == [path.name for path in (by_hand, *made[-DAILIES_KEPT:])]
        assert last_good(books) == backup_file.Backup(made[-1], 5)

    def test_a_clock_that_is_1970_at_every_boot_gets_one_each_run(self, cabinet, books):
        for _ in range(3):
            cabinet.ledger.log("start", "cabinet")
            assert daily(cabinet.insert(1).data, 20)
            assert daily(cabinet.insert(1).data, 30) is None

    def test_damage_pushes_out_no_good_backup(self, cabinet, books):
        for day in range(DAILIES_KEPT):
            daily(cabinet.insert(1).data, NOON + day * DAY)
        before = kept(books)
        cabinet.insert(1)
        tamper(books, "UPDATE money SET amount = 1 WHERE id = 1")
        with pytest.raises(Damaged):
            daily(books, NOON + 30 * DAY)
        assert kept(books) == before

    def test_it_leaves_room_for_play(self, books, monkeypatch):
        usage = namedtuple("usage", "free")(backups.ROOM_FOR_PLAY + 100)
        monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
        with pytest.raises(LedgerError, match="there is no room"):
            daily(books, NOON)
        assert kept(books) == []

    def test_one_that_has_rotted_is_passed_over(self, cabinet, books):
        older, newer = (daily(cabinet.insert(1).data, NOON + day * DAY) for day in range(2))
        spoil(newer)
        assert last_good(books) == backup_file.Backup(older, NOON)
        older.write_bytes(b"")
        assert last_good(books) is None

    def test_a_ledger_that_vanishes_is_not_replaced_by_an_empty_one(self, books):
        daily(books, NOON)
        for path in books.glob(FILE_NAME + "*"):
            path.unlink()
        with pytest.raises(Damaged, match="missing"):
            Ledger(books)


class TestRestoring:
    def test_credits_and_the_open_stake_are_held_and_the_round_is_void(self, make_cabinet, books):
        restored = restore(books, back_up(books))
        assert [(held.number, held.amount) for held in restored.held_payouts] == [(1, 300)]
        cabinet = make_cabinet(data=books)
        assert (cabinet.credits, cabinet.state.play, cabinet.state.mode) == (0, None, Mode.ATTRACT)
        cabinet.give(ResolveHeld(1, 100, to_meter=True)).press("deal", "deal", "draw")
        meters = audit(books)[Book.COIN]
        assert (meters.total("wagered"), meters.total("pending")) == (1100, 0)
        assert [recalled.number for recalled in recent_rounds(books, 9)] == [4, 2, 1]
        assert {"restore", "void", "held"} < {event.kind for event in recent_events(books, 20)}

    def test_no_card_that_may_have_been_seen_is_dealt_again(self, make_cabinet, tmp_path):
        cabinet = make_cabinet(data=tmp_path, game="blackjack").insert(9)
        cabinet.press("deal").finish_round().restart(FREE_PLAY, game="blackjack")
        cabinet.stack("9c 8s 7d 2h").press("deal").close()
        assert all(cabinet.state.of(book).shoes for book in Book)
        restore(tmp_path, back_up(tmp_path))
        cabinet.restart()
        assert [(cabinet.state.of(b).shoes, cabinet.state.of(b).play) for b in Book] == [
            ((), None)
        ] * 2
        assert audit(tmp_path)[Book.FREE].credits == 10000

    def test_a_payout_in_flight_is_held_and_bookmarks_are_dropped(self, make_cabinet, tmp_path):
        cabinet = make_cabinet(HOPPER, data=tmp_path).give(Insert(30000, "acceptor", "010100"))
        cabinet.press("cash_out").give(HopperRead(7, 0)).close()
        restored = restore(tmp_path, back_up(tmp_path))
        assert [(h.source, h.amount) for h in restored.held_payouts] == [
            ("hopper", 25500),
            ("backup", 4500),
        ]
        assert (cabinet.restart().state.paying, cabinet.state.bookmarks) == (False, ())
        assert audit(tmp_path)[Book.COIN].total("pending") == 30000

    def test_an_old_pay_does_not_call_the_attendant_again(self, make_cabinet, tmp_path):
        cabinet = make_cabinet(data=tmp_path).insert(5).press("cash_out")
        backup = back_up(tmp_path)
        cabinet.give(ClearPay(1)).close()
        assert restore(tmp_path, backup).owed_count == 1
        assert cabinet.restart().view.receipt is None

    @pytest.mark.parametrize("ruined", [False, True])
    def test_no_pay_number_is_used_twice(self, make_cabinet, books, ruined):
        backup, numbers = back_up(books), [1]
        for _ in range(3):
            cabinet = make_cabinet(data=books).finish_round().insert(1).press("cash_out")
            numbers.append(cabinet.state.pay.number)
            cabinet.close()
            assert audit(books)[Book.COIN].owed[0].number == numbers[-1]
            if ruined:
                (books / FILE_NAME).write_bytes(b"")
            restore(books, backup)
        assert numbers == sorted(set(numbers))

    def test_the_damaged_files_are_kept_byte_for_byte(self, make_cabinet, books, tmp_path):
        backup = back_up(books, tmp_path)
        make_cabinet(data=books).insert(9)
        cut = shutil.copytree(books, tmp_path / "cut")
        (cut / FILE_NAME).write_bytes(b"rubbish")
        before = {path.name: path.read_bytes() for path in cut.glob(FILE_NAME + "*")}
        restored = restore(cut, backup)
        assert {path.name: path.read_bytes() for path in restored.kept.iterdir()} == before
        assert audit(cut)[Book.COIN].total("coin_in") == 2300

    def test_a_mistaken_restore_is_undone_from_what_was_kept(self, make_cabinet, books):
        backup = back_up(books)
        make_cabinet(data=books).insert(9).close()
        mistake = restore(books, backup)
        assert mistake.credits_replaced == 1100
        restore(books, mistake.kept)
        assert audit(books)[Book.COIN].total("coin_in") == 3200

    def test_a_new_card_needs_no_folder(self, books, tmp_path):
        restored = restore(tmp_path / "new", back_up(books))
        assert (restored.kept, audit(tmp_path / "new")[Book.COIN].total("won")) == (None, 4500)

    def test_it_is_refused_while_the_cabinet_runs(self, make_cabinet, books):
        cabinet = make_cabinet(data=books)
        for replace in (lambda: restore(books, back_up(books)), lambda: set_aside(books)):
            with pytest.raises(LedgerError, match="Stop it first"):
                replace()
        assert audit(cabinet.insert(1).data)[Book.COIN].credits == 300

    @pytest.mark.parametrize(
        ("harm", "complaint"),
        [
            (spoil, "cannot be restored"),
            (lambda path: path.write_text("[cabinet]\n" * 99), "cannot be restored"),
            (Path.unlink, "there is no backup at"),
            (lambda path: query(path.parent, "PRAGMA user_version = 99"), "newer release"),
        ],
    )
    def test_a_bad_backup_changes_nothing(self, books, tmp_path, harm, complaint):
        backup, before = back_up(books, tmp_path / FILE_NAME), audit(books)
        harm(backup)
        with pytest.raises(LedgerError, match=complaint):
            restore(books, backup)
        assert (audit(books), list(books.glob("set-aside*"))) == (before, [])

    @forks
    def test_a_cut_at_any_moment_leaves_the_old_books_or_the_new(self, books, tmp_path):
        backup = back_up(books, tmp_path)
        cabinet = Cabinet(data=books).insert(9)
        running = shutil.copytree(books, tmp_path / "running")  # that coin is only in its log
        cabinet.close()
        found = []
        for moment in count():
            folder = shutil.copytree(running, tmp_path / str(moment))
            if not cut_short(lambda folder=folder: restore(folder, backup), moment):
                break
            Ledger(folder).close()
            found.append(audit(folder)[Book.COIN].total("coin_in"))
            [old] = folder.glob("set-aside-*") if found[-1] == 2300 else [folder]
            assert audit(old)[Book.COIN].total("coin_in") == 3200
            assert restore(folder, backup).held_payouts[0].amount == 300
        assert (found == sorted(found, reverse=True), set(found)) == (True, {3200, 2300})


def test_new_books_keep_the_old_ones_and_their_backups(make_cabinet, books):
    backup = daily(books, NOON)
    (books / FILE_NAME).write_bytes(b"rubbish")
    aside = set_aside(books)
    assert ((aside / FILE_NAME).read_bytes(), kept(aside)) == (b"rubbish", [backup.name])
    assert (make_cabinet(data=books).credits, last_good(books)) == (0, None)


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs root")
def test_root_leaves_nothing_that_locks_the_cabinets_user_out(books, capsys):
    user = 54321
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copy(books / FILE_NAME, folder)
        for path in (folder, folder / FILE_NAME):
            os.chown(path, user, user)
        commands = ["meters"], ["recall"], ["verify"], ["backup"], None, ["restore", "--new"]
        for command in commands:
            command = command or ["restore", str(last_good(folder).path)]
            assert main([*command, "--data", name]) == 0
            assert [path for path in folder.rglob("*") if path.lstat().st_uid != user] == []

        def play():
            os.setuid(user)
            with closing(Ledger(folder)) as ledger:
                ledger.log("start", "cabinet")

        assert in_a_child(play) == 0
