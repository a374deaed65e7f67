import json
import subprocess
import sys
from queue import SimpleQueue
from random import Random

import pytest

from hardware.signals import Fault, Lost, Mended, Paying
from kiosk.buttons import Button
from kiosk.cabinet.inputs import BatchPaid, HopperRead, Insert, OpenGame, Press
from kiosk.cabinet.step import boot
from kiosk.cabinet.view import SCREEN
from kiosk.errors import InputError
from kiosk.ledger import database
from kiosk.ledger.audit import audit
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.state_reader import meters_in, read_state
from kiosk.loop import dispatcher, recorded_cabinet
from kiosk.loop.money_signals import device_inputs
from kiosk.loop.worker import Tick, Worker
from kiosk.money import CREDIT
from kiosk.service.menu_config import MenuConfig
from tests.rig import query, settings_of

TIMEOUT_SECONDS = 30  # only so that a hang ends
DEAL = Press(Button.DEAL)


def coin(credits):
    return Insert(credits * CREDIT, "coin acceptor")


class OrderRecorder:
    """Notes each order to the coin devices, with what the disk held as it was given."""

    def __init__(self, folder):
        self.folder, self.rooms, self.orders = folder, [], []
        self.accept = self.rooms.append
        self.note_saved = lambda bookmarks: None

    def __getattr__(self, order):
        return lambda *_: self.orders.append((order, coin_book(self.folder).total("pending")))


def read_back(folder):
    with database.reading(folder) as db:
        play = read_state(db).play
    return play and play.round.table()


def coin_book(folder):
    return meters_in(folder)["coin"]


class WorkerRig:
    """A real worker on a real ledger, noting what was on disk as each view was published."""

    reads_the_disk = True

    def __init__(self, folder, toml=""):
        settings = settings_of(toml)
        self.folder = folder
        self.ledger = Ledger(folder)
        self.views, self.on_disk, self.errors = [], [], []
        self.arrivals = SimpleQueue()
        start = boot(settings.setup, self.ledger.state)
        self.door = OrderRecorder(folder)
        self.worker = Worker(self._publish)
        menu_config = MenuConfig(settings, folder / "cabinet.toml", folder)
        parts = menu_config, self.ledger, start, Random(1), self.door, self.worker, self._publish
        self.dispatcher = dispatcher.Dispatcher(*parts)
        self.dispatcher.begin()
        self.worker.start(self.dispatcher)
        self.do(Tick())

    def _publish(self, update):
        if isinstance(update, Exception):
            self.errors.append(update)
            return
        if self.reads_the_disk:
            self.on_disk.append((coin_book(self.folder).credits, read_back(self.folder)))
        self.views.append(update.view)
        self.arrivals.put(update.view)

    def do(self, *jobs):
        for job in jobs:
            self.worker.submit(job).result(TIMEOUT_SECONDS)
        return self.views[-1]

    def close(self):
        """The money that was never saved."""
        self.worker.submit(Tick())
        self.dispatcher.cabinet.keep_unsaved(*device_inputs(self.worker.close()))
        return self.ledger.unsaved.amount

    def jam(self, table="money"):
        refusal = "SELECT RAISE(FAIL, 'jammed')"
        query(self.folder, f"CREATE TRIGGER jam BEFORE INSERT ON {table} BEGIN {refusal}; END")

    def clear_jam(self):
        query(self.folder, "DROP TRIGGER jam")

    def limit_pages(self, pages):
        # The limit belongs to a connection, so it has to be set on the ledger's own.
        self.ledger._db.execute(f"PRAGMA max_page_count = {pages}").fetchall()

    def play_until_halted(self):
        for _ in range(2000):
            if self.do(coin(1), DEAL, DEAL).faults:
                return
        pytest.fail("the disk never filled")

    def shown_only_what_was_recorded(self):
        return [(view.credits, view.table) for view in self.views] == self.on_disk

    @property
    def log(self):
        return query(self.folder, "SELECT kind, source FROM log")


@pytest.fixture
def rig(tmp_path, monkeypatch, request):
    monkeypatch.setattr(dispatcher, "RETRY_SECONDS", None)  # retries come only with a job
    rig = WorkerRig(tmp_path, getattr(request, "param", ""))
    yield rig
    rig.worker.close()
    rig.ledger.close()


def test_each_outcome_is_on_disk_before_it_is_shown(rig):
    assert rig.do(coin(5), DEAL, DEAL, DEAL).in_round
    assert len(rig.views) == 5
    assert rig.shown_only_what_was_recorded()


def test_an_unlit_button_shows_nothing_new(rig):
    before = rig.do(coin(5))
    assert rig.do(Press(Button.STAY)) is before


def test_a_bad_script_line_fails_alone(rig):
    with pytest.raises(InputError, match="unknown game"):
        rig.do(OpenGame("snap"))
    assert rig.do(coin(1)).credits == CREDIT


def test_a_broken_device_is_shown_and_logged_while_play_goes_on(rig):
    view = rig.do(coin(5), Fault("coin acceptor", "Unplugged."), DEAL)
    assert (view.faults, view.in_round) == (("Unplugged.",), True)
    assert rig.do(Mended("coin acceptor"), Mended("coin acceptor")).faults == ()
    assert [kind for kind, _ in rig.log] == ["start", "fault", "mended"]


def test_a_failed_commit_halts_play_and_shows_no_card(rig):
    rig.do(coin(5))
    rig.jam()
    view = rig.do(DEAL)
    assert (view.credits, view.table, view.lit) == (5 * CREDIT, None, ())
    assert "Play has stopped" in view.faults[0]
    assert rig.dispatcher.cabinet.halted
    assert rig.shown_only_what_was_recorded()


def test_coins_are_kept_and_credited_once_on_recovery(rig):
    rig.jam()
    assert rig.do(coin(1), coin(2), Tick(), coin(4)).credits == 0
    rig.clear_jam()
    view = rig.do(Tick(), Tick())
    assert (view.credits, view.faults) == (7 * CREDIT, ())
    assert query(rig.folder, "SELECT amount FROM money") == [(100,), (200,), (400,)]
    assert rig.close() == 0


def test_neither_the_failed_press_nor_one_made_in_the_dark_is_played_later(rig):
    rig.do(coin(5))
    rig.jam()
    rig.do(DEAL)
    rig.clear_jam()
    view = rig.do(DEAL)
    assert (view.faults, view.table) == ((), None)
    assert rig.do(DEAL).in_round
    assert audit(rig.folder)["coin"].total("wagered") == CREDIT


def test_it_recovers_with_nobody_there(rig, monkeypatch):
    monkeypatch.setattr(dispatcher, "RETRY_SECONDS", 0.01)
    rig.jam()
    rig.do(coin(3))
    rig.clear_jam()
    while not (view := rig.arrivals.get(timeout=TIMEOUT_SECONDS)).lit:
        pass
    assert (view.credits, view.faults) == (3 * CREDIT, ())


def test_the_fault_stands_while_only_other_writes_succeed(rig):
    rig.do(coin(5), DEAL)
    rig.jam("rounds")
    rig.do(DEAL)
    halted_at = len(rig.views)
    assert rig.do(Tick(), coin(2), Tick(), Tick()).credits == 6 * CREDIT
    assert all(view.faults for view in rig.views[halted_at - 1 :])
    assert ("mended", "ledger") not in rig.log
    rig.clear_jam()
    assert not rig.do(Tick(), DEAL).in_round
    assert audit(rig.folder)["coin"].total("games_played") == 1


def test_a_full_database_stays_halted_until_there_is_real_room(rig):
    [(pages,)] = query(rig.folder, "PRAGMA page_count")
    rig.limit_pages(pages)
    rig.play_until_halted()
    rig.limit_pages(pages + 2)
    assert "full" in rig.do(Tick(), Tick()).faults[0]
    rig.limit_pages(pages + 1000)
    assert rig.do(Tick()).faults == ()
    assert rig.log.count(("mended", "ledger")) == 1
    assert rig.shown_only_what_was_recorded()
    assert audit(rig.folder)["coin"].credits == rig.views[-1].credits


ON_A_FULL_DISK = """
import json, pathlib, resource, sys
from tests.kiosk.loop.test_worker import DEAL, Tick, WorkerRig, audit, coin, dispatcher

def allow(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))

dispatcher.RETRY_SECONDS = None
rig = WorkerRig(pathlib.Path(sys.argv[1]))
rig.do(coin(100))
allow(100_000)
while not rig.dispatcher.cabinet.halted:
    rig.do(DEAL)
stays_halted = all(rig.do(job).faults for job in (Tick(), coin(7), DEAL, Tick()))
allow(600_000)
rig.do(Tick())
plays_on = not any(rig.do(DEAL).faults for _ in range(80))
coin_in = audit(rig.folder)["coin"].total("coin_in")
print(json.dumps([stays_halted, plays_on, rig.shown_only_what_was_recorded(), coin_in]))
"""


def test_writes_that_the_system_refuses_halt_play_once(tmp_path, pytestconfig):
    command = [sys.executable, "-c", ON_A_FULL_DISK, tmp_path]
    run = subprocess.run(
        command, capture_output=True, text=True, cwd=pytestconfig.rootpath, timeout=120
    )
    assert run.stderr.count("Play has stopped") == 1, run.stderr
    assert json.loads(run.stdout) == [True, True, True, 107 * CREDIT]


def test_closing_reports_money_that_was_never_saved(rig):
    rig.jam()
    rig.do(coin(1), coin(2))
    assert rig.close() == 3 * CREDIT


def test_closing_tries_the_disk_once_more(rig):
    rig.jam()
    rig.do(coin(3))
    rig.clear_jam()
    assert rig.close() == 0
    assert audit(rig.folder)["coin"].credits == 3 * CREDIT


def test_a_crash_is_published_and_the_coins_behind_it_are_reported(rig, monkeypatch):
    monkeypatch.setattr(recorded_cabinet, "step", lambda *_: 1 / 0)
    assert rig.worker.answering
    rig.worker.submit(DEAL)
    rig.worker.submit(coin(2))
    assert rig.close() == 2 * CREDIT
    assert [type(error) for error in rig.errors] == [ZeroDivisionError]
    assert not rig.worker.answering


with_a_hopper = pytest.mark.parametrize("rig", ['[hopper]\nport = "bus"'], indirect=True)
CASH_OUT = Press(Button.CASH_OUT)


@pytest.mark.parametrize("rig", ["[cabinet]\ncredit_limit = 10"], indirect=True)
def test_money_is_refused_at_the_limit_and_while_it_cannot_be_recorded(rig):
    assert rig.door.rooms[-1] == 1000
    rig.do(coin(4))
    assert rig.door.rooms[-1] == 600
    rig.jam()
    rig.do(DEAL)
    assert rig.door.rooms[-1] == 0
    rig.clear_jam()
    rig.do(Tick())
    assert rig.door.rooms[-1] == 600
    assert rig.do(coin(25)).credits == 29 * CREDIT
    assert rig.door.rooms[-1] == 0


@with_a_hopper
def test_the_hopper_is_told_to_pay_only_once_the_batch_is_on_disk(rig):
    view = rig.do(coin(9), CASH_OUT, HopperRead(1, 0), Paying(1, 4))
    assert rig.door.orders == [("read_hopper", 0), ("dispense", 9 * CREDIT)]
    assert (view.receipt.title, view.receipt.amount) == ("Paying Out", 4 * CREDIT)


@with_a_hopper
def test_a_batch_that_cannot_be_recorded_is_never_dispensed(rig):
    rig.do(coin(9), CASH_OUT)
    rig.jam()
    rig.do(HopperRead(1, 0))
    rig.clear_jam()
    view = rig.do(Tick())
    assert [order for order, _ in rig.door.orders] == ["read_hopper"]
    assert (view.credits, view.faults, bool(view.lit)) == (9 * CREDIT, (), True)


@with_a_hopper
def test_a_payout_that_ends_while_the_disk_is_full_is_booked_later(rig):
    rig.do(coin(9), CASH_OUT, HopperRead(1, 0))
    rig.jam()
    rig.do(BatchPaid(1, 9), Tick())
    rig.clear_jam()
    rig.do(Tick())
    meters = audit(rig.folder)["coin"]
    assert (meters.total("cash_out"), meters.total("pending")) == (9 * CREDIT, 0)


def test_every_waiting_coin_is_on_screen_whatever_its_acceptor(rig):
    rig.jam()
    view = rig.do(coin(1), Insert(5 * CREDIT, "coin acceptor #1 at 2", "010501"))
    assert view.faults[1] == "6 credits went in, and will be credited when play resumes."
    assert rig.close() == 6 * CREDIT


def test_a_loss_is_shown_and_kept_in_the_ledger(rig):
    assert rig.do(Lost("coin acceptor", "It overran.")).faults == ("It overran.",)
    assert [text for _, text in coin_book(rig.folder).recent_losses] == ["It overran."]


def test_money_is_refused_while_there_is_no_screen(rig):
    rig.do(Fault(SCREEN, "There is no screen."))
    assert rig.door.rooms[-1] == 0
    rig.do(Mended(SCREEN))
    assert rig.door.rooms[-1] is None
