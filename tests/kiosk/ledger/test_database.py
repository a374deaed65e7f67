import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from kiosk.cabinet.state import Book
from kiosk.ledger import database, file_checks, revision, schema
from kiosk.ledger.audit import audit
from kiosk.ledger.errors import Damaged, LedgerError
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.state_reader import meters_in
from tests.rig import query, tamper

PAGE = 4096
VERSION = len(schema.MIGRATIONS)
OLD_METER_NAME = "UPDATE meters SET meter = 'wins' WHERE meter = 'won'"
NEW_METER_NAME = (
    "ALTER TABLE meters RENAME TO counters",
    "UPDATE counters SET meter = 'won' WHERE meter = 'wins'",
    "ALTER TABLE counters RENAME TO meters",
)


def assert_refused_untouched(folder, complaint, openers=(Ledger, audit)):
    before = (folder / FILE_NAME).read_bytes()
    for opener in openers:
        with pytest.raises(LedgerError, match=complaint):
            opener(folder)
    assert (folder / FILE_NAME).read_bytes() == before


def spoil_table(folder, table):
    [(page,)] = query(folder, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xff" * PAGE)


def test_every_commit_waits_for_the_disk(books):
    with closing(database.writing(books)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert db.execute("PRAGMA synchronous").fetchone() == (2,)


def test_a_folder_with_any_name_is_made_as_needed(make_cabinet, tmp_path):
    folder = tmp_path / "new" / "50% off? #1 ♠"
    assert make_cabinet(data=folder).insert(3).restart().credits == 3


def test_a_first_start_that_was_cut_short_is_made_again(make_cabinet, tmp_path):
    (tmp_path / f"{FILE_NAME}.new").write_bytes(b"half a ledger")
    assert make_cabinet(data=tmp_path).insert(3).restart().credits == 3


def test_a_file_in_the_folders_place_is_explained(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(LedgerError, match="cannot use the data folder"):
        Ledger(tmp_path / "data")


class TestASecondCabinet:
    def test_it_is_refused_until_the_first_closes(self, make_cabinet, tmp_path):
        first = make_cabinet(data=tmp_path)
        with pytest.raises(LedgerError, match="another cabinet is already running"):
            Ledger(tmp_path)
        first.insert(2).close()
        assert make_cabinet(data=tmp_path).credits == 2

    def test_it_is_refused_from_another_process(self, make_cabinet, tmp_path, pytestconfig):
        make_cabinet(data=tmp_path)
        code = "import sys, pathlib, kiosk.ledger.ledger as l; l.Ledger(pathlib.Path(sys.argv[1]))"
        command = [sys.executable, "-c", code, tmp_path]
        second = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
        assert "another cabinet is already running" in second.stderr


class TestDamage:
    @pytest.mark.parametrize(
        "spoil",
        [
            pytest.param(lambda whole: b"", id="emptied"),
            pytest.param(lambda whole: whole[:100], id="header only"),
            pytest.param(lambda whole: whole[:-PAGE], id="a page short"),
            pytest.param(lambda whole: whole[:-100], id="cut within a page"),
            pytest.param(lambda whole: bytes(100) + whole[100:], id="header zeroed"),
            pytest.param(lambda whole: Random(1).randbytes(len(whole)), id="noise"),
        ],
    )
    def test_a_damaged_file_is_left_byte_for_byte(self, books, spoil):
        path = books / FILE_NAME
        path.write_bytes(spoil(path.read_bytes()))
        assert_refused_untouched(books, "is damaged")

    @pytest.mark.parametrize("table", ["rules", "money", "rounds", "meters", "log", "state"])
    def test_so_is_one_with_a_bad_page(self, books, table):
        spoil_table(books, table)
        assert_refused_untouched(books, "is damaged")

    def test_a_large_file_leaves_the_page_check_to_the_audit(self, books):
        padding = f"hex(zeroblob({file_checks.MOST_CHECKED_AT_START // 2}))"
        query(
            books, f"INSERT INTO log VALUES (NULL, 0, 'fault', 'test', {padding}, NULL, 0, 0, NULL)"
        )
        spoil_table(books, "rounds")
        Ledger(books).close()
        assert_refused_untouched(books, "is damaged", openers=[audit])

    def test_another_programs_database_is_left(self, tmp_path):
        query(tmp_path, "CREATE TABLE recipes (name)")
        assert_refused_untouched(tmp_path, "not a Card Cabinet ledger")

    def test_a_newer_releases_ledger_is_left(self, books):
        query(books, f"PRAGMA user_version = {VERSION + 1}")
        assert_refused_untouched(books, "from a newer release", [Ledger, audit, meters_in])

    @pytest.mark.parametrize(
        "change",
        [
            "DELETE FROM state",
            "UPDATE state SET saved = '[]'",
            "UPDATE state SET saved = substr(saved, 1, 50)",
            "UPDATE state SET saved = json_set(saved, '$.credits', 900)",
            "UPDATE state SET saved = json_set(saved, '$.bet', -1)",
            "UPDATE state SET saved = json_set(saved, '$.play.cards', 'As Ks')",
            "UPDATE state SET saved = json_set(saved, '$.play.cards', 'As As As As As As As As')",
            "UPDATE state SET saved = json_set(saved, '$.play.moves', json('[\"split\"]'))",
            "DELETE FROM rules",
            "UPDATE money SET at = 'noon'",
        ],
    )
    def test_contents_that_make_no_sense_stop_the_start(self, books, change):
        tamper(books, change)
        assert_refused_untouched(books, "is damaged", openers=[Ledger])


class TestAfterAPowerCut:
    @pytest.fixture
    def cut(self, make_cabinet, tmp_path):
        """The folder as it is while running, with the latest commits only in the log."""
        make_cabinet(data=tmp_path / "running").insert(3).insert(4)
        return shutil.copytree(tmp_path / "running", tmp_path / "cut")

    def test_the_log_is_replayed(self, make_cabinet, cut):
        assert make_cabinet(data=cut).credits == 7

    def test_a_torn_commit_is_dropped_whole(self, make_cabinet, cut):
        log = cut / f"{FILE_NAME}-wal"
        log.write_bytes(log.read_bytes()[:-100])
        assert make_cabinet(data=cut).credits == 3
        assert audit(cut)[Book.COIN].total("coin_in") == 300

    @pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda p: p.write_bytes(b"")])
    def test_a_log_without_its_database_is_kept(self, cut, lose):
        log = (cut / f"{FILE_NAME}-wal").read_bytes()
        lose(cut / FILE_NAME)
        with pytest.raises(Damaged):
            Ledger(cut)
        assert (cut / f"{FILE_NAME}-wal").read_bytes() == log


class TestMigration:
    @pytest.fixture
    def release(self, monkeypatch, books):
        """Becomes a later release, with one more migration."""

        def with_step(*statements):
            monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, statements])

        return with_step

    def test_a_later_step_is_applied_once(self, make_cabinet, books, release):
        release("CREATE TABLE scores (initials TEXT)", "INSERT INTO scores VALUES ('ACE')")
        assert make_cabinet(data=books).restart().credits == 2
        assert query(books, "SELECT * FROM scores") == [("ACE",)]
        assert query(books, "PRAGMA user_version") == [(VERSION + 1,)]

    def test_a_step_may_reshape_what_is_read_at_start(self, make_cabinet, books, release):
        query(books, "UPDATE state SET saved = json_remove(saved, '$.pays_booked')")
        with closing(sqlite3.connect(books / FILE_NAME, isolation_level=None)) as db:
            revision.renew_checksum(db)
        query(books, OLD_METER_NAME)
        release("UPDATE state SET saved = json_set(saved, '$.pays_booked', 1)", *NEW_METER_NAME)
        assert make_cabinet(data=books).restart().state.pays_booked == 1

    def test_a_step_does_not_hide_a_damaged_state(self, books, release):
        query(books, "UPDATE state SET saved = json_set(saved, '$.bet', 200)")
        release("CREATE TABLE scores (initials TEXT)")
        assert_refused_untouched(books, "does not match its checksum")

    def test_readers_see_the_new_format_without_upgrading_the_file(self, books, release):
        query(books, OLD_METER_NAME)
        before = (books / FILE_NAME).read_bytes()
        release(*NEW_METER_NAME)
        assert meters_in(books) == audit(books)
        assert audit(books)[Book.COIN].total("won") == 4500
        assert (books / FILE_NAME).read_bytes() == before

    @pytest.mark.parametrize("opener", [Ledger, database.writing])
    def test_a_failed_step_leaves_the_old_version_whole(self, books, release, monkeypatch, opener):
        release("DELETE FROM meters", "DROP TABLE log", "DROP TABLE no_such_table")
        assert_refused_untouched(books, "cannot be upgraded", [opener])
        monkeypatch.undo()
        assert audit(books)[Book.COIN].credits == 200
