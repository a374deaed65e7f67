"""The loop's own jobs, with a real worker and ledger behind it."""

import threading
from contextlib import closing
from random import Random

import pytest

from hardware.signals import Coin, Fault, Lost, Pressed, Released
from kiosk.cabinet.inputs import Press
from kiosk.cabinet.step import boot
from kiosk.ledger.ledger import Ledger
from kiosk.loop import main_loop
from kiosk.loop.dispatcher import Dispatcher
from kiosk.loop.main_loop import Inbox, MainLoop, Stop
from kiosk.loop.peripherals import Peripherals
from kiosk.loop.watchdog import Watchdog
from kiosk.loop.worker import Worker
from kiosk.money import CREDIT
from kiosk.service.menu_config import MenuConfig
from tests.rig import settings_of


class Listener:
    on_show = None

    """A front end that admits every press, and stops the loop once `enough` says so."""

    def __init__(self, inbox, enough):
        self.inbox, self.enough, self.views = inbox, enough, []

    def poll(self):
        return True

    def show(self, update, now):
        self.views.append(update.view)
        if self.enough(self.views):
            self.inbox.put(Released("bet"))
            self.inbox.put(Stop())

    def admit(self, button, at):
        return Press(button)

    def draw(self, now, idle, waiting):
        return float("inf")


@pytest.fixture
def run(tmp_path):
    def run(signals, enough, late=()):
        inbox, settings = Inbox(), settings_of()
        peripherals = Peripherals(settings, inbox.put, mock=True, cautious=False)
        with closing(Ledger(tmp_path)) as ledger:
            worker, start = Worker(inbox.put), boot(settings.setup, ledger.state)
            menu_config = MenuConfig(settings, tmp_path / "cabinet.toml", tmp_path)
            dispatcher = Dispatcher(
                menu_config, ledger, start, Random(0), peripherals, worker, inbox.put
            )
            dispatcher.begin()
            worker.start(dispatcher)
            front = Listener(inbox, enough)
            loop = MainLoop(inbox, worker, front, Watchdog(), settings)
            for signal in signals:
                inbox.put(signal)
            timeout = threading.Timer(60, inbox.put, [Stop()])
            timeout.start()
            loop.run()
            timeout.cancel()
            for signal in late:
                inbox.put(signal)
            loop.finish()
            worker.close()
            return front.views, ledger.state

    return run


def test_holding_bet_repeats(run):
    views, _ = run([Coin("slot", 9), Pressed("bet")], lambda views: views[-1].bet == 4 * CREDIT)
    assert [view.bet // CREDIT for view in views[-3:]] == [2, 3, 4]


def test_a_coin_that_arrives_while_stopping_is_credited(run):
    _, state = run([], lambda views: True, late=[Coin("slot", 5)])
    assert state.credits == 5 * CREDIT


def test_a_report_of_a_loss_leaves_the_screen_by_itself(run, monkeypatch):
    monkeypatch.setattr(main_loop, "REPORT_SECONDS", 0)
    views, _ = run([Lost("slot", "It overran.")], lambda views: len(views) == 3)
    assert [view.faults for view in views] == [(), ("It overran.",), ()]


@pytest.mark.parametrize(
    ("signal", "words"),
    [
        (Pressed("x"), 'an unknown button "x"; choose from hold1'),
        (Pressed("dael"), 'did you mean "deal"?'),
        (Released(None), "an unknown button"),
        (Pressed("deal", "now"), "which is not a time"),
        (Fault("slot", 7), "whose fields must be text"),
        ("deal", "which is not a signal"),
        *[(Coin("slot", n), "which was not credited") for n in (-5, 2.5, "5", 10**30)],
    ],
)
def test_a_drivers_nonsense_is_named_and_play_goes_on(run, signal, words):
    views, state = run([signal, signal, Coin("slot", 9)], lambda views: views[-1].credits)
    [fault] = views[-1].faults
    assert (words in fault, state.credits) == (True, 9 * CREDIT), fault
