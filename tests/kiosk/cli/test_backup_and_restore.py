import sqlite3
import time
from contextlib import closing
from socket import gethostname

import pytest

from kiosk.cabinet.state import Book
from kiosk.cli import main
from kiosk.ledger.audit import audit
from kiosk.ledger.backups import back_up
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.file_names import FILE_NAME, INCOMING_NAME
from kiosk.ledger.identity import identity_in
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.restore import restore


@pytest.fixture
def kiosk(capsys, books):
    def run(*words, status=0):
        assert main([*map(str, words), "--data", str(books)]) == status
        return "".join(capsys.readouterr())

    return run


def test_a_damaged_ledger_is_mended_by_the_command_that_its_message_names(kiosk, books):
    assert "00001-manual-" in kiosk("backup")
    (books / FILE_NAME).write_bytes(b"")
    assert "`kiosk restore`" in kiosk("meters", status=2)
    said = kiosk("restore")
    assert "Held for the attendant: No. 1, 3 credits." in said
    assert f"kept in {next(books.glob('set-aside-*'))}" in said
    assert "The books balance" in kiosk("verify")


def test_sound_books_give_way_only_to_a_named_backup(kiosk, books, tmp_path):
    kiosk("backup")
    kiosk("backup", tmp_path / "a copy ♠.db")
    assert "is sound, so nothing was changed" in kiosk("restore", status=2)
    assert "is the ledger itself" in kiosk("restore", books, status=2)
    assert audit(books)[Book.COIN].credits == 200
    assert "That ledger had 2 credits" in kiosk("restore", tmp_path / "a copy ♠.db")


def test_with_no_good_backup_new_books_must_be_asked_for(kiosk, books):
    (books / FILE_NAME).write_bytes(b"")
    assert "kiosk restore --new" in kiosk("restore", status=2)
    assert "set-aside-" in kiosk("restore", "--new")
    assert audit(books)[Book.COIN].values == {}


def test_a_restore_that_was_cut_short_is_finished(kiosk, books):
    (books / FILE_NAME).rename(books / INCOMING_NAME)
    assert "cut short" in kiosk("meters", status=2)
    assert "Finished" in kiosk("restore")
    assert audit(books)[Book.COIN].credits == 200


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["backup", ""], "FILE must be"),
        (["backup", "-"], "FILE must be"),
        (["backup", "no-such-stick/"], "there is no folder"),
        (["restore", ""], "FILE is empty"),
        (["restore", "no-such.db"], "there is no backup at"),
        (["restore", "x.db", "--new"], "not allowed with"),
    ],
)
def test_bad_usage_is_explained(kiosk, words, complaint):
    assert complaint in kiosk(*words, status=2)


def test_a_mistyped_data_folder_is_not_backed_up(tmp_path, capsys):
    assert main(["backup", "--data", str(tmp_path / "none")]) == 2
    assert ("no ledger" in capsys.readouterr().err, list(tmp_path.iterdir())) == (True, [])


def owner_of(folder):
    return identity_in(folder).owner


def without_its_revision(backup):
    """As the first release makes them."""
    with closing(sqlite3.connect(backup, isolation_level=None)) as db:
        db.execute("UPDATE state SET saved = json_remove(saved, '$.revision', '$.crc')")
    return backup


class TestWhoseBooks:
    @pytest.fixture
    def stick(self, tmp_path):
        (tmp_path / "stick").mkdir()
        return tmp_path / "stick"

    @pytest.fixture
    def others(self, make_cabinet, tmp_path):
        make_cabinet(data=tmp_path / "other").insert(77).close()
        with closing(Ledger(tmp_path / "other", "Bar\x1b left")) as ledger:
            ledger.log("start", "cabinet")
        return tmp_path / "other"

    @pytest.mark.parametrize("ruined", [False, True])
    def test_another_cabinets_are_named(self, kiosk, books, others, stick, ruined):
        own = owner_of(books).id
        if ruined:
            (books / FILE_NAME).write_bytes(b"")
        said = kiosk("restore", back_up(others, stick))
        assert f"another cabinet, not of this one, cabinet {own}" in said
        assert (
            f'books of cabinet {owner_of(others).id} ("Bar\\x1b left" on {gethostname()})' in said
        )

    def test_its_own_get_no_warning(self, kiosk, books, stick):
        said = kiosk("restore", back_up(books, stick))
        assert (f"books of cabinet {owner_of(books).id}" in said, "Warning" in said) == (
            True,
            False,
        )

    def test_the_first_releases_backups_are_known_by_their_first_coin(
        self, kiosk, books, others, stick
    ):
        own = owner_of(books).id
        made = [without_its_revision(back_up(folder, stick)) for folder in (books, others)]
        assert "Warning" not in kiosk("restore", made[0])
        assert owner_of(books).id == own
        assert "another cabinet" in kiosk("restore", made[1])

    def test_a_folder_gives_this_cabinets_latest_whatever_the_clock_says(
        self, kiosk, make_cabinet, books, others, stick, monkeypatch
    ):
        cabinet = make_cabinet(data=books)
        for now in (1_900_000_000, 1_800_000_000, 1_850_000_000):
            monkeypatch.setattr(time, "time", lambda now=now: now)
            last = back_up(cabinet.insert(10).data, stick)
        last.write_bytes(last.read_bytes()[:-4096])
        back_up(others, stick)
        cabinet.close()
        kiosk("restore", stick)
        assert audit(books)[Book.COIN].total("coin_in") == 4300

    def test_a_new_card_takes_the_only_cabinets_and_does_not_guess_among_several(
        self, books, others, stick, tmp_path
    ):
        (stick / "card-cabinet-2027-01-01-120000").mkdir()  # as the service menu makes it
        back_up(books, stick / "card-cabinet-2027-01-01-120000" / "backup.db")
        assert restore(tmp_path / "new", stick).held_payouts[0].amount == 300
        theirs = back_up(others, stick)
        with pytest.raises(
            LedgerError, match=f"several cabinets(.|\n)*{theirs.name} is the newest"
        ):
            restore(tmp_path / "newer", stick)

    def test_a_folder_with_no_backup_is_explained(self, kiosk, stick):
        (stick / "recipes.db").write_text("soup" * 999)
        assert f"there is no good backup in {stick}" in kiosk("restore", stick, status=2)

    def test_two_cabinets_backups_from_the_first_release_are_told_apart(
        self, books, others, stick, tmp_path
    ):
        own, _ = (without_its_revision(back_up(folder, stick)) for folder in (books, others))
        with pytest.raises(LedgerError, match="several cabinets"):
            restore(tmp_path / "new", stick)
        assert restore(books, stick).backup.path == own

    @pytest.mark.parametrize("between", ["a restore", "the first release"])
    def test_where_commits_cannot_be_compared_the_later_is_taken(
        self, make_cabinet, books, stick, monkeypatch, between
    ):
        first = back_up(books)
        restore(books, first)
        make_cabinet(data=books).insert(1).insert(1).insert(1).close()
        back_up(books, stick)
        in_an_hour = time.time() + 3600
        monkeypatch.setattr(time, "time", lambda: in_an_hour)
        if between == "a restore":
            restore(books, first)
        later = back_up(books, stick)
        if between == "the first release":
            without_its_revision(later)
        assert restore(books, stick).backup.path == later

    def test_books_that_were_never_used_give_way_without_a_warning(self, kiosk, books, stick):
        backup = back_up(books, stick)
        assert "They had 2 credits on the machine." in kiosk("restore", "--new")
        said = kiosk("restore", backup)
        assert ("replace the unused books" in said, "Warning" in said) == (True, False)

    @pytest.mark.parametrize("coins", [0, 1])
    def test_free_play_alone_leaves_books_unused(self, kiosk, make_cabinet, books, stick, coins):
        backup = back_up(books, stick)
        kiosk("restore", "--new")
        cabinet = make_cabinet("cabinet.free_play = true", game="jacks-or-better", data=books)
        cabinet.press("deal")
        if coins:
            cabinet.restart("").insert(coins)
        cabinet.close()
        assert identity_in(books).first_money
        assert ("another cabinet" in kiosk("restore", backup)) is bool(coins)

    @pytest.mark.parametrize("name", ["old/monday.db", "old/card-cabinet-2027/backup.db"])
    def test_a_folder_is_searched_as_deep_as_the_menu_searches(self, books, stick, name):
        (stick / name).parent.mkdir(parents=True)
        back_up(books, stick / name)
        assert restore(books, stick).backup.path == stick / name

    def test_a_search_does_not_take_the_ledger_itself_for_a_backup(self, books):
        with pytest.raises(LedgerError, match="no good backup"):
            restore(books, books.parent)

    def test_a_data_folder_with_a_damaged_ledger_points_to_its_backups(self, kiosk, others):
        backup = back_up(others)
        (others / FILE_NAME).write_bytes(b"soup" * 999)
        assert f"kiosk restore {backup.parent}" in kiosk("restore", others, status=2)
        assert str(backup) in kiosk("restore", backup.parent)
