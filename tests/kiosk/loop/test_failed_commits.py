"""What the cabinet does when the ledger refuses a commit, or is no longer its own."""

import shutil
from contextlib import closing

import pytest

from hardware.signals import Lost
from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import (
    BatchPaid,
    HopperRead,
    Insert,
    OpenGame,
    Press,
    ServiceCredit,
    Stack,
)
from kiosk.cards.card import parse_cards
from kiosk.cli import main
from kiosk.engine.catalogue import MOST_GAMES
from kiosk.errors import InputError
from kiosk.games.video_poker.double_up import LARGEST_STAKE
from kiosk.games.video_poker.pay_table import MOST_PAY
from kiosk.ledger import entry_writer, file_checks, unsaved_coins
from kiosk.ledger.audit import audit
from kiosk.ledger.backups import back_up
from kiosk.ledger.file_names import FILE_NAME, LAST_COMMIT_NAME, LOCK_NAME, LOG_NAME, UNSAVED_NAME
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.restore import restore, set_aside
from kiosk.loop import dispatcher
from kiosk.loop.worker import Task, Tick
from kiosk.money import CREDIT
from tests.kiosk.ledger.test_database import spoil_table
from tests.kiosk.loop.test_worker import CASH_OUT, DEAL, WorkerRig, coin, coin_book
from tests.rig import query, tamper

HOPPER = '[hopper]\nport = "bus"'


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a cabinet, having killed the one before."""
    running = []

    def kill():
        for rig in running:
            rig.worker.close()
            rig.ledger.close()
        running.clear()

    def start(toml=""):
        kill()
        running.append(WorkerRig(tmp_path / "data", toml))
        return running[0]

    monkeypatch.setattr(dispatcher, "RETRY_SECONDS", None)  # retries come only with a job
    start.kill = kill
    yield start
    kill()


def test_play_resumes_after_a_short_payout_whose_commit_failed(start):
    rig = start(HOPPER)
    rig.do(coin(10), CASH_OUT, HopperRead(1, 0))
    rig.jam()
    assert rig.do(BatchPaid(1, 4)).faults
    rig.clear_jam()
    view = rig.do(Tick())
    assert (view.faults, view.receipt.amount, bool(view.lit)) == ((), 6 * CREDIT, True)
    meters = audit(rig.folder)["coin"]
    assert (meters.total("cash_out"), meters.owed_total) == (10 * CREDIT, 6 * CREDIT)


def test_the_attendant_is_not_told_that_a_failed_commit_was_not_done(start):
    rig = start()
    rig.jam()
    for words in ("look in the log before you do this again", "Not done"):
        with pytest.raises(InputError, match=words):
            rig.do(Task(lambda: rig.dispatcher.cabinet.apply(ServiceCredit(CREDIT))))


def test_a_report_of_lost_money_waits_for_the_disk_too(start):
    rig = start()
    rig.jam("log")
    rig.do(Lost("coin acceptor", "It overran."))
    rig.clear_jam()
    assert [text for _, text in coin_book(start().folder).recent_losses] == ["It overran."]


class TestUnsavedCoins:
    @pytest.fixture
    def folder(self, start):
        """A cabinet with 1 credit, killed with 6 more waiting for the disk."""
        rig = start()
        rig.do(coin(1))
        back_up(rig.folder)
        rig.jam()
        rig.do(coin(2), Insert(4 * CREDIT, "validator", "010100"))
        rig.clear_jam()
        start.kill()
        return rig.folder

    def test_they_are_credited_once_with_their_bookmark(self, start, folder):
        with closing(Ledger(folder)) as ledger:
            assert ledger.bookmarks == {"validator": "010100"}
        assert [start().do(Tick()).credits for _ in range(2)] == [7 * CREDIT] * 2

    def test_a_list_that_comes_back_after_it_was_emptied_credits_nothing(self, start, folder):
        listed = (folder / UNSAVED_NAME).read_bytes()
        start().do(coin(10))
        (folder / UNSAVED_NAME).write_bytes(listed)
        assert start().do(coin(100)).credits == 117 * CREDIT

    @pytest.mark.parametrize("replace", [lambda data: restore(data, data / "backups"), set_aside])
    def test_they_outlive_the_books(self, start, folder, replace):
        replace(folder)
        assert [start().do(Tick()).credits for _ in range(2)] == [6 * CREDIT] * 2

    def test_one_whose_failed_commit_is_found_after_all_counts_once(self, start, folder):
        left = {name: (folder / name).read_bytes() for name in (UNSAVED_NAME, LAST_COMMIT_NAME)}
        start()
        start.kill()
        for name, contents in left.items():
            (folder / name).write_bytes(contents)
        assert unsaved_coins.amount_kept(folder) == 0
        assert restore(folder, back_up(folder)).held_payouts[0].amount == 7 * CREDIT
        assert start().do(Tick()).credits == 0

    def test_they_are_only_reported_if_the_first_release_has_run_since(self, start, folder):
        query(folder, "UPDATE state SET saved = json_remove(saved, '$.revision', '$.crc')")
        assert [start().do(Tick()).credits for _ in range(2)] == [CREDIT] * 2
        [(_, report)] = coin_book(folder).recent_losses
        assert report.startswith("6 credits went in before an earlier release ran")

    def test_each_command_names_them(self, folder, tmp_path, capsys):
        for command, data, words in [
            (["verify"], folder, "6 credits went in, and will be credited"),
            (["meters"], folder, "6 credits went in, and will be credited"),
            (["backup"], folder, "leaves out 6 credits"),
            (["restore", str(folder)], tmp_path / "new", "leaves out 6 credits"),
        ]:
            assert main([*command, "--data", str(data)]) == 0
            assert words in "".join(capsys.readouterr())

    def test_a_damaged_line_is_reported_and_the_rest_are_credited(self, start, folder):
        listed = folder / UNSAVED_NAME
        listed.write_bytes(listed.read_bytes().replace(b'"amount": 200', b'"amount": 300'))
        assert start().do(Tick()).credits == 5 * CREDIT
        [(_, report)] = coin_book(start().folder).recent_losses
        assert "may not have been credited" in report

    def test_more_than_the_file_holds_are_not_promised(self, start):
        rig = start()
        rig.do(coin(1))
        rig.jam()
        view = rig.do(*[Insert(CREDIT, "acceptor " + "x" * 10_000)] * 4)
        assert "the Coin in meter should read 5" in view.faults[1]
        rig.clear_jam()
        assert rig.do(Tick()).credits == 5 * CREDIT


class TestBooksThatAreNoLongerItsOwn:
    @pytest.fixture
    def rig(self, start):
        rig = start()
        rig.do(coin(10))
        rig.reads_the_disk = False
        return rig

    @pytest.mark.parametrize(
        ("harm", "cause"),
        [
            (shutil.rmtree, f"{FILE_NAME} has been removed or replaced"),
            (lambda data: data.rename(data.with_name("moved")), f"{FILE_NAME} has been removed"),
            (lambda data: back_up(data).replace(data / FILE_NAME), f"{FILE_NAME} has been removed"),
            (lambda data: (data / LOG_NAME).unlink(), f"{LOG_NAME} has been removed"),
            (
                lambda data: query(data, "UPDATE state SET saved = '{}'"),
                "something else has changed",
            ),
        ],
        ids=["folder removed", "folder moved", "replaced", "log removed", "written to"],
    )
    def test_the_next_commit_stops_play_and_says_what_is_owed(self, rig, harm, cause):
        harm(rig.folder)
        view = rig.do(coin(50), None, CASH_OUT)
        assert (view.credits, view.lit, rig.door.rooms[-1]) == (10 * CREDIT, (), 0)
        assert cause in view.faults[0] and "The last saved balance is 10 credits" in view.faults[0]
        assert (
            view.faults[1] == "50 credits went in but could not be saved; pay the player by hand."
        )

    def test_a_lock_that_was_removed_is_taken_again(self, rig):
        (rig.folder / LOCK_NAME).unlink()
        assert rig.do(coin(1)).credits == 11 * CREDIT
        with pytest.raises(InputError, match="already running"):
            Ledger(rig.folder)

    @pytest.mark.parametrize("still_running", [False, True])
    def test_credits_are_not_paid_by_two_cabinets(self, rig, make_cabinet, still_running):
        (rig.folder / LOCK_NAME).unlink()
        second = make_cabinet(data=rig.folder).press("deal", "cash_out")
        if not still_running:
            second.close()
        assert "Play has stopped" in rig.do(CASH_OUT, None).faults[0]
        assert audit(rig.folder)["coin"].total("cash_out") == 10 * CREDIT


class TestAFullMeter:
    RICH = "[games.rich]\nkind = 'video-poker'\nhands = 10\n[games.rich.pays]\nflush = 1e12\n"
    WIN = 5 * 10**13 * CREDIT

    def test_the_game_deals_no_more_and_the_rest_plays_on(self, start, monkeypatch):
        monkeypatch.setattr(entry_writer, "MOST_WON", 3 * self.WIN)
        rig = start(self.RICH)
        rig.do(coin(50), OpenGame("rich"))
        flush, max_bet = Stack(parse_cards("2s 4s 6s 8s Ts")), Press(Button.MAX_BET)
        for _ in range(3):
            rig.do(flush, max_bet, *map(Press, HOLDS), DEAL)
        view = rig.do(max_bet)
        assert view.faults == (
            "Not played, as this game has won all that the meters can count."
            " Cash out, then start new books with kiosk restore --new.",
        )
        assert rig.do(coin(1), OpenGame("jacks-or-better"), DEAL).faults == ()
        assert rig.do(DEAL, CASH_OUT).receipt.amount > 2 * self.WIN
        assert audit(rig.folder)["coin"].values["rich", "games_played"] == 3

    def test_the_limits_leave_room_for_the_largest_wins_of_every_game(self):
        largest_win = max(100 * 5 * MOST_PAY * CREDIT, 2 * LARGEST_STAKE)
        others = MOST_GAMES * (entry_writer.MOST_WON_BY_A_GAME + 100 * 5 * MOST_PAY * CREDIT)
        assert entry_writer.MOST_WON + 2 * largest_win + others < entry_writer.LARGEST_INTEGER

    def test_a_meter_that_would_overflow_all_the_same_is_named(self, start):
        rig = start()
        rig.do(coin(5), DEAL, DEAL)
        tamper(rig.folder, f"UPDATE meters SET value = {2**63 - 1} WHERE meter = 'wagered'")
        view = rig.do(DEAL)
        assert "the wagered meter can count no higher" in view.faults[0]
        assert Button.CASH_OUT in view.lit


def test_damage_that_the_start_did_not_read_is_named_by_the_commit_that_meets_it(
    start, monkeypatch
):
    rig = start()
    rig.do(coin(5), DEAL)
    start.kill()
    spoil_table(rig.folder, "rounds")
    monkeypatch.setattr(file_checks, "MOST_CHECKED_AT_START", 0)
    assert "the ledger is damaged: run kiosk verify" in start().do(DEAL).faults[0]
